/* One end of a TLS connection. It works on memory alone: JavaScript carries its bytes. */
#include "bindings/tls/session.h"
#include "runtime/binding.h"

#include <stdlib.h>

enum { SESSION_SIZE = 32 * 1024, NEEDS_INPUT = -1 };

static void free_resumable(void *resumable)
{
    libssl.SSL_SESSION_free(resumable);
}

static void free_session(void *data)
{
    tls_session *session = data;
    libssl.SSL_free(session->ssl);
    libssl.SSL_SESSION_free(session->stored);
    g_queue_clear_full(&session->resumable, free_resumable);
    if (session->key_log)
        g_string_free(session->key_log, true);
    free(session->protocol);
    free(session);
}

static const js_box_class session_class = {"TlsSession", free_session, SESSION_SIZE};

tls_session *tls_session_of(js_value box)
{
    return js_unbox(box, &session_class);
}

SSL *tls_ssl_of(js_value box)
{
    const tls_session *session = tls_session_of(box);
    return session ? session->ssl : NULL;
}

js_value tls_session_bytes(const SSL_SESSION *session)
{
    int size = libssl.i2d_SSL_SESSION(session, NULL);
    if (size <= 0)
        return js_undefined();
    uint8_t *bytes = malloc((size_t)size), *end = bytes;
    if (!bytes)
        return js_throw_out_of_memory();
    libssl.i2d_SSL_SESSION(session, &end);
    return js_buffer_adopt(bytes, (size_t)size);
}

static void on_secret(const SSL *ssl, const char *line)
{
    const tls_session *session = libssl.SSL_get_ex_data(ssl, 0);
    if (session->key_log)
        g_string_append_printf(session->key_log, "%s\n", line);
}

/* Gives whether it keeps the reference. */
static int on_resumable(SSL *ssl, SSL_SESSION *resumable)
{
    tls_session *session = libssl.SSL_get_ex_data(ssl, 0);
    if (libssl.SSL_is_server(ssl) && (!session->keeps_resumable || session->is_established))
        return 0;
    if (libssl.SSL_is_server(ssl) && !tls_date_session(resumable))
        return 0;
    g_queue_push_tail(&session->resumable, resumable);
    return 1;
}

static int on_hello(SSL *ssl, int *alert,
                    void *unused) /* NOLINT(readability-non-const-parameter) */
{
    (void)alert, (void)unused;
    tls_session *session = libssl.SSL_get_ex_data(ssl, 0);
    if (session->is_established)
        session->renegotiation |= RENEGOTIATION_STARTED;
    return session->is_hello_answered ? SSL_CLIENT_HELLO_SUCCESS : SSL_CLIENT_HELLO_RETRY;
}

/* A server's request for a hello counts as a handshake too, so on_hello marks a server's start. */
static void on_progress(const SSL *ssl, int where, int unused)
{
    (void)unused;
    tls_session *session = libssl.SSL_get_ex_data(ssl, 0);
    if ((where & SSL_CB_HANDSHAKE_START) && !libssl.SSL_is_server(ssl))
        session->renegotiation |= RENEGOTIATION_STARTED;
    if ((where & SSL_CB_HANDSHAKE_DONE) && !libssl.SSL_renegotiate_pending(ssl))
        session->renegotiation |= RENEGOTIATION_FINISHED;
}

static int on_protocols(SSL *ssl, const uint8_t **chosen, uint8_t *size, const uint8_t *offer,
                        unsigned offer_size, void *unused)
{
    (void)offer, (void)offer_size, (void)unused;
    const tls_session *session = libssl.SSL_get_ex_data(ssl, 0);
    if (!session->protocol)
        return SSL_TLSEXT_ERR_NOACK;
    *chosen = (const uint8_t *)session->protocol;
    *size = (uint8_t)session->protocol_size;
    return *size > 0 ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_ALERT_FATAL;
}

void tls_session_hook_into(SSL_CTX *context)
{
    libssl.SSL_CTX_set_client_hello_cb(context, on_hello, NULL);
    libssl.SSL_CTX_set_alpn_select_cb(context, on_protocols, NULL);
    libssl.SSL_CTX_set_keylog_callback(context, on_secret);
    libssl.SSL_CTX_sess_set_new_cb(context, on_resumable);
    tls_exchanges_hook_into(context);
    tls_date_tickets(context);
    long cache = SSL_SESS_CACHE_BOTH | SSL_SESS_CACHE_NO_INTERNAL;
    libssl.SSL_CTX_ctrl(context, SSL_CTRL_SET_SESS_CACHE_MODE, cache, NULL);
}

/* A fault is recorded and the handshake goes on: JavaScript decides before any data flows. */
static int defer_verdict(int is_valid, X509_STORE_CTX *chain)
{
    (void)is_valid, (void)chain;
    return 1;
}

static js_value create(js_args args)
{
    tls_session *session = calloc(1, sizeof *session);
    if (!session)
        return js_throw_out_of_memory();
    SSL *ssl = session->ssl = libssl.SSL_new(tls_context_of(js_arg(args, 0)));
    session->input = libcrypto.BIO_new(libssl.BIO_s_mem());
    session->output = libcrypto.BIO_new(libssl.BIO_s_mem());
    if (!ssl || !session->input || !session->output || !libssl.SSL_set_ex_data(ssl, 0, session)) {
        libcrypto.BIO_free(session->input);
        libcrypto.BIO_free(session->output);
        free_session(session);
        return libcrypto_throw();
    }
    libssl.SSL_set_bio(ssl, session->input, session->output);
    (js_is_true(js_arg(args, 1)) ? libssl.SSL_set_accept_state : libssl.SSL_set_connect_state)(ssl);
    libssl.SSL_set_verify(ssl, js_to_int(js_arg(args, 2)), defer_verdict);
    return js_box(&session_class, session);
}

SESSION_NATIVE(destroy)
{
    js_empty_box(js_arg(args, 0));
    session->is_abandoned = true;
    if (!session->ask_for_key)
        free_session(session);
    return js_undefined();
}

SESSION_NATIVE(set_server_name)
{
    char *name = js_to_c_string(js_arg(args, 1), NULL);
    if (!name)
        return NULL;
    long is_done = libssl.SSL_ctrl(session->ssl, SSL_CTRL_SET_TLSEXT_HOSTNAME,
                                   TLSEXT_NAMETYPE_host_name, name);
    free(name);
    return is_done ? js_undefined() : libcrypto_throw();
}

SESSION_NATIVE(set_scope)
{
    js_bytes scope = js_bytes_of(js_arg(args, 1));
    bool is_done =
        libssl.SSL_set_session_id_context(session->ssl, scope.data, (unsigned)scope.size);
    return is_done ? js_undefined() : libcrypto_throw();
}

SESSION_NATIVE(take_key_log)
{
    if (!session->key_log)
        session->key_log = g_string_new(NULL);
    js_value lines = js_string(session->key_log->str);
    g_string_truncate(session->key_log, 0);
    return lines;
}

SESSION_NATIVE(take_resumable)
{
    SSL_SESSION *resumable = g_queue_pop_head(&session->resumable);
    js_value bytes = resumable ? tls_session_bytes(resumable) : js_undefined();
    free_resumable(resumable);
    return bytes;
}

SESSION_NATIVE(offer_protocols)
{
    js_bytes offer = js_bytes_of(js_arg(args, 1));
    bool has_failed = libssl.SSL_set_alpn_protos(session->ssl, offer.data, (unsigned)offer.size);
    return has_failed ? libcrypto_throw() : js_undefined();
}

static js_value hello_extension(SSL *ssl, unsigned type)
{
    const uint8_t *data;
    size_t size;
    bool is_there = libssl.SSL_client_hello_get0_ext(ssl, type, &data, &size);
    return is_there ? js_buffer_copy(data, size) : js_buffer_copy("", 0);
}

static js_value describe_hello(SSL *ssl)
{
    js_value hello = js_object();
    unsigned alpn = TLSEXT_TYPE_application_layer_protocol_negotiation;
    const uint8_t *id;
    size_t id_size = libssl.SSL_client_hello_get0_session_id(ssl, &id);
    bool is_made = js_set(hello, "sessionId", js_buffer_copy(id, id_size)) &&
                   js_set(hello, "ticket", hello_extension(ssl, TLSEXT_TYPE_session_ticket)) &&
                   js_set(hello, "status", hello_extension(ssl, TLSEXT_TYPE_status_request)) &&
                   js_set(hello, "names", hello_extension(ssl, TLSEXT_TYPE_server_name)) &&
                   js_set(hello, "protocols", hello_extension(ssl, alpn));
    return is_made ? hello : NULL;
}

SESSION_NATIVE(handshake)
{
    if (session->ask_for_key)
        return js_boolean(false);
    session->ask_for_key = js_is_function(js_arg(args, 1)) ? js_arg(args, 1) : NULL;
    tls_set_date(session->ssl);
    int result = libssl.SSL_do_handshake(session->ssl);
    session->ask_for_key = NULL;
    if (session->is_abandoned) {
        free_session(session);
        libcrypto.ERR_clear_error();
        return js_boolean(false);
    }
    switch (libssl.SSL_get_error(session->ssl, result)) {
    case SSL_ERROR_NONE:
        session->is_established = true;
        libssl.SSL_set_info_callback(session->ssl, on_progress);
        return js_boolean(true);
    case SSL_ERROR_WANT_READ:
        return js_boolean(false);
    case SSL_ERROR_WANT_CLIENT_HELLO_CB:
        return describe_hello(session->ssl);
    default:
        return libcrypto_throw();
    }
}

SESSION_NATIVE(answer_hello)
{
    if (!session->protocol && !js_is_undefined(js_arg(args, 1))) {
        session->protocol = js_to_c_string(js_arg(args, 1), &session->protocol_size);
        if (!session->protocol)
            return NULL;
    }
    session->is_hello_answered = true;
    return js_undefined();
}

SESSION_NATIVE(feed)
{
    js_bytes in = js_bytes_of(js_arg(args, 1));
    size_t size;
    bool is_done = in.size == 0 || libssl.BIO_write_ex(session->input, in.data, in.size, &size);
    return is_done ? js_undefined() : js_throw_out_of_memory();
}

SESSION_NATIVE(take_output)
{
    char *data;
    long size = libssl.BIO_ctrl(session->output, BIO_CTRL_INFO, 0, (void *)&data);
    if (size <= 0)
        return js_undefined();
    js_value bytes = js_buffer_copy(data, (size_t)size);
    libssl.BIO_ctrl(session->output, BIO_CTRL_RESET, 0, NULL);
    return bytes;
}

SESSION_NATIVE(read_plain)
{
    js_bytes out = js_bytes_of(js_arg(args, 1));
    size_t size = 0;
    int result = libssl.SSL_read_ex(session->ssl, out.data, out.size, &size);
    switch (libssl.SSL_get_error(session->ssl, result)) {
    case SSL_ERROR_NONE:
    case SSL_ERROR_ZERO_RETURN:
        return js_number((double)size);
    case SSL_ERROR_WANT_READ:
        return js_int(NEEDS_INPUT);
    default:
        return libcrypto_throw();
    }
}

SESSION_NATIVE(write_plain)
{
    js_bytes in = js_bytes_of(js_arg(args, 1));
    size_t size;
    bool is_done = in.size == 0 || libssl.SSL_write_ex(session->ssl, in.data, in.size, &size);
    return is_done ? js_undefined() : libcrypto_throw();
}

SESSION_NATIVE(say_goodbye)
{
    /* It fails only on a broken session, which a read or a write has already reported. */
    libssl.SSL_shutdown(session->ssl);
    libcrypto.ERR_clear_error();
    return js_undefined();
}

static int peer_dh_bits(SSL *ssl)
{
    EVP_PKEY *key = NULL;
    bool is_dh = libssl.SSL_ctrl(ssl, SSL_CTRL_GET_PEER_TMP_KEY, 0, (void *)&key) &&
                 libssl.EVP_PKEY_is_a(key, "DH");
    int bits = is_dh ? libcrypto.EVP_PKEY_get_bits(key) : 0;
    libcrypto.EVP_PKEY_free(key);
    return bits;
}

/* TLS 1.3 shows a pre-shared key as a resumed session, which on a server may be a ticket's. */
static bool is_proved_by_key(const tls_session *session, const SSL_CIPHER *cipher)
{
    int proof = cipher ? libssl.SSL_CIPHER_get_auth_nid(cipher) : NID_undef;
    return proof == NID_auth_psk ||
           (proof == NID_auth_any && session->has_shared_key &&
            !libssl.SSL_is_server(session->ssl) && libssl.SSL_session_reused(session->ssl));
}

SESSION_NATIVE(describe)
{
    SSL *ssl = session->ssl;
    const SSL_CIPHER *cipher = libssl.SSL_get_current_cipher(ssl);
    const uint8_t *alpn;
    unsigned alpn_size;
    libssl.SSL_get0_alpn_selected(ssl, &alpn, &alpn_size);
    long fault = X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT;
    if (libssl.SSL_get0_peer_certificate(ssl))
        fault = libssl.SSL_get_verify_result(ssl);
    else if (is_proved_by_key(session, cipher))
        fault = X509_V_OK;
    js_value facts = js_object();
    bool is_made =
        js_set(facts, "version", js_string(libssl.SSL_get_version(ssl))) &&
        js_set(facts, "cipher", js_string(libssl.SSL_CIPHER_get_name(cipher))) &&
        js_set(facts, "standardName", js_string(libssl.SSL_CIPHER_standard_name(cipher))) &&
        js_set(facts, "cipherVersion", js_string(libssl.SSL_CIPHER_get_version(cipher))) &&
        js_set(facts, "protocol", js_string_from_latin1(alpn ? (char *)alpn : "", alpn_size)) &&
        js_set(facts, "isResumed", js_boolean(libssl.SSL_session_reused(ssl))) &&
        js_set(facts, "dhBits", js_int(peer_dh_bits(ssl))) &&
        js_set(facts, "fault", js_int((int32_t)fault)) &&
        js_set(facts, "faultText", js_string(libssl.X509_verify_cert_error_string(fault)));
    return is_made ? facts : NULL;
}

SESSION_NATIVE(own_certificate)
{
    return x509_box(libssl.SSL_get_certificate(session->ssl));
}

SESSION_NATIVE(peer_certificate)
{
    int depth = js_to_int(js_arg(args, 1));
    OPENSSL_STACK *chain = (OPENSSL_STACK *)libssl.SSL_get0_verified_chain(session->ssl);
    X509 *certificate = depth == 0 ? libssl.SSL_get0_peer_certificate(session->ssl)
                                   : libssl.OPENSSL_sk_value(chain, depth);
    return x509_box(certificate);
}

static const binding_function functions[] = {
    {"create", create},
    {"destroy", destroy},
    {"setServerName", set_server_name},
    {"setScope", set_scope},
    {"takeKeyLog", take_key_log},
    {"takeResumable", take_resumable},
    {"offerProtocols", offer_protocols},
    {"handshake", handshake},
    {"answerHello", answer_hello},
    {"feed", feed},
    {"takeOutput", take_output},
    {"decrypt", read_plain},
    {"encrypt", write_plain},
    {"sayGoodbye", say_goodbye},
    {"describe", describe},
    {"ownCertificate", own_certificate},
    {"peerCertificate", peer_certificate},
    {0},
};

BINDING("tls_session", functions, libssl_open);
