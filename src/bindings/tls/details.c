/* What programs seldom ask of a TLS connection: details of its handshake, and its session. */
#include "bindings/tls/libssl.h"
#include "runtime/binding.h"

#include <glib.h>
#include <stdlib.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(SSL_get_finished) X(SSL_get_peer_finished) X(SSL_export_keying_material) \
    X(SSL_get_shared_sigalgs) X(SSL_get_session) X(SSL_set_session) \
    X(SSL_SESSION_get0_ticket) X(SSL_get_peer_cert_chain) X(EVP_PKEY_get_id)
/* clang-format on */

enum { NAME_SIZE = 80 };

static SHARED_LIBRARY_TABLE(FUNCTIONS) openssl;
SHARED_LIBRARY(library, "libssl.so.3", openssl, FUNCTIONS);

static bool open_library(js_value exports)
{
    return libssl_open(exports) && shared_library_open(&library);
}

/* Defines a native whose first argument is a session. */
#define SSL_NATIVE(name)                                                                           \
    static js_value name##_on(SSL *ssl, js_args args);                                             \
    static js_value name(js_args args)                                                             \
    {                                                                                              \
        SSL *ssl = tls_ssl_of(js_arg(args, 0));                                                    \
        js_value result =                                                                          \
            ssl ? name##_on(ssl, args) : js_throw_error("Error", "Socket is closed");              \
        libcrypto.ERR_clear_error();                                                               \
        return result;                                                                             \
    }                                                                                              \
    static js_value name##_on(SSL *ssl, __attribute__((unused)) js_args args)

SSL_NATIVE(finished)
{
    uint8_t message[EVP_MAX_MD_SIZE];
    size_t size =
        (js_is_true(js_arg(args, 1)) ? openssl.SSL_get_peer_finished
                                     : openssl.SSL_get_finished)(ssl, message, sizeof message);
    return size ? js_buffer_copy(message, MIN(size, sizeof message)) : js_undefined();
}

SSL_NATIVE(export_material)
{
    js_bytes out = js_bytes_of(js_arg(args, 1)), label = js_bytes_of(js_arg(args, 2));
    js_bytes context = js_bytes_of(js_arg(args, 3));
    int result = openssl.SSL_export_keying_material(
        ssl, out.data, out.size, label.size ? (char *)label.data : "", label.size, context.data,
        context.size, !js_is_undefined(js_arg(args, 3)));
    return result == 1 ? js_undefined() : libcrypto_throw();
}

static js_value short_name(int nid)
{
    return js_string(libcrypto.OBJ_nid2sn(nid));
}

SSL_NATIVE(shared_signatures)
{
    js_value list = js_array(NULL, 0);
    int signature, digest;
    for (int i = 0;
         list && openssl.SSL_get_shared_sigalgs(ssl, i, &signature, &digest, NULL, NULL, NULL);
         i++) {
        js_value item = js_object();
        if (!js_set(item, "signature", short_name(signature)) ||
            !js_set(item, "digest", short_name(digest)) || !js_set_index(list, (uint32_t)i, item))
            return NULL;
    }
    return list;
}

SSL_NATIVE(ephemeral_key)
{
    EVP_PKEY *key = NULL;
    if (!libssl.SSL_ctrl(ssl, SSL_CTRL_GET_PEER_TMP_KEY, 0, (void *)&key))
        return js_undefined();
    char curve[NAME_SIZE];
    bool is_dh = libssl.EVP_PKEY_is_a(key, "DH");
    bool has_curve = libssl.EVP_PKEY_is_a(key, "EC") &&
                     libx509.EVP_PKEY_get_group_name(key, curve, sizeof curve, NULL);
    js_value name = has_curve ? js_string(curve) : short_name(openssl.EVP_PKEY_get_id(key));
    js_value info = js_object();
    bool is_made = js_set(info, "type", js_string(is_dh ? "DH" : "ECDH")) &&
                   js_set(info, "name", is_dh ? js_undefined() : name) &&
                   js_set(info, "size", js_int(libcrypto.EVP_PKEY_get_bits(key)));
    libcrypto.EVP_PKEY_free(key);
    return is_made ? info : NULL;
}

SSL_NATIVE(limit_fragments)
{
    long size = js_to_int(js_arg(args, 1));
    return js_boolean(libssl.SSL_ctrl(ssl, SSL_CTRL_SET_MAX_SEND_FRAGMENT, size, NULL) == 1);
}

SSL_NATIVE(use_identity)
{
    SSL_CTX *context = tls_context_of(js_arg(args, 1));
    return context && tls_adopt_identity(ssl, context) ? js_undefined() : libcrypto_throw();
}

SSL_NATIVE(sent_certificate)
{
    /* A server's copy of the chain leaves out the leaf. */
    int depth = js_to_int(js_arg(args, 1)), left_out = libssl.SSL_is_server(ssl);
    OPENSSL_STACK *chain = (OPENSSL_STACK *)openssl.SSL_get_peer_cert_chain(ssl);
    return x509_box(depth == 0 ? libssl.SSL_get0_peer_certificate(ssl)
                               : libssl.OPENSSL_sk_value(chain, depth - left_out));
}

SSL_NATIVE(save)
{
    const SSL_SESSION *session = openssl.SSL_get_session(ssl);
    return session ? tls_session_bytes(session) : js_undefined();
}

SSL_NATIVE(resume)
{
    js_bytes in = js_bytes_of(js_arg(args, 1));
    const uint8_t *data = in.data;
    SSL_SESSION *session = in.size ? libssl.d2i_SSL_SESSION(NULL, &data, (long)in.size) : NULL;
    bool is_set = session && openssl.SSL_set_session(ssl, session);
    libssl.SSL_SESSION_free(session);
    return is_set ? js_undefined() : libcrypto_throw();
}

SSL_NATIVE(ticket)
{
    const SSL_SESSION *session = openssl.SSL_get_session(ssl);
    const uint8_t *data = NULL;
    size_t size = 0;
    if (session)
        openssl.SSL_SESSION_get0_ticket(session, &data, &size);
    return data ? js_buffer_copy(data, size) : js_undefined();
}

static const binding_function functions[] = {
    {"finished", finished},
    {"exportMaterial", export_material},
    {"sharedSignatures", shared_signatures},
    {"ephemeralKey", ephemeral_key},
    {"limitFragments", limit_fragments},
    {"useIdentity", use_identity},
    {"sentCertificate", sent_certificate},
    {"save", save},
    {"resume", resume},
    {"ticket", ticket},
    {0},
};

BINDING("tls_details", functions, open_library);
