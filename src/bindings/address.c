#include "address.h"

#include "record/effects.h"
#include "record/watch.h"

#include <arpa/inet.h>
#include <errno.h>
#include <net/if.h>
#include <netdb.h>
#include <string.h>

enum { MAX_HOST_SIZE = INET6_ADDRSTRLEN + IF_NAMESIZE + 1 };

/* A path that begins with a NUL is in the abstract name space, where its length is part of it. */
static int local_address(socket_address *address, js_text path)
{
    size_t size = js_text_utf8_size(path);
    if (size == 0 || size > sizeof address->local.sun_path)
        return -EINVAL;
    address->local.sun_family = AF_UNIX;
    js_text_write_utf8(path, address->local.sun_path, size, NULL);
    address->size = offsetof(struct sockaddr_un, sun_path) + size;
    return 0;
}

int address_from_js(socket_address *address, js_value host_or_path, js_value port)
{
    memset(address, 0, sizeof *address);
    if (!js_is_number(port))
        return local_address(address, js_text_of(host_or_path));

    char host[MAX_HOST_SIZE] = {0};
    js_text_write_utf8(js_text_of(host_or_path), host, sizeof host - 1, NULL);
    in_port_t network_port = htons((uint16_t)js_to_int(port));
    if (inet_pton(AF_INET, host, &address->v4.sin_addr) == 1) {
        address->v4.sin_family = AF_INET;
        address->v4.sin_port = network_port;
        address->size = sizeof address->v4;
        return 0;
    }
    char *zone = strchr(host, '%');
    if (zone) {
        *zone = '\0';
        address->v6.sin6_scope_id = if_nametoindex(zone + 1);
    }
    address->v6.sin6_family = AF_INET6;
    address->v6.sin6_port = network_port;
    address->size = sizeof address->v6;
    return inet_pton(AF_INET6, host, &address->v6.sin6_addr) == 1 ? 0 : -EINVAL;
}

/* "@" begins an abstract one. For g_free. */
static char *path_of(const socket_address *address)
{
    const char *bytes = address->local.sun_path;
    int size = (int)(address->size - offsetof(struct sockaddr_un, sun_path));
    int skipped = bytes[0] == '\0';
    return g_strdup_printf("%s%.*s", skipped ? "@" : "", size - skipped, bytes + skipped);
}

int address_to_use(socket_address *address, js_value host_or_path, js_value port)
{
    int status = address_from_js(address, host_or_path, port);
    if (status == 0 && effect_listener) {
        g_autofree char *path = address->any.sa_family == AF_UNIX ? path_of(address) : NULL;
        effect_report(path ? EFFECT_SOCKET : EFFECT_PORT, path,
                      path ? 0 : ntohs(address->v4.sin_port));
    }
    return status;
}

js_value address_to_js(const struct sockaddr *address)
{
    js_value result = js_object();
    bool is_v6 = address->sa_family == AF_INET6;
    char host[MAX_HOST_SIZE];
    socklen_t size = is_v6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in);
    if ((!is_v6 && address->sa_family != AF_INET) ||
        getnameinfo(address, size, host, sizeof host, NULL, 0, NI_NUMERICHOST) != 0)
        return result;
    in_port_t port = is_v6 ? ((const struct sockaddr_in6 *)address)->sin6_port
                           : ((const struct sockaddr_in *)address)->sin_port;
    bool is_set = js_set(result, "address", js_string(host)) &&
                  js_set(result, "family", js_string(is_v6 ? "IPv6" : "IPv4")) &&
                  js_set(result, "port", js_int(ntohs(port)));
    return is_set ? result : NULL;
}

static bool read_address(socket_address *address, int fd, bool peer)
{
    *address = (socket_address){.size = sizeof address->local};
    return (peer ? getpeername(fd, &address->any, &address->size)
                 : getsockname(fd, &address->any, &address->size)) == 0;
}

js_value address_of_socket(int fd, bool peer)
{
    socket_address address;
    return read_address(&address, fd, peer) ? address_to_js(&address.any) : js_int(-errno);
}

void address_describe(const rondo_source *source, source_role role, const socket_address *address)
{
    if (!watch_is_on())
        return;
    char host[MAX_HOST_SIZE];
    if (address->any.sa_family == AF_UNIX) {
        g_autofree char *path = path_of(address);
        watch_set_resource(source, role, &(source_resource){.type = RESOURCE_SOCKET, .path = path});
    } else if (getnameinfo(&address->any, address->size, host, sizeof host, NULL, 0,
                           NI_NUMERICHOST) == 0) {
        int port = ntohs(address->v4.sin_port);
        watch_set_resource(source, role,
                           &(source_resource){.type = RESOURCE_PEER, .host = host, .port = port});
    }
}

bool address_describe_socket(const rondo_source *source, source_role role, int fd, bool peer)
{
    socket_address address;
    if (!watch_is_on() || !read_address(&address, fd, peer) || address.size <= sizeof(sa_family_t))
        return false;
    if (!peer && address.any.sa_family != AF_UNIX)
        effect_report(EFFECT_HAS_PORT, NULL, ntohs(address.v4.sin_port));
    address_describe(source, role, &address);
    return true;
}
