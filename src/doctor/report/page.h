/* The doctor's report as one HTML page. */
#ifndef RONDO_DOCTOR_REPORT_PAGE_H
#define RONDO_DOCTOR_REPORT_PAGE_H

#include "report.h"

/* `template` is viewer/report/ as bundled. For g_free. */
char *doctor_report_page(const diagnosis *found, const doctor_style *style, const char *template,
                         const char *title);

#endif
