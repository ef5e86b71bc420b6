/* A finding in words. The caller frees what is not const. None of it is safe for a terminal yet. */
#ifndef RONDO_REPORT_DOCTOR_WORDS_H
#define RONDO_REPORT_DOCTOR_WORDS_H

#include "report.h"

const char *words_kind(const finding *found);
const char *words_subject(const finding *found);
char *words_message(const finding *found);
/* What to do about it. NULL for a note. */
const char *words_advice(const finding *found);
/* What the finding's `related` are; NULL if its message has said all about them. */
const char *words_related_title(const finding *found);

/* Such as "10 ms" or "to 127.0.0.1:80"; NULL if there is nothing to say. */
char *words_detail(const mention *source);
/* Such as "3 × timer (10 ms) from app.js:4". */
char *words_mention(const mention *source, const doctor_style *style);
/* Such as "app.js:4". */
char *words_place(const call_frame *frame, const doctor_style *style);
/* A number with its unit. It is a value, so that it can be worded where it is printed. */
typedef struct {
    char text[32];
} figure;
figure words_duration(uint64_t ns);
figure words_bytes(uint64_t bytes);
/* A phase, TIME_IN_SCRIPT or TIME_IDLE. */
const char *words_time_place(int place);

#endif
