/* Diffie-Hellman on bare numbers. A group is the first two arguments: its prime and generator. */

/* Only the older interface says what is wrong with a group or a key, as programs are told. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include "bindings/crypto/bignum.h"
#include "record/steer.h"
#include "runtime/binding.h"

#include <openssl/dh.h>
#include <stdlib.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(DH_new) X(DH_free) X(DH_set0_pqg) X(DH_set0_key) X(DH_get0_p) X(DH_get0_pub_key) \
    X(DH_get0_priv_key) X(DH_generate_parameters_ex) X(DH_generate_key) X(DH_check) \
    X(DH_check_pub_key) X(DH_compute_key_padded) X(DH_size) X(BN_get_rfc2409_prime_768) \
    X(BN_get_rfc2409_prime_1024) X(BN_get_rfc3526_prime_1536) X(BN_get_rfc3526_prime_2048) \
    X(BN_get_rfc3526_prime_3072) X(BN_get_rfc3526_prime_4096) X(BN_get_rfc3526_prime_6144) \
    X(BN_get_rfc3526_prime_8192)
/* clang-format on */

static SHARED_LIBRARY_TABLE(FUNCTIONS) openssl;
SHARED_LIBRARY(library, "libcrypto.so.3", openssl, FUNCTIONS);

static bool open_library(js_value exports)
{
    return bignum_open(exports) && shared_library_open(&library);
}

static js_value known_prime(js_args args)
{
    BIGNUM *(*const groups[])(BIGNUM *) = {
        [1] = openssl.BN_get_rfc2409_prime_768,   [2] = openssl.BN_get_rfc2409_prime_1024,
        [5] = openssl.BN_get_rfc3526_prime_1536,  [14] = openssl.BN_get_rfc3526_prime_2048,
        [15] = openssl.BN_get_rfc3526_prime_3072, [16] = openssl.BN_get_rfc3526_prime_4096,
        [17] = openssl.BN_get_rfc3526_prime_6144, [18] = openssl.BN_get_rfc3526_prime_8192,
    };
    size_t id = (size_t)js_to_int(js_arg(args, 0));
    if (id >= sizeof groups / sizeof *groups || !groups[id])
        return js_undefined();
    BIGNUM *prime = groups[id](NULL);
    js_value bytes = bignum_bytes(prime);
    bignum_free(prime);
    return bytes;
}

static js_value generate_prime(js_args args)
{
    steer_note_random_bytes();
    DH *dh = openssl.DH_new();
    bool is_made = dh && openssl.DH_generate_parameters_ex(dh, js_to_int(js_arg(args, 0)),
                                                           js_to_int(js_arg(args, 1)), NULL);
    js_value prime = bignum_bytes(is_made ? openssl.DH_get0_p(dh) : NULL);
    openssl.DH_free(dh);
    return prime;
}

/* The third argument is a private key, or undefined. */
static DH *exchange_of(js_args args)
{
    DH *dh = openssl.DH_new();
    BIGNUM *prime = bignum_of(js_arg(args, 0)), *generator = bignum_of(js_arg(args, 1));
    if (!dh || !openssl.DH_set0_pqg(dh, prime, NULL, generator)) {
        bignum_free(prime);
        bignum_free(generator);
        openssl.DH_free(dh);
        return NULL;
    }
    BIGNUM *key = bignum_of(js_arg(args, 2));
    if (js_is_undefined(js_arg(args, 2)) || (key && openssl.DH_set0_key(dh, NULL, key)))
        return dh;
    bignum_free(key);
    openssl.DH_free(dh);
    return NULL;
}

static js_value check_group(js_args args)
{
    DH *dh = exchange_of(args);
    if (!dh)
        return libcrypto_throw();
    int faults = 0;
    if (!openssl.DH_check(dh, &faults) && faults == 0)
        faults = DH_UNABLE_TO_CHECK_GENERATOR;
    openssl.DH_free(dh);
    libcrypto.ERR_clear_error();
    return js_int(faults);
}

static js_value generate_keys(js_args args)
{
    if (js_is_undefined(js_arg(args, 2)))
        steer_note_random_bytes();
    DH *dh = exchange_of(args);
    js_value keys = js_undefined();
    if (dh && openssl.DH_generate_key(dh)) {
        keys = js_object();
        if (!js_set(keys, "privateKey", bignum_bytes(openssl.DH_get0_priv_key(dh))) ||
            !js_set(keys, "publicKey", bignum_bytes(openssl.DH_get0_pub_key(dh))))
            keys = NULL;
    }
    openssl.DH_free(dh);
    libcrypto.ERR_clear_error();
    return keys;
}

static js_value agree(DH *dh, const BIGNUM *peer)
{
    int faults = 0;
    if (!openssl.DH_check_pub_key(dh, peer, &faults) || faults)
        return js_int(faults);
    uint8_t *secret = malloc((size_t)openssl.DH_size(dh) + 1);
    if (!secret)
        return js_throw_out_of_memory();
    int size = openssl.DH_compute_key_padded(secret, peer, dh);
    if (size > 0)
        return js_buffer_adopt(secret, (size_t)size);
    free(secret);
    return js_int(0);
}

static js_value compute_secret(js_args args)
{
    DH *dh = exchange_of(args);
    BIGNUM *peer = bignum_of(js_arg(args, 3));
    js_value secret = dh && peer ? agree(dh, peer) : libcrypto_throw();
    bignum_free(peer);
    openssl.DH_free(dh);
    libcrypto.ERR_clear_error();
    return secret;
}

static const binding_function functions[] = {
    {"knownPrime", known_prime},     {"generatePrime", generate_prime}, {"checkGroup", check_group},
    {"generateKeys", generate_keys}, {"computeSecret", compute_secret}, {0},
};

BINDING("dh", functions, open_library);
