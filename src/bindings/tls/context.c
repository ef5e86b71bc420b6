/* What TLS sessions share: settings, an identity, and a store of the authorities to trust. */
#include "bindings/tls/libssl.h"
#include "runtime/binding.h"

#include <stdlib.h>
#include <string.h>

enum { CONTEXT_SIZE = 16 * 1024, MIN_DH_BITS = 1024 };

static void free_context(void *context)
{
    libssl.SSL_CTX_free(context);
}

static void free_store(void *store)
{
    libssl.X509_STORE_free(store);
}

static const js_box_class context_class = {"SecureContext", free_context, CONTEXT_SIZE};
static const js_box_class store_class = {"TrustStore", free_store, CONTEXT_SIZE};

SSL_CTX *tls_context_of(js_value box)
{
    return js_unbox(box, &context_class);
}

static js_value outcome(bool is_done)
{
    return is_done ? js_undefined() : libcrypto_throw();
}

/*
 * Programs see a name and two keys of 16 bytes each. OpenSSL's keys have 32, so each is doubled.
 * These are the places, in the first form, of the parts of the second.
 */
enum { KEY_PART = 16, TICKET_KEYS_SIZE = 3 * KEY_PART, KEY_PARTS = 5 };
static const size_t key_part_of[KEY_PARTS] = {0, 1, 1, 2, 2};

static bool use_ticket_keys(SSL_CTX *context, const uint8_t *keys)
{
    uint8_t parts[KEY_PARTS][KEY_PART];
    for (size_t i = 0; i < KEY_PARTS; i++)
        memcpy(parts[i], keys + (key_part_of[i] * KEY_PART), KEY_PART);
    return libssl.SSL_CTX_ctrl(context, SSL_CTRL_SET_TLSEXT_TICKET_KEYS, sizeof parts, parts);
}

static js_value set_ticket_keys(js_args args)
{
    SSL_CTX *context = tls_context_of(js_arg(args, 0));
    js_bytes keys = js_bytes_of(js_arg(args, 1));
    return outcome(context && keys.size == TICKET_KEYS_SIZE && use_ticket_keys(context, keys.data));
}

static js_value ticket_keys(js_args args)
{
    SSL_CTX *context = tls_context_of(js_arg(args, 0));
    uint8_t parts[KEY_PARTS][KEY_PART], keys[TICKET_KEYS_SIZE];
    if (!context ||
        !libssl.SSL_CTX_ctrl(context, SSL_CTRL_GET_TLSEXT_TICKET_KEYS, sizeof parts, parts))
        return libcrypto_throw();
    for (size_t i = 0; i < KEY_PARTS; i++)
        memcpy(keys + (key_part_of[i] * KEY_PART), parts[i], KEY_PART);
    return js_buffer_copy(keys, sizeof keys);
}

static bool set_up(SSL_CTX *context, js_args args)
{
    uint8_t keys[TICKET_KEYS_SIZE];
    if (libssl.RAND_bytes(keys, sizeof keys) != 1 || !use_ticket_keys(context, keys))
        return false;
    /* lib/internal/tls/renegotiation.js limits them, and keeps the peer from changing. */
    uint64_t options = SSL_OP_ALLOW_CLIENT_RENEGOTIATION |
                       SSL_OP_NO_SESSION_RESUMPTION_ON_RENEGOTIATION |
                       (uint64_t)js_to_int64(js_arg(args, 2));
    libssl.SSL_CTX_set_options(context, options);
    libssl.SSL_CTX_ctrl(context, SSL_CTRL_MODE, SSL_MODE_RELEASE_BUFFERS, NULL);
    tls_session_hook_into(context);
    if (!js_is_undefined(js_arg(args, 3)))
        libssl.SSL_CTX_set_timeout(context, js_to_int(js_arg(args, 3)));
    long oldest = js_to_int(js_arg(args, 0)), newest = js_to_int(js_arg(args, 1));
    return libssl.SSL_CTX_ctrl(context, SSL_CTRL_SET_MIN_PROTO_VERSION, oldest, NULL) &&
           libssl.SSL_CTX_ctrl(context, SSL_CTRL_SET_MAX_PROTO_VERSION, newest, NULL);
}

static js_value create(js_args args)
{
    SSL_CTX *context = libssl.SSL_CTX_new(libssl.TLS_method());
    if (context && set_up(context, args))
        return js_box(&context_class, context);
    free_context(context);
    return libcrypto_throw();
}

static bool adopt_certificates(SSL *ssl, SSL_CTX *context)
{
    for (long which = SSL_CERT_SET_FIRST;
         libssl.SSL_CTX_ctrl(context, SSL_CTRL_SET_CURRENT_CERT, which, NULL);
         which = SSL_CERT_SET_NEXT) {
        if (which == SSL_CERT_SET_FIRST)
            libssl.SSL_certs_clear(ssl);
        STACK_OF(X509) *chain = NULL;
        libssl.SSL_CTX_ctrl(context, SSL_CTRL_GET_CHAIN_CERTS, 0, (void *)&chain);
        if (!libssl.SSL_use_cert_and_key(ssl, libssl.SSL_CTX_get0_certificate(context),
                                         libssl.SSL_CTX_get0_privatekey(context), chain, 1))
            return false;
    }
    return true;
}

bool tls_adopt_identity(SSL *ssl, SSL_CTX *context)
{
    STACK_OF(X509_NAME) *names = libssl.SSL_dup_CA_list(libssl.SSL_CTX_get_client_CA_list(context));
    if (!names)
        return false;
    libssl.SSL_set_client_CA_list(ssl, names);
    X509_STORE *store = libssl.SSL_CTX_get_cert_store(context);
    return adopt_certificates(ssl, context) &&
           libssl.SSL_ctrl(ssl, SSL_CTRL_SET_VERIFY_CERT_STORE, 1, store) &&
           libssl.SSL_ctrl(ssl, SSL_CTRL_SET_CHAIN_CERT_STORE, 1, store);
}

static js_value set_dh(js_args args)
{
    SSL_CTX *context = tls_context_of(js_arg(args, 0));
    if (!context || js_is_undefined(js_arg(args, 1)))
        return outcome(context && libssl.SSL_CTX_ctrl(context, SSL_CTRL_SET_DH_AUTO, 1, NULL));
    BIO *source = libcrypto_reader(js_arg(args, 1));
    EVP_PKEY *group = source ? libssl.PEM_read_bio_Parameters(source, NULL) : NULL;
    libcrypto.BIO_free(source);
    int bits = group && libssl.EVP_PKEY_is_a(group, "DH") ? libcrypto.EVP_PKEY_get_bits(group) : 0;
    bool is_taken = bits >= MIN_DH_BITS && libssl.SSL_CTX_set0_tmp_dh_pkey(context, group);
    if (!is_taken)
        libcrypto.EVP_PKEY_free(group);
    if (!is_taken && bits >= MIN_DH_BITS)
        return libcrypto_throw();
    libcrypto.ERR_clear_error();
    return js_int(bits);
}

/* In the order of `List` in lib/internal/tls/context.js. */
enum { LIST_CIPHERS, LIST_SUITES, LIST_CURVES, LIST_SIGNATURES };

static bool apply_list(SSL_CTX *context, int list, char *names)
{
    if (list == LIST_CIPHERS)
        return libssl.SSL_CTX_set_cipher_list(context, names);
    if (list == LIST_SUITES)
        return libssl.SSL_CTX_set_ciphersuites(context, names);
    int command = list == LIST_CURVES ? SSL_CTRL_SET_GROUPS_LIST : SSL_CTRL_SET_SIGALGS_LIST;
    return libssl.SSL_CTX_ctrl(context, command, 0, names);
}

static js_value set_list(js_args args)
{
    SSL_CTX *context = tls_context_of(js_arg(args, 0));
    char *names = js_to_c_string(js_arg(args, 2), NULL);
    if (!names)
        return NULL;
    bool is_done = context && apply_list(context, js_to_int(js_arg(args, 1)), names);
    free(names);
    return outcome(is_done);
}

static js_value cipher_names(js_args args)
{
    SSL *ssl = libssl.SSL_new(tls_context_of(js_arg(args, 0)));
    if (!ssl)
        return libcrypto_throw();
    OPENSSL_STACK *ciphers = (OPENSSL_STACK *)libssl.SSL_get_ciphers(ssl);
    js_value names = js_array(NULL, 0);
    for (int i = 0; names && i < libssl.OPENSSL_sk_num(ciphers); i++) {
        const char *name = libssl.SSL_CIPHER_get_name(libssl.OPENSSL_sk_value(ciphers, i));
        if (!js_set_index(names, (uint32_t)i, js_string(name)))
            names = NULL;
    }
    libssl.SSL_free(ssl);
    return names;
}

static X509 *read_certificate(js_value pem)
{
    BIO *source = libcrypto_reader(pem);
    X509 *certificate = source ? libssl.PEM_read_bio_X509_AUX(source, NULL, NULL, "") : NULL;
    libcrypto.BIO_free(source);
    return certificate;
}

static bool extend_chain(SSL_CTX *context, X509 *certificate)
{
    return libssl.SSL_CTX_ctrl(context, SSL_CTRL_CHAIN_CERT, 1, certificate);
}

static js_value add_certificate(js_args args)
{
    SSL_CTX *context = tls_context_of(js_arg(args, 0));
    X509 *certificate = read_certificate(js_arg(args, 1));
    bool is_done =
        context && certificate &&
        (js_is_true(js_arg(args, 2)) ? libssl.SSL_CTX_use_certificate(context, certificate)
                                     : extend_chain(context, certificate));
    libssl.X509_free(certificate);
    return outcome(is_done);
}

static js_value add_key(js_args args)
{
    SSL_CTX *context = tls_context_of(js_arg(args, 0));
    char *passphrase = js_to_c_string(js_arg(args, 2), NULL);
    if (!passphrase)
        return NULL;
    BIO *source = libcrypto_reader(js_arg(args, 1));
    EVP_PKEY *key =
        source ? libcrypto.PEM_read_bio_PrivateKey(source, NULL, NULL, passphrase) : NULL;
    bool is_done = context && key && libssl.SSL_CTX_use_PrivateKey(context, key);
    libcrypto.EVP_PKEY_free(key);
    libcrypto.BIO_free(source);
    free(passphrase);
    return outcome(is_done);
}

static bool use_archive(SSL_CTX *context, PKCS12 *archive, const char *passphrase, BIO *pem,
                        bool *lacks_key)
{
    EVP_PKEY *key = NULL;
    X509 *certificate = NULL;
    STACK_OF(X509) *issuers = NULL;
    bool is_read = libssl.PKCS12_parse(archive, passphrase, &key, &certificate, &issuers);
    *lacks_key = is_read && !key;
    bool is_done = is_read && key && libssl.SSL_CTX_use_certificate(context, certificate) &&
                   libssl.SSL_CTX_use_PrivateKey(context, key);
    for (X509 *issuer; (issuer = libssl.OPENSSL_sk_shift((OPENSSL_STACK *)issuers));) {
        is_done = is_done && extend_chain(context, issuer) &&
                  libssl.SSL_CTX_add_client_CA(context, issuer) &&
                  libssl.PEM_write_bio_X509(pem, issuer);
        libssl.X509_free(issuer);
    }
    libssl.OPENSSL_sk_free((OPENSSL_STACK *)issuers);
    libssl.X509_free(certificate);
    libcrypto.EVP_PKEY_free(key);
    return is_done;
}

static js_value add_archive(js_args args)
{
    SSL_CTX *context = tls_context_of(js_arg(args, 0));
    char *passphrase = js_to_c_string(js_arg(args, 2), NULL);
    if (!passphrase)
        return NULL;
    BIO *source = libcrypto_reader(js_arg(args, 1));
    PKCS12 *archive = source ? libssl.d2i_PKCS12_bio(source, NULL) : NULL;
    BIO *issuers = libcrypto.BIO_new(libssl.BIO_s_mem());
    bool lacks_key = false;
    bool is_done = context && archive && issuers &&
                   use_archive(context, archive, passphrase, issuers, &lacks_key);
    char *pem = NULL;
    long size = is_done ? libssl.BIO_ctrl(issuers, BIO_CTRL_INFO, 0, (void *)&pem) : 0;
    js_value result;
    if (is_done)
        result = js_string_from_latin1(pem ? pem : "", (size_t)size);
    else if (lacks_key)
        result = js_throw_error("Error", "Unable to load private key from PFX data");
    else
        result = libcrypto_throw();
    libcrypto.BIO_free(issuers);
    libssl.PKCS12_free(archive);
    libcrypto.BIO_free(source);
    free(passphrase);
    return result;
}

static js_value allow_partial_chains(js_args args)
{
    X509_STORE *store = js_unbox(js_arg(args, 0), &store_class);
    return outcome(store && libssl.X509_STORE_set_flags(store, X509_V_FLAG_PARTIAL_CHAIN));
}

/* As for OpenSSL's own search, a file that cannot be read holds nothing. */
static bool trust_default_places(X509_STORE *store, bool follows_variables)
{
    if (follows_variables)
        return libssl.X509_STORE_set_default_paths(store);
    if (!libssl.X509_STORE_load_file(store, libssl.X509_get_default_cert_file()))
        libcrypto.ERR_clear_error();
    return libssl.X509_STORE_load_path(store, libssl.X509_get_default_cert_dir());
}

static js_value create_store(js_args args)
{
    X509_STORE *store = libssl.X509_STORE_new();
    if (store &&
        (!js_is_true(js_arg(args, 0)) || trust_default_places(store, js_is_true(js_arg(args, 1)))))
        return js_box(&store_class, store);
    free_store(store);
    return libcrypto_throw();
}

static js_value default_places(js_args args)
{
    (void)args;
    js_value places[] = {js_string(libssl.X509_get_default_cert_file()),
                         js_string(libssl.X509_get_default_cert_dir())};
    return js_array(places, 2);
}

static js_value trust(js_args args)
{
    X509_STORE *store = js_unbox(js_arg(args, 0), &store_class);
    X509 *authority = read_certificate(js_arg(args, 1));
    SSL_CTX *announcer = tls_context_of(js_arg(args, 2));
    bool is_done = store && authority && libssl.X509_STORE_add_cert(store, authority) &&
                   (!announcer || libssl.SSL_CTX_add_client_CA(announcer, authority));
    libssl.X509_free(authority);
    return outcome(is_done);
}

static js_value add_revocations(js_args args)
{
    X509_STORE *store = js_unbox(js_arg(args, 0), &store_class);
    BIO *source = libcrypto_reader(js_arg(args, 1));
    X509_CRL *list = source ? libssl.PEM_read_bio_X509_CRL(source, NULL, NULL, "") : NULL;
    bool is_done =
        store && list && libssl.X509_STORE_add_crl(store, list) &&
        libssl.X509_STORE_set_flags(store, X509_V_FLAG_CRL_CHECK | X509_V_FLAG_CRL_CHECK_ALL);
    libssl.X509_CRL_free(list);
    libcrypto.BIO_free(source);
    return outcome(is_done);
}

static js_value use_store(js_args args)
{
    SSL_CTX *context = tls_context_of(js_arg(args, 0));
    X509_STORE *store = js_unbox(js_arg(args, 1), &store_class);
    if (context && store)
        libssl.SSL_CTX_set1_cert_store(context, store);
    return outcome(context && store);
}

static const binding_function functions[] = {
    {"create", create},
    {"setList", set_list},
    {"cipherNames", cipher_names},
    {"addCertificate", add_certificate},
    {"addKey", add_key},
    {"addArchive", add_archive},
    {"createStore", create_store},
    {"defaultPlaces", default_places},
    {"setTicketKeys", set_ticket_keys},
    {"ticketKeys", ticket_keys},
    {"setDh", set_dh},
    {"allowPartialChains", allow_partial_chains},
    {"trust", trust},
    {"revoke", add_revocations},
    {"useStore", use_store},
    {0},
};

BINDING("tls_context", functions, libssl_open);
