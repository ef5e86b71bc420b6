/* Socket addresses to and from JavaScript. */
#ifndef RONDO_BINDING_ADDRESS_H
#define RONDO_BINDING_ADDRESS_H

#include "engine/engine.h"
#include "record/kinds.h"

#include <netinet/in.h>
#include <rondo/loop.h>
#include <sys/un.h>

typedef struct {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
        struct sockaddr_un local;
    };
    socklen_t size;
} socket_address;

/* A numeric IPv4 or IPv6 address and its port or, with no port, a Unix socket's path. 0 or -EINVAL.
 */
int address_from_js(socket_address *address, js_value host_or_path, js_value port);
/* The same for one that a socket is about to bind, connect or send to. */
int address_to_use(socket_address *address, js_value host_or_path, js_value port);

/* Node's { address, family, port }; an empty object for a Unix socket. */
js_value address_to_js(const struct sockaddr *address);

/* A socket's own address or its peer's, or a negative errno. */
js_value address_of_socket(int fd, bool peer);

/*
 * Put an address in the record of a source. The second is false if the socket has no such address,
 * or nobody watches.
 */
void address_describe(const rondo_source *source, source_role role, const socket_address *address);
bool address_describe_socket(const rondo_source *source, source_role role, int fd, bool peer);

#endif
