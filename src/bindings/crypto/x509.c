/* Reads and checks certificates, PKCS#12 archives and SPKAC requests. */
#include "bindings/crypto/x509.h"

#include "runtime/binding.h"

#include <limits.h>
#include <stdlib.h>

enum { CERTIFICATE_SIZE = 4 * 1024, MALFORMED_NAME = -2 };

libx509_table libx509;
SHARED_LIBRARY(library, "libcrypto.so.3", libx509, LIBX509_FUNCTIONS);

bool libx509_open(js_value exports)
{
    return libcrypto_open(exports) && shared_library_open(&library);
}

static void free_certificate(void *certificate)
{
    libx509.X509_free(certificate);
}

static const js_box_class certificate_class = {"Certificate", free_certificate, CERTIFICATE_SIZE};

js_value x509_box(X509 *certificate)
{
    if (!certificate)
        return js_undefined();
    return libx509.X509_up_ref(certificate) ? js_box(&certificate_class, certificate)
                                            : libcrypto_throw();
}

BIO *x509_sink(void)
{
    return libcrypto.BIO_new(libx509.BIO_s_mem());
}

js_value x509_take_text(BIO *sink, bool is_printed)
{
    char *chars = NULL;
    long size = is_printed ? libx509.BIO_ctrl(sink, BIO_CTRL_INFO, 0, (void *)&chars) : 0;
    js_value text =
        is_printed ? js_string_from_utf8(chars ? chars : "", (size_t)size) : libcrypto_throw();
    libcrypto.BIO_free(sink);
    return text;
}

static js_value parse(js_args args)
{
    libcrypto.ERR_clear_error();
    BIO *source = libcrypto_reader(js_arg(args, 0));
    X509 *certificate = source ? libx509.PEM_read_bio_X509_AUX(source, NULL, NULL, "") : NULL;
    unsigned long pem_error = libcrypto_take_error();
    if (source && !certificate && libx509.BIO_ctrl(source, BIO_CTRL_RESET, 0, NULL) > 0)
        certificate = libx509.d2i_X509_bio(source, NULL);
    libcrypto.BIO_free(source);
    libcrypto.ERR_clear_error();
    return certificate ? js_box(&certificate_class, certificate) : libcrypto_throw_code(pem_error);
}

/* Defines a native whose first argument is a certificate. It leaves no error queued. */
#define CERTIFICATE_NATIVE(name)                                                                   \
    static js_value name##_on(X509 *certificate, js_args args);                                    \
    static js_value name(js_args args)                                                             \
    {                                                                                              \
        X509 *certificate = js_unbox(js_arg(args, 0), &certificate_class);                         \
        js_value result = certificate ? name##_on(certificate, args)                               \
                                      : js_throw_error("TypeError", "not a certificate");          \
        libcrypto.ERR_clear_error();                                                               \
        return result;                                                                             \
    }                                                                                              \
    static js_value name##_on(X509 *certificate, __attribute__((unused)) js_args args)

CERTIFICATE_NATIVE(describe)
{
    return x509_describe(certificate);
}

CERTIFICATE_NATIVE(to_pem)
{
    BIO *sink = x509_sink();
    return x509_take_text(sink, sink && libx509.PEM_write_bio_X509(sink, certificate));
}

/* In the order of `Subject` in lib/internal/crypto/x509.js. */
enum { SUBJECT_HOST, SUBJECT_EMAIL, SUBJECT_IP };

CERTIFICATE_NATIVE(match)
{
    size_t size;
    char *name = js_to_c_string(js_arg(args, 2), &size), *found = NULL;
    if (!name)
        return NULL;
    unsigned flags = (unsigned)js_to_int(js_arg(args, 3));
    int kind = js_to_int(js_arg(args, 1)), verdict;
    if (kind == SUBJECT_HOST)
        verdict = libx509.X509_check_host(certificate, name, size, flags, &found);
    else if (kind == SUBJECT_EMAIL)
        verdict = libx509.X509_check_email(certificate, name, size, flags);
    else
        verdict = libx509.X509_check_ip_asc(certificate, name, flags);
    js_value result;
    if (verdict == 1)
        result = js_string(found ? found : name);
    else if (verdict == MALFORMED_NAME)
        result = js_null();
    else
        result = verdict == 0 ? js_undefined() : libcrypto_throw();
    libx509.CRYPTO_free(found, __FILE__, __LINE__);
    free(name);
    return result;
}

CERTIFICATE_NATIVE(is_issued_by)
{
    X509 *issuer = js_unbox(js_arg(args, 1), &certificate_class);
    return js_boolean(issuer && libx509.X509_check_issued(issuer, certificate) == X509_V_OK);
}

CERTIFICATE_NATIVE(is_signed_by)
{
    BIO *source = libcrypto_reader(js_arg(args, 1));
    EVP_PKEY *key = source ? libx509.d2i_PUBKEY_bio(source, NULL) : NULL;
    js_value result =
        key ? js_boolean(libx509.X509_verify(certificate, key) > 0) : libcrypto_throw();
    libcrypto.EVP_PKEY_free(key);
    libcrypto.BIO_free(source);
    return result;
}

static js_value private_pem(const EVP_PKEY *key)
{
    if (!key)
        return js_undefined();
    BIO *sink = x509_sink();
    return x509_take_text(
        sink, sink && libx509.PEM_write_bio_PrivateKey(sink, key, NULL, NULL, 0, NULL, NULL));
}

static js_value unpack(PKCS12 *archive, const char *passphrase)
{
    EVP_PKEY *key = NULL;
    X509 *own = NULL;
    STACK_OF(X509) *others = NULL;
    if (!libx509.PKCS12_parse(archive, passphrase, &key, &own, &others))
        return libcrypto_throw();
    js_value parts = js_object(), list = js_array(NULL, 0);
    bool is_made = js_set(parts, "key", private_pem(key)) && js_set(parts, "own", x509_box(own)) &&
                   js_set(parts, "others", list);
    for (X509 *other; (other = libx509.OPENSSL_sk_shift((OPENSSL_STACK *)others));) {
        is_made = is_made && js_set_index(list, js_length(list), x509_box(other));
        libx509.X509_free(other);
    }
    libx509.OPENSSL_sk_free((OPENSSL_STACK *)others);
    libx509.X509_free(own);
    libcrypto.EVP_PKEY_free(key);
    return is_made ? parts : NULL;
}

static js_value read_archive(js_args args)
{
    char *passphrase = js_to_c_string(js_arg(args, 1), NULL);
    if (!passphrase)
        return NULL;
    BIO *source = libcrypto_reader(js_arg(args, 0));
    PKCS12 *archive = source ? libx509.d2i_PKCS12_bio(source, NULL) : NULL;
    js_value parts = archive ? unpack(archive, passphrase) : js_undefined();
    libx509.PKCS12_free(archive);
    libcrypto.BIO_free(source);
    libcrypto.ERR_clear_error();
    free(passphrase);
    return parts;
}

static js_value describe_request(NETSCAPE_SPKI *request, EVP_PKEY *key)
{
    const ASN1_STRING *challenge = request->spkac->challenge;
    BIO *sink = x509_sink();
    js_value pem = x509_take_text(sink, sink && libx509.PEM_write_bio_PUBKEY(sink, key));
    js_value parts = js_object();
    bool is_made =
        js_set(parts, "publicKey", pem) &&
        js_set(parts, "challenge", js_buffer_copy(challenge->data, (size_t)challenge->length)) &&
        js_set(parts, "isSigned", js_boolean(libx509.NETSCAPE_SPKI_verify(request, key) > 0));
    return is_made ? parts : NULL;
}

static js_value read_request(js_args args)
{
    js_bytes text = js_bytes_of(js_arg(args, 0));
    if (text.size == 0 || text.size > INT_MAX)
        return js_undefined();
    NETSCAPE_SPKI *request = libx509.NETSCAPE_SPKI_b64_decode((char *)text.data, (int)text.size);
    EVP_PKEY *key = request ? libx509.NETSCAPE_SPKI_get_pubkey(request) : NULL;
    js_value parts = key ? describe_request(request, key) : js_undefined();
    libcrypto.EVP_PKEY_free(key);
    libx509.NETSCAPE_SPKI_free(request);
    libcrypto.ERR_clear_error();
    return parts;
}

static const binding_function functions[] = {
    {"parse", parse},
    {"describe", describe},
    {"toPem", to_pem},
    {"match", match},
    {"isIssuedBy", is_issued_by},
    {"isSignedBy", is_signed_by},
    {"readArchive", read_archive},
    {"readRequest", read_request},
    {0},
};

BINDING("x509", functions, libx509_open);
