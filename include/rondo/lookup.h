/*
 * Name look-up by the system's resolver. It runs as slow work on the pool, and rondo_work_cancel on
 * `work` cancels one that has not started.
 */
#ifndef RONDO_LOOKUP_H
#define RONDO_LOOKUP_H

#include <rondo/work.h>

#include <netdb.h>
#include <sys/socket.h>

RONDO_API_BEGIN

struct addrinfo; /* <netdb.h> has it only with _POSIX_C_SOURCE */

/* The resolver's failures, by libuv's numbers, as its own would collide with negative errnos. */
enum {
    RONDO_EAI_ADDRFAMILY = -3000,
    RONDO_EAI_AGAIN = -3001,
    RONDO_EAI_BADFLAGS = -3002,
    RONDO_EAI_FAIL = -3004,
    RONDO_EAI_FAMILY = -3005,
    RONDO_EAI_MEMORY = -3006,
    RONDO_EAI_NODATA = -3007,
    RONDO_EAI_NONAME = -3008,
    RONDO_EAI_OVERFLOW = -3009,
    RONDO_EAI_SERVICE = -3010,
    RONDO_EAI_SOCKTYPE = -3011,
};

typedef struct rondo_address_lookup rondo_address_lookup;
typedef struct rondo_name_lookup rondo_name_lookup;

/* `status` is 0, a RONDO_EAI_ value or a negative errno. The callback frees with freeaddrinfo. */
typedef void rondo_addresses_fn(rondo_address_lookup *lookup, int status, struct addrinfo *found);
/* With a `status` of 0, the answer is in the request's `host` and `service`. */
typedef void rondo_name_fn(rondo_name_lookup *lookup, int status);

struct rondo_address_lookup {
    rondo_work work;
    /* private */
    rondo_addresses_fn *on_done;
    const char *host, *service;
    struct addrinfo *found;
    int flags, family, type, protocol, status;
};

struct rondo_name_lookup {
    rondo_work work;
    char host[1025], service[32];
    /* private */
    rondo_name_fn *on_done;
    struct sockaddr_storage address;
    socklen_t size;
    int flags, status;
};

/* As getaddrinfo. Keep `host` and `service` until the callback. `hints` is copied, or NULL. */
int rondo_look_up_addresses(rondo_loop *loop, rondo_address_lookup *lookup, const char *host,
                            const char *service, const struct addrinfo *hints,
                            rondo_addresses_fn *on_done);
/* As getnameinfo. `address` is copied. */
int rondo_look_up_name(rondo_loop *loop, rondo_name_lookup *lookup, const struct sockaddr *address,
                       socklen_t size, int flags, rondo_name_fn *on_done);

RONDO_API_END

#endif
