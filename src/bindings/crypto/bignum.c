/* Large integers, and making and testing primes. */
#include "bindings/crypto/bignum.h"

#include "bindings/pool_call.h"
#include "record/steer.h"
#include "runtime/binding.h"

#include <limits.h>
#include <stdlib.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(BN_new) X(BN_clear_free) X(BN_bin2bn) X(BN_bn2bin) X(BN_num_bits) X(BN_check_prime) \
    X(BN_generate_prime_ex)
/* clang-format on */

static SHARED_LIBRARY_TABLE(FUNCTIONS) openssl;
SHARED_LIBRARY(library, "libcrypto.so.3", openssl, FUNCTIONS);

bool bignum_open(js_value exports)
{
    return libcrypto_open(exports) && shared_library_open(&library);
}

BIGNUM *bignum_of(js_value bytes)
{
    js_bytes in = js_bytes_of(bytes);
    if (js_is_undefined(bytes) || in.size > INT_MAX)
        return NULL;
    return openssl.BN_bin2bn(in.size ? in.data : (const uint8_t *)"", (int)in.size, NULL);
}

js_value bignum_bytes(const BIGNUM *number)
{
    if (!number)
        return libcrypto_throw();
    uint8_t *out = malloc((size_t)openssl.BN_num_bits(number) / CHAR_BIT + 1);
    if (!out)
        return js_throw_out_of_memory();
    return js_buffer_adopt(out, (size_t)openssl.BN_bn2bin(number, out));
}

void bignum_free(BIGNUM *number)
{
    openssl.BN_clear_free(number);
}

typedef struct {
    pool_call call;
    BIGNUM *number, *modulus, *remainder;
    int bits; /* 0 to test the number */
    bool is_safe;
    int verdict; /* negative if it failed */
    unsigned long error;
} prime_call;

static bool prime_step(pool_call *call)
{
    prime_call *prime = (prime_call *)call;
    if (prime->bits == 0)
        prime->verdict = openssl.BN_check_prime(prime->number, NULL, NULL);
    else if (!openssl.BN_generate_prime_ex(prime->number, prime->bits, prime->is_safe,
                                           prime->modulus, prime->remainder, NULL))
        prime->verdict = -1;
    prime->error = libcrypto_take_error();
    return false;
}

static js_value prime_result(pool_call *call)
{
    const prime_call *prime = (prime_call *)call;
    if (prime->verdict >= 0)
        return prime->bits ? bignum_bytes(prime->number) : js_boolean(prime->verdict);
    libcrypto_throw_code(prime->error);
    return js_take_exception();
}

static void prime_release(pool_call *call)
{
    prime_call *prime = (prime_call *)call;
    bignum_free(prime->number);
    bignum_free(prime->modulus);
    bignum_free(prime->remainder);
    free(prime);
}

static prime_call *new_call(const char *name, js_value callback)
{
    static const pool_call_kind kind = {prime_step, prime_result, prime_release};
    prime_call *prime = calloc(1, sizeof *prime);
    if (prime)
        prime->call = (pool_call){.kind = &kind, .name = name, .callback = callback};
    return prime;
}

static js_value run_if(bool is_ready, prime_call *prime)
{
    if (is_ready)
        return pool_call_run(&prime->call);
    prime_release(&prime->call);
    return libcrypto_throw();
}

static js_value generate(js_args args)
{
    steer_note_random_bytes();
    prime_call *prime = new_call("crypto.generatePrime", js_arg(args, 0));
    if (!prime)
        return js_throw_out_of_memory();
    prime->number = openssl.BN_new();
    prime->bits = js_to_int(js_arg(args, 1));
    prime->is_safe = js_is_true(js_arg(args, 2));
    prime->modulus = bignum_of(js_arg(args, 3));
    prime->remainder = bignum_of(js_arg(args, 4));
    return run_if(prime->number && (prime->modulus || js_is_undefined(js_arg(args, 3))) &&
                      (prime->remainder || js_is_undefined(js_arg(args, 4))),
                  prime);
}

static js_value check(js_args args)
{
    prime_call *prime = new_call("crypto.checkPrime", js_arg(args, 0));
    if (!prime)
        return js_throw_out_of_memory();
    prime->number = bignum_of(js_arg(args, 1));
    return run_if(prime->number, prime);
}

static const binding_function functions[] = {{"generate", generate}, {"check", check}, {0}};

BINDING("primes", functions, bignum_open);
