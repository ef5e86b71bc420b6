#include "bindings/crypto/libcrypto.h"

#include <glib.h>

libcrypto_table libcrypto;
SHARED_LIBRARY(library, "libcrypto.so.3", libcrypto, LIBCRYPTO_FUNCTIONS);

bool libcrypto_open(js_value exports)
{
    (void)exports;
    if (!shared_library_open(&library))
        return false;
    /* Clean-up at exit would free what the pool and workers may still be using. */
    uint64_t parts =
        OPENSSL_INIT_NO_ATEXIT | OPENSSL_INIT_ADD_ALL_CIPHERS | OPENSSL_INIT_ADD_ALL_DIGESTS;
    return libcrypto.OPENSSL_init_crypto(parts, NULL) || libcrypto_throw();
}

unsigned long libcrypto_take_error(void)
{
    unsigned long error = libcrypto.ERR_peek_error();
    libcrypto.ERR_clear_error();
    return error;
}

static const char *code_prefix(unsigned long error)
{
    static const char *const prefixes[] = {
        [ERR_LIB_ASN1] = "OSSL_ASN1", [ERR_LIB_EVP] = "OSSL_EVP",
        [ERR_LIB_PEM] = "OSSL_PEM",   [ERR_LIB_RSA] = "OSSL_RSA",
        [ERR_LIB_SSL] = "SSL",        [ERR_LIB_X509] = "OSSL_X509",
        [ERR_LIB_BN] = "OSSL_BN",     [ERR_LIB_CRYPTO] = "OSSL_CRYPTO",
        [ERR_LIB_DH] = "OSSL_DH",     [ERR_LIB_DSA] = "OSSL_DSA",
        [ERR_LIB_EC] = "OSSL_EC",     [ERR_LIB_PKCS12] = "OSSL_PKCS12",
    };
    size_t part = (size_t)ERR_GET_LIB(error);
    return part < G_N_ELEMENTS(prefixes) && prefixes[part] ? prefixes[part] : "OSSL";
}

js_value libcrypto_throw_code(unsigned long error)
{
    const char *reason = libcrypto.ERR_reason_error_string(error);
    const char *part = libcrypto.ERR_lib_error_string(error);
    char text[256];
    libcrypto.ERR_error_string_n(error, text, sizeof text);
    js_throw_error("Error", "%s", error ? text : "OpenSSL refused the operation");
    if (!reason || !part)
        return NULL;
    js_value thrown = js_take_exception();
    g_snprintf(text, sizeof text, "ERR_%s_%s", code_prefix(error), reason);
    for (char *letter = text; *letter; letter++)
        *letter = (char)(*letter == ' ' ? '_' : g_ascii_toupper(*letter));
    bool is_made = js_set(thrown, "library", js_string(part)) &&
                   js_set(thrown, "reason", js_string(reason)) &&
                   js_set(thrown, "code", js_string(text));
    return is_made ? js_throw(thrown) : NULL;
}

js_value libcrypto_throw(void)
{
    return libcrypto_throw_code(libcrypto_take_error());
}

BIO *libcrypto_reader(js_value bytes)
{
    js_bytes source = js_bytes_of(bytes);
    if (source.size > INT_MAX)
        return NULL;
    return libcrypto.BIO_new_mem_buf(source.size ? (char *)source.data : "", (int)source.size);
}
