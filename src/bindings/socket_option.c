/* The socket options whose value is a number, by their names in the system's manual. */
#include "runtime/binding.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>

typedef struct {
    const char *name;
    int level, number;
} socket_option;

static const socket_option options[] = {
    {"TCP_NODELAY", IPPROTO_TCP, TCP_NODELAY},
    {"TCP_KEEPIDLE", IPPROTO_TCP, TCP_KEEPIDLE},
    {"TCP_KEEPINTVL", IPPROTO_TCP, TCP_KEEPINTVL},
    {"TCP_KEEPCNT", IPPROTO_TCP, TCP_KEEPCNT},
    {"SO_KEEPALIVE", SOL_SOCKET, SO_KEEPALIVE},
    {"SO_DOMAIN", SOL_SOCKET, SO_DOMAIN},
    {"SO_TYPE", SOL_SOCKET, SO_TYPE},
    {"SO_BROADCAST", SOL_SOCKET, SO_BROADCAST},
    {"SO_RCVBUF", SOL_SOCKET, SO_RCVBUF},
    {"SO_SNDBUF", SOL_SOCKET, SO_SNDBUF},
    {"IP_TOS", IPPROTO_IP, IP_TOS},
    {"IP_TTL", IPPROTO_IP, IP_TTL},
    {"IP_MULTICAST_TTL", IPPROTO_IP, IP_MULTICAST_TTL},
    {"IP_MULTICAST_LOOP", IPPROTO_IP, IP_MULTICAST_LOOP},
    {"IPV6_TCLASS", IPPROTO_IPV6, IPV6_TCLASS},
    {"IPV6_UNICAST_HOPS", IPPROTO_IPV6, IPV6_UNICAST_HOPS},
    {"IPV6_MULTICAST_HOPS", IPPROTO_IPV6, IPV6_MULTICAST_HOPS},
    {"IPV6_MULTICAST_LOOP", IPPROTO_IPV6, IPV6_MULTICAST_LOOP},
};

static const socket_option *option_named(js_value name)
{
    char text[32] = {0};
    js_text_write_utf8(js_text_of(name), text, sizeof text - 1, NULL);
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        if (strcmp(options[i].name, text) == 0)
            return &options[i];
    }
    return NULL;
}

static js_value get_option(js_args args)
{
    const socket_option *option = option_named(js_arg(args, 1));
    int value, fd = js_to_int(js_arg(args, 0));
    if (!option)
        return js_int(-ENOPROTOOPT);
    int failed = getsockopt(fd, option->level, option->number, &value, &(socklen_t){sizeof value});
    return js_int(failed ? -errno : value);
}

static js_value set_option(js_args args)
{
    const socket_option *option = option_named(js_arg(args, 1));
    int fd = js_to_int(js_arg(args, 0)), value = js_to_int(js_arg(args, 2));
    if (!option)
        return js_int(-ENOPROTOOPT);
    return js_int(setsockopt(fd, option->level, option->number, &value, sizeof value) ? -errno : 0);
}

static js_value reset_on_close(js_args args)
{
    struct linger none = {.l_onoff = 1, .l_linger = 0};
    int fd = js_to_int(js_arg(args, 0));
    return js_int(setsockopt(fd, SOL_SOCKET, SO_LINGER, &none, sizeof none) ? -errno : 0);
}

static const binding_function functions[] = {
    {"get", get_option},
    {"set", set_option},
    {"resetOnClose", reset_on_close},
    {0},
};

BINDING("socket_option", functions, NULL);
