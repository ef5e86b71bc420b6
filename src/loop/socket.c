#include "socket.h"

#include <rondo/stream.h>

#include <errno.h>
#include <netinet/in.h>

static bool set_option(int fd, int level, int name, bool on)
{
    return setsockopt(fd, level, name, &(int){on}, sizeof(int)) == 0;
}

int socket_bind(int fd, const struct sockaddr *address, socklen_t size, int flags)
{
    bool is_bound =
        (!(flags & RONDO_BIND_REUSE_ADDRESS) || set_option(fd, SOL_SOCKET, SO_REUSEADDR, true)) &&
        (!(flags & RONDO_BIND_REUSE_PORT) || set_option(fd, SOL_SOCKET, SO_REUSEPORT, true)) &&
        (address->sa_family != AF_INET6 ||
         set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, flags & RONDO_BIND_IPV6_ONLY)) &&
        bind(fd, address, size) == 0;
    return is_bound ? 0 : -errno;
}
