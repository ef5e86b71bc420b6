/* The optional parts of a handshake: stored sessions, OCSP, pre-shared keys and renegotiation. */
#include "bindings/tls/session.h"
#include "runtime/binding.h"

#include <stdlib.h>
#include <string.h>

static SSL_SESSION *on_session_id(SSL *ssl, const uint8_t *id, int size, int *is_borrowed)
{
    (void)id, (void)size;
    tls_session *session = libssl.SSL_get_ex_data(ssl, 0);
    *is_borrowed = false;
    return session->stored && !tls_has_expired(session->stored) ? g_steal_pointer(&session->stored)
                                                                : NULL;
}

static int on_status(SSL *ssl, void *unused)
{
    (void)unused;
    /* JavaScript judges the response, before any data flows. */
    if (!libssl.SSL_is_server(ssl))
        return 1;
    uint8_t *response;
    long size =
        libssl.SSL_ctrl(ssl, SSL_CTRL_GET_TLSEXT_STATUS_REQ_OCSP_RESP, 0, (void *)&response);
    return size > 0 ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_NOACK;
}

void tls_exchanges_hook_into(SSL_CTX *context)
{
    libssl.SSL_CTX_sess_set_get_cb(context, on_session_id);
    libssl.SSL_CTX_callback_ctrl(context, SSL_CTRL_SET_TLSEXT_STATUS_REQ_CB,
                                 (void (*)(void))on_status);
}

SESSION_NATIVE(keep_resumable)
{
    session->keeps_resumable = true;
    return js_undefined();
}

/* Bytes that are no session lead to a full handshake. */
SESSION_NATIVE(offer_stored)
{
    js_bytes in = js_bytes_of(js_arg(args, 1));
    const uint8_t *data = in.data;
    libssl.SSL_SESSION_free(session->stored);
    session->stored = in.size ? libssl.d2i_SSL_SESSION(NULL, &data, (long)in.size) : NULL;
    libcrypto.ERR_clear_error();
    return js_undefined();
}

SESSION_NATIVE(resumable_id)
{
    const SSL_SESSION *next = g_queue_peek_head(&session->resumable);
    if (!next)
        return js_undefined();
    unsigned size;
    const uint8_t *id = libssl.SSL_SESSION_get_id(next, &size);
    return js_buffer_copy(id, size);
}

SESSION_NATIVE(request_status)
{
    bool is_done = libssl.SSL_ctrl(session->ssl, SSL_CTRL_SET_TLSEXT_STATUS_REQ_TYPE,
                                   TLSEXT_STATUSTYPE_ocsp, NULL);
    return is_done ? js_undefined() : libcrypto_throw();
}

SESSION_NATIVE(staple)
{
    js_bytes in = js_bytes_of(js_arg(args, 1));
    if (in.size == 0)
        return js_undefined();
    void *copy = libssl.CRYPTO_memdup(in.data, in.size, __FILE__, __LINE__);
    if (!copy)
        return js_throw_out_of_memory();
    libssl.SSL_ctrl(session->ssl, SSL_CTRL_SET_TLSEXT_STATUS_REQ_OCSP_RESP, (long)in.size, copy);
    return js_undefined();
}

SESSION_NATIVE(stapled)
{
    uint8_t *response = NULL;
    long size = libssl.SSL_ctrl(session->ssl, SSL_CTRL_GET_TLSEXT_STATUS_REQ_OCSP_RESP, 0,
                                (void *)&response);
    return size > 0 ? js_buffer_copy(response, (size_t)size) : js_undefined();
}

static js_value issuer_in_store(X509_STORE *store, X509 *certificate)
{
    X509_STORE_CTX *search = libssl.X509_STORE_CTX_new();
    if (!search)
        return js_throw_out_of_memory();
    X509 *issuer = NULL;
    if (libssl.X509_STORE_CTX_init(search, store, NULL, NULL))
        libssl.X509_STORE_CTX_get1_issuer(&issuer, search, certificate);
    js_value box = x509_box(issuer);
    libssl.X509_free(issuer);
    libssl.X509_STORE_CTX_free(search);
    return box;
}

SESSION_NATIVE(own_issuer)
{
    X509 *own = libssl.SSL_get_certificate(session->ssl);
    if (!own)
        return js_undefined();
    OPENSSL_STACK *chain = NULL;
    libssl.SSL_ctrl(session->ssl, SSL_CTRL_GET_CHAIN_CERTS, 0, (void *)&chain);
    for (int i = 0; i < libssl.OPENSSL_sk_num(chain); i++) {
        X509 *each = libssl.OPENSSL_sk_value(chain, i);
        if (libssl.X509_check_issued(each, own) == X509_V_OK)
            return x509_box(each);
    }
    X509_STORE *store = NULL;
    libssl.SSL_ctrl(session->ssl, SSL_CTRL_GET_CHAIN_CERT_STORE, 0, (void *)&store);
    if (!store)
        store = libssl.SSL_CTX_get_cert_store(libssl.SSL_get_SSL_CTX(session->ssl));
    return issuer_in_store(store, own);
}

/* Gives the key's size, or 0 for none. A client also gives its identity. */
static unsigned ask_for_key(SSL *ssl, const char *text, char *identity, unsigned identity_limit,
                            uint8_t *key, unsigned key_limit)
{
    tls_session *session = libssl.SSL_get_ex_data(ssl, 0);
    if (!session->ask_for_key || session->is_abandoned)
        return 0;
    js_value given[] = {text ? js_string(text) : js_null(), js_int((int32_t)key_limit),
                        js_int((int32_t)identity_limit)};
    js_value answer = js_call(session->ask_for_key, (js_args){.values = given, .count = 3});
    /* The identity, a zero, and the key. */
    js_bytes bytes = answer ? js_bytes_of(answer) : (js_bytes){0};
    const uint8_t *zero = bytes.size ? memchr(bytes.data, 0, bytes.size) : NULL;
    if (!zero)
        return 0;
    size_t identity_size = (size_t)(zero - (const uint8_t *)bytes.data);
    size_t key_size = bytes.size - identity_size - 1;
    if (identity_size > identity_limit || key_size > key_limit || key_size == 0)
        return 0;
    if (identity) /* OpenSSL leaves room for the zero. */
        memcpy(identity, bytes.data, identity_size + 1);
    memcpy(key, zero + 1, key_size);
    session->has_shared_key = true;
    return (unsigned)key_size;
}

static unsigned on_identity(SSL *ssl, const char *identity, uint8_t *key, unsigned key_limit)
{
    return ask_for_key(ssl, identity, NULL, 0, key, key_limit);
}

SESSION_NATIVE(use_shared_keys)
{
    if (!libssl.SSL_is_server(session->ssl)) {
        libssl.SSL_set_psk_client_callback(session->ssl, ask_for_key);
        return js_boolean(true);
    }
    libssl.SSL_set_psk_server_callback(session->ssl, on_identity);
    if (js_is_undefined(js_arg(args, 1)))
        return js_boolean(true);
    char *hint = js_to_c_string(js_arg(args, 1), NULL);
    if (!hint)
        return NULL;
    bool is_done = libssl.SSL_use_psk_identity_hint(session->ssl, hint);
    free(hint);
    libcrypto.ERR_clear_error();
    return js_boolean(is_done);
}

/* The next read begins it, as only a read can take the data that is still on its way. */
SESSION_NATIVE(renegotiate)
{
    if (!libssl.SSL_renegotiate(session->ssl))
        return libcrypto_throw();
    tls_set_date(session->ssl);
    libssl.SSL_set_verify(session->ssl, js_to_int(js_arg(args, 1)), NULL);
    return js_undefined();
}

SESSION_NATIVE(take_renegotiation)
{
    int events = session->renegotiation;
    session->renegotiation = 0;
    return js_int(events);
}

static const binding_function functions[] = {
    {"keepResumable", keep_resumable},
    {"offerStored", offer_stored},
    {"resumableId", resumable_id},
    {"requestStatus", request_status},
    {"staple", staple},
    {"stapled", stapled},
    {"ownIssuer", own_issuer},
    {"useSharedKeys", use_shared_keys},
    {"renegotiate", renegotiate},
    {"takeRenegotiation", take_renegotiation},
    {0},
};

BINDING("tls_exchanges", functions, libssl_open);
