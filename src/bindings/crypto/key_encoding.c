/* Keys in PEM and DER, and the two forms of a DSA or ECDSA signature. */
#include "bindings/crypto/keys.h"
#include "runtime/binding.h"

#include <openssl/ec.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(BIO_s_secmem) X(BIO_ctrl) X(BIO_write) X(CRYPTO_free) X(PEM_bytes_read_bio) X(PEM_write_bio) \
    X(d2i_PUBKEY) X(d2i_PublicKey) X(d2i_PrivateKey) X(d2i_X509) X(X509_get_pubkey) X(X509_free) \
    X(d2i_X509_SIG) X(X509_SIG_free) X(d2i_PKCS8PrivateKey_bio) X(d2i_PKCS8_PRIV_KEY_INFO_bio) \
    X(EVP_PKCS82PKEY) X(PKCS8_PRIV_KEY_INFO_free) X(i2d_PublicKey) X(i2d_PrivateKey_bio) \
    X(i2d_PKCS8PrivateKey_bio) X(PEM_write_bio_PKCS8PrivateKey) \
    X(PEM_write_bio_PrivateKey_traditional) X(d2i_ECDSA_SIG) X(i2d_ECDSA_SIG) X(ECDSA_SIG_new) \
    X(ECDSA_SIG_free) X(ECDSA_SIG_get0_r) X(ECDSA_SIG_get0_s) X(ECDSA_SIG_set0) X(BN_bin2bn) \
    X(BN_bn2binpad) X(BN_free)
/* clang-format on */

static SHARED_LIBRARY_TABLE(FUNCTIONS) openssl;
SHARED_LIBRARY(library, "libcrypto.so.3", openssl, FUNCTIONS);

/* As in lib/internal/crypto/key_encoding.js. */
typedef enum { PKCS1, SPKI, PKCS8, SEC1, CERTIFICATE } structure;

static void free_bytes(void *bytes)
{
    openssl.CRYPTO_free(bytes, __FILE__, __LINE__);
}

/* Without a callback, OpenSSL would ask the terminal. `data` is NULL or a js_bytes. */
static int give_passphrase(char *out, int capacity, int is_writing, void *data)
{
    (void)is_writing;
    const js_bytes *passphrase = data;
    if (!passphrase || passphrase->size > (size_t)capacity)
        return -1;
    if (passphrase->size)
        memcpy(out, passphrase->data, passphrase->size);
    return (int)passphrase->size;
}

static EVP_PKEY *decode_public(structure kind, const uint8_t *der, long size)
{
    if (kind == SPKI)
        return openssl.d2i_PUBKEY(NULL, &der, size);
    if (kind == PKCS1)
        return openssl.d2i_PublicKey(EVP_PKEY_RSA, NULL, &der, size);
    X509 *certificate = openssl.d2i_X509(NULL, &der, size);
    EVP_PKEY *key = certificate ? openssl.X509_get_pubkey(certificate) : NULL;
    openssl.X509_free(certificate);
    return key;
}

static js_value read_public_der(js_args args)
{
    js_bytes der = js_bytes_of(js_arg(args, 0));
    return key_box(decode_public(js_to_int(js_arg(args, 1)), der.data, (long)der.size));
}

static js_value read_public_pem(js_args args)
{
    static const struct {
        const char *label;
        structure kind;
    } blocks[] = {{"PUBLIC KEY", SPKI}, {"RSA PUBLIC KEY", PKCS1}, {"CERTIFICATE", CERTIFICATE}};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        BIO *source = libcrypto_reader(js_arg(args, 0));
        uint8_t *der = NULL;
        long size = 0;
        bool is_found = source && openssl.PEM_bytes_read_bio(&der, &size, NULL, blocks[i].label,
                                                             source, give_passphrase, NULL);
        libcrypto.BIO_free(source);
        libcrypto.ERR_clear_error();
        if (is_found) {
            EVP_PKEY *key = decode_public(blocks[i].kind, der, size);
            free_bytes(der);
            return key_box(key);
        }
    }
    return js_undefined();
}

static bool is_encrypted(js_bytes der)
{
    const uint8_t *start = der.data;
    X509_SIG *envelope = openssl.d2i_X509_SIG(NULL, &start, (long)der.size);
    bool is_envelope = envelope != NULL;
    openssl.X509_SIG_free(envelope);
    libcrypto.ERR_clear_error();
    return is_envelope;
}

static EVP_PKEY *decode_pkcs8(BIO *source)
{
    PKCS8_PRIV_KEY_INFO *info = openssl.d2i_PKCS8_PRIV_KEY_INFO_bio(source, NULL);
    EVP_PKEY *key = info ? openssl.EVP_PKCS82PKEY(info) : NULL;
    openssl.PKCS8_PRIV_KEY_INFO_free(info);
    return key;
}

static js_value read_private_der(js_args args)
{
    js_bytes der = js_bytes_of(js_arg(args, 0));
    structure kind = js_to_int(js_arg(args, 1));
    if (kind != PKCS8) {
        const uint8_t *start = der.data;
        int type = kind == SEC1 ? EVP_PKEY_EC : EVP_PKEY_RSA;
        return key_box(openssl.d2i_PrivateKey(type, NULL, &start, (long)der.size));
    }
    bool is_locked = is_encrypted(der);
    if (is_locked && js_is_undefined(js_arg(args, 2)))
        return js_undefined();
    js_bytes passphrase = js_bytes_of(js_arg(args, 2));
    BIO *source = libcrypto_reader(js_arg(args, 0));
    if (!source)
        return libcrypto_throw();
    EVP_PKEY *key =
        is_locked ? openssl.d2i_PKCS8PrivateKey_bio(source, NULL, give_passphrase, &passphrase)
                  : decode_pkcs8(source);
    libcrypto.BIO_free(source);
    return key_box(key);
}

static js_value read_private_pem(js_args args)
{
    js_bytes passphrase = js_bytes_of(js_arg(args, 1));
    js_bytes *given = js_is_undefined(js_arg(args, 1)) ? NULL : &passphrase;
    BIO *source = libcrypto_reader(js_arg(args, 0));
    EVP_PKEY *key =
        source ? libcrypto.PEM_read_bio_PrivateKey(source, NULL, give_passphrase, given) : NULL;
    libcrypto.BIO_free(source);
    return key_box(key);
}

/* Frees the sink, which may be NULL. */
static js_value contents_of(BIO *sink, bool is_written)
{
    char *data = NULL;
    long size = is_written ? openssl.BIO_ctrl(sink, BIO_CTRL_INFO, 0, (void *)&data) : 0;
    js_value result = is_written ? js_buffer_copy(data, (size_t)size) : libcrypto_throw();
    libcrypto.BIO_free(sink);
    libcrypto.ERR_clear_error();
    return result;
}

static js_value write_public(js_args args)
{
    const EVP_PKEY *key = key_unbox(js_arg(args, 0));
    bool is_spki = js_to_int(js_arg(args, 1)) == SPKI;
    const char *label = is_spki ? "PUBLIC KEY" : "RSA PUBLIC KEY";
    uint8_t *der = NULL;
    int size = is_spki ? libcrypto.i2d_PUBKEY(key, &der) : openssl.i2d_PublicKey(key, &der);
    BIO *sink = size > 0 ? libcrypto.BIO_new(openssl.BIO_s_secmem()) : NULL;
    bool is_written =
        sink && (js_is_true(js_arg(args, 2)) ? openssl.PEM_write_bio(sink, label, "", der, size)
                                             : openssl.BIO_write(sink, der, size)) > 0;
    free_bytes(der);
    return contents_of(sink, is_written);
}

static js_value write_private(js_args args)
{
    const EVP_PKEY *key = key_unbox(js_arg(args, 0));
    bool is_pkcs8 = js_to_int(js_arg(args, 1)) == PKCS8;
    bool is_pem = js_is_true(js_arg(args, 2));
    const EVP_CIPHER *cipher = NULL;
    if (!js_is_undefined(js_arg(args, 3))) {
        char *name = js_to_c_string(js_arg(args, 3), NULL);
        if (!name)
            return NULL;
        cipher = libcrypto.EVP_get_cipherbyname(name);
        free(name);
        if (!cipher)
            return js_throw_error("Error", "Unknown cipher");
    }
    js_bytes passphrase = js_bytes_of(js_arg(args, 4));
    const char *secret = passphrase.size ? (char *)passphrase.data : "";
    int size = (int)passphrase.size;
    BIO *sink = passphrase.size <= INT_MAX ? libcrypto.BIO_new(openssl.BIO_s_secmem()) : NULL;
    if (!sink)
        return libcrypto_throw();
    int status;
    if (is_pkcs8)
        status = (is_pem ? openssl.PEM_write_bio_PKCS8PrivateKey : openssl.i2d_PKCS8PrivateKey_bio)(
            sink, key, cipher, secret, size, give_passphrase, &passphrase);
    else if (is_pem)
        status = openssl.PEM_write_bio_PrivateKey_traditional(
            sink, key, cipher, (const uint8_t *)secret, size, give_passphrase, &passphrase);
    else
        status = openssl.i2d_PrivateKey_bio(sink, key);
    return contents_of(sink, status > 0);
}

static js_value signature_to_pair(js_args args)
{
    js_bytes der = js_bytes_of(js_arg(args, 0));
    js_bytes out = js_bytes_of(js_arg(args, 1));
    const uint8_t *start = der.data;
    int half = (int)(out.size / 2);
    ECDSA_SIG *pair = openssl.d2i_ECDSA_SIG(NULL, &start, (long)der.size);
    bool is_done = pair &&
                   openssl.BN_bn2binpad(openssl.ECDSA_SIG_get0_r(pair), out.data, half) > 0 &&
                   openssl.BN_bn2binpad(openssl.ECDSA_SIG_get0_s(pair), out.data + half, half) > 0;
    openssl.ECDSA_SIG_free(pair);
    return is_done ? js_undefined() : libcrypto_throw();
}

static js_value signature_from_pair(js_args args)
{
    js_bytes bytes = js_bytes_of(js_arg(args, 0));
    int half = (int)(bytes.size / 2);
    ECDSA_SIG *pair = openssl.ECDSA_SIG_new();
    BIGNUM *r = openssl.BN_bin2bn(bytes.data, half, NULL);
    BIGNUM *s = openssl.BN_bin2bn(bytes.data + half, half, NULL);
    uint8_t *der = NULL;
    int size = 0;
    if (pair && openssl.ECDSA_SIG_set0(pair, r, s)) {
        size = openssl.i2d_ECDSA_SIG(pair, &der);
    } else {
        openssl.BN_free(r);
        openssl.BN_free(s);
    }
    openssl.ECDSA_SIG_free(pair);
    js_value result = size > 0 ? js_buffer_copy(der, (size_t)size) : libcrypto_throw();
    free_bytes(der);
    return result;
}

static bool extend(js_value exports)
{
    return libcrypto_open(exports) && shared_library_open(&library);
}

static const binding_function functions[] = {
    {"readPublicDer", read_public_der},
    {"readPublicPem", read_public_pem},
    {"readPrivateDer", read_private_der},
    {"readPrivatePem", read_private_pem},
    {"writePublic", write_public},
    {"writePrivate", write_private},
    {"signatureToPair", signature_to_pair},
    {"signatureFromPair", signature_from_pair},
    {0},
};

BINDING("key_encoding", functions, extend);
