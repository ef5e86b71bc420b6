/* One end of a TLS connection, as session.c and exchanges.c share it. */
#ifndef RONDO_TLS_SESSION_H
#define RONDO_TLS_SESSION_H

#include "bindings/tls/libssl.h"

#include <glib.h>

/* As `Renegotiation` in lib/internal/tls/handle.js. */
enum { RENEGOTIATION_STARTED = 1, RENEGOTIATION_FINISHED = 2 };

typedef struct {
    SSL *ssl;
    BIO *input, *output; /* owned by ssl */
    bool is_hello_answered;
    /* What a server chose by ALPN. NULL is to take no part, and empty is to refuse the client. */
    char *protocol;
    size_t protocol_size;
    GString *key_log; /* the lines that JavaScript has not taken; NULL unless it wants them */
    GQueue resumable; /* of SSL_SESSION, likewise */
    bool keeps_resumable;
    SSL_SESSION *stored; /* what a server's own store has for the client's session id */
    bool is_established;
    int renegotiation;    /* what has happened since JavaScript last asked */
    js_value ask_for_key; /* set only while a handshake is on the stack */
    bool has_shared_key;
    bool is_abandoned; /* destroyed from within ask_for_key */
} tls_session;

tls_session *tls_session_of(js_value box);
void tls_exchanges_hook_into(SSL_CTX *context);

/* Defines a native whose first argument is a session. */
#define SESSION_NATIVE(name)                                                                       \
    static js_value name##_on(tls_session *session, js_args args);                                 \
    static js_value name(js_args args)                                                             \
    {                                                                                              \
        tls_session *session = tls_session_of(js_arg(args, 0));                                    \
        libcrypto.ERR_clear_error();                                                               \
        return session ? name##_on(session, args) : js_throw_error("Error", "Socket is closed");   \
    }                                                                                              \
    static js_value name##_on(tls_session *session, __attribute__((unused)) js_args args)

#endif
