#include "traffic.h"

static _Thread_local const traffic_listener *listener;

void traffic_listen(const traffic_listener *given)
{
    listener = given;
}

void traffic_report_output(int fd, const void *bytes, size_t size)
{
    if (listener)
        listener->on_output(fd, bytes, size);
}

void traffic_report_http(void)
{
    if (listener)
        listener->on_http();
}
