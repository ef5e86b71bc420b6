/* What a thread does with bytes that the loop's streams do not show. */
#ifndef RONDO_TRAFFIC_H
#define RONDO_TRAFFIC_H

#include <stddef.h>

typedef struct {
    /* These bytes are about to go to standard output or error, in one write. */
    void (*on_output)(int fd, const void *bytes, size_t size);
    /* An HTTP parser is about to read. */
    void (*on_http)(void);
} traffic_listener;

/* For the calling thread. It must outlive the run. */
void traffic_listen(const traffic_listener *given);

void traffic_report_output(int fd, const void *bytes, size_t size);
void traffic_report_http(void);

#endif
