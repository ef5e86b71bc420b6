/* The socket options of multicast, whose values are addresses. */
#include "address.h"
#include "runtime/binding.h"

#include <errno.h>
#include <string.h>

/* An address that is not given stays zero, which lets the kernel choose. */
static bool read_host(socket_address *address, js_value host)
{
    memset(address, 0, sizeof *address);
    return !js_is_string(host) || address_from_js(address, host, js_int(0)) == 0;
}

static js_value set(js_value fd, int level, int name, const void *value, socklen_t size)
{
    return js_int(setsockopt(js_to_int(fd), level, name, value, size) == 0 ? 0 : -errno);
}

static js_value set_interface(js_args args)
{
    socket_address link;
    if (!read_host(&link, js_arg(args, 1)))
        return js_int(-EINVAL);
    if (link.any.sa_family == AF_INET)
        return set(js_arg(args, 0), IPPROTO_IP, IP_MULTICAST_IF, &link.v4.sin_addr,
                   sizeof(struct in_addr));
    return set(js_arg(args, 0), IPPROTO_IPV6, IPV6_MULTICAST_IF, &link.v6.sin6_scope_id,
               sizeof(uint32_t));
}

static js_value set_membership(js_args args)
{
    js_value fd = js_arg(args, 0);
    bool joins = js_is_true(js_arg(args, 1)), has_source = js_is_string(js_arg(args, 4));
    socket_address group, link, source;
    if (!read_host(&group, js_arg(args, 2)) || !read_host(&link, js_arg(args, 3)) ||
        !read_host(&source, js_arg(args, 4)))
        return js_int(-EINVAL);

    if (group.any.sa_family == AF_INET) {
        struct ip_mreq_source request = {group.v4.sin_addr, link.v4.sin_addr, source.v4.sin_addr};
        if (has_source)
            return set(fd, IPPROTO_IP, joins ? IP_ADD_SOURCE_MEMBERSHIP : IP_DROP_SOURCE_MEMBERSHIP,
                       &request, sizeof request);
        return set(fd, IPPROTO_IP, joins ? IP_ADD_MEMBERSHIP : IP_DROP_MEMBERSHIP, &request,
                   sizeof(struct ip_mreq));
    }
    struct group_source_req request = {.gsr_interface = link.v6.sin6_scope_id};
    memcpy(&request.gsr_group, &group.v6, sizeof group.v6);
    memcpy(&request.gsr_source, &source.v6, sizeof source.v6);
    if (has_source)
        return set(fd, IPPROTO_IPV6, joins ? MCAST_JOIN_SOURCE_GROUP : MCAST_LEAVE_SOURCE_GROUP,
                   &request, sizeof request);
    return set(fd, IPPROTO_IPV6, joins ? MCAST_JOIN_GROUP : MCAST_LEAVE_GROUP, &request,
               sizeof(struct group_req));
}

static const binding_function functions[] = {
    {"setInterface", set_interface},
    {"setMembership", set_membership},
    {0},
};

BINDING("multicast", functions, NULL);
