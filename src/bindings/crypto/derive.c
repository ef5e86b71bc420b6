/* Work that turns bytes into bytes and can take long: key derivation, and hashing on the pool. */
#include "bindings/crypto/libcrypto.h"
#include "bindings/pool_call.h"
#include "runtime/binding.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The arguments that every native here begins with. */
enum { ARG_DONE, ARG_SIZE, ARG_DIGEST, ARG_SECRET, ARG_SALT, ARG_INFO, ARG_COSTS };
enum { COST_COUNT = 4 };

typedef struct {
    char *data;
    size_t size;
} copy;

typedef struct derivation derivation;

struct derivation {
    pool_call call;
    bool (*method)(derivation *work);
    const EVP_MD *digest;
    copy secret, salt, info; /* the program may change its own meanwhile */
    uint64_t costs[COST_COUNT];
    uint8_t *out;
    size_t size;
    bool has_failed;
    unsigned long error;
};

static bool run_pbkdf2(derivation *work)
{
    return work->digest && work->secret.size <= INT_MAX && work->salt.size <= INT_MAX &&
           libcrypto.PKCS5_PBKDF2_HMAC(
               work->secret.data, (int)work->secret.size, (uint8_t *)work->salt.data,
               (int)work->salt.size, (int)work->costs[0], work->digest, (int)work->size, work->out);
}

static bool run_scrypt(derivation *work)
{
    return libcrypto.EVP_PBE_scrypt(
        work->secret.data, work->secret.size, (uint8_t *)work->salt.data, work->salt.size,
        work->costs[0], work->costs[1], work->costs[2], work->costs[3], work->out, work->size);
}

static bool run_hkdf(derivation *work)
{
    EVP_KDF *kind = work->digest ? libcrypto.EVP_KDF_fetch(NULL, "HKDF", NULL) : NULL;
    if (!kind)
        return false;
    const char *name = libcrypto.EVP_MD_get0_name(work->digest);
    OSSL_PARAM settings[] = {
        OSSL_PARAM_utf8_string("digest", (char *)name, strlen(name)),
        OSSL_PARAM_octet_string("key", work->secret.data, work->secret.size),
        OSSL_PARAM_octet_string("salt", work->salt.data, work->salt.size),
        OSSL_PARAM_octet_string("info", work->info.data, work->info.size),
        OSSL_PARAM_END,
    };
    EVP_KDF_CTX *context = libcrypto.EVP_KDF_CTX_new(kind);
    bool is_done =
        context && libcrypto.EVP_KDF_derive(context, work->out, work->size, settings) > 0;
    libcrypto.EVP_KDF_CTX_free(context);
    libcrypto.EVP_KDF_free(kind);
    return is_done;
}

static bool run_extendable_hash(derivation *work)
{
    EVP_MD_CTX *context = libcrypto.EVP_MD_CTX_new();
    bool is_done = context && libcrypto.EVP_DigestInit_ex(context, work->digest, NULL) &&
                   libcrypto.EVP_DigestUpdate(context, work->secret.data, work->secret.size) &&
                   libcrypto.EVP_DigestFinalXOF(context, work->out, work->size);
    libcrypto.EVP_MD_CTX_free(context);
    return is_done;
}

static bool run_hash(derivation *work)
{
    if (work->digest && libcrypto.EVP_MD_get_flags(work->digest) & EVP_MD_FLAG_XOF)
        return run_extendable_hash(work);
    return work->digest && work->size == (size_t)libcrypto.EVP_MD_get_size(work->digest) &&
           libcrypto.EVP_Digest(work->secret.data, work->secret.size, work->out, NULL, work->digest,
                                NULL);
}

static bool step(pool_call *call)
{
    derivation *work = (derivation *)call;
    work->has_failed = work->size > 0 && !work->method(work);
    work->error = libcrypto_take_error();
    return false;
}

static js_value result(pool_call *call)
{
    derivation *work = (derivation *)call;
    if (!work->has_failed)
        return js_buffer_copy(work->out, work->size);
    libcrypto_throw_code(work->error);
    return js_take_exception();
}

static void wipe(void *data, size_t size)
{
    if (data)
        explicit_bzero(data, size);
    free(data);
}

static void release(pool_call *call)
{
    derivation *work = (derivation *)call;
    wipe(work->secret.data, work->secret.size);
    wipe(work->out, work->size);
    free(work->salt.data);
    free(work->info.data);
    free(work);
}

static bool take_copy(copy *to, js_value bytes)
{
    to->data = js_to_c_string(bytes, &to->size);
    return to->data != NULL;
}

static js_value derive(js_args args, const char *name, bool (*method)(derivation *work))
{
    static const pool_call_kind kind = {step, result, release};
    derivation *work = calloc(1, sizeof *work);
    if (!work)
        return js_throw_out_of_memory();
    work->call = (pool_call){.kind = &kind, .name = name, .callback = js_arg(args, ARG_DONE)};
    work->method = method;
    work->digest = libcrypto_digest_of(js_arg(args, ARG_DIGEST));
    if (work->digest && pool_call_is_async(&work->call))
        work->call.kept = js_arg(args, ARG_DIGEST);
    for (size_t i = 0; i < COST_COUNT; i++)
        work->costs[i] = (uint64_t)js_to_int64(js_arg(args, ARG_COSTS + i));
    work->size = (uint32_t)js_to_int(js_arg(args, ARG_SIZE));
    work->out = malloc(work->size + 1);
    if (!work->out) {
        js_throw_out_of_memory();
    } else if (take_copy(&work->secret, js_arg(args, ARG_SECRET)) &&
               take_copy(&work->salt, js_arg(args, ARG_SALT)) &&
               take_copy(&work->info, js_arg(args, ARG_INFO))) {
        if (method == run_pbkdf2 && pool_call_is_watched(&work->call))
            work->call.touches =
                (source_resource){.type = RESOURCE_ITERATIONS, .number = work->costs[0]};
        return pool_call_run(&work->call);
    }
    release(&work->call);
    return NULL;
}

static js_value pbkdf2(js_args args)
{
    return derive(args, "crypto.pbkdf2", run_pbkdf2);
}

static js_value scrypt(js_args args)
{
    return derive(args, "crypto.scrypt", run_scrypt);
}

static js_value hkdf(js_args args)
{
    return derive(args, "crypto.hkdf", run_hkdf);
}

static js_value hash(js_args args)
{
    return derive(args, "crypto.subtle.digest", run_hash);
}

static js_value check_scrypt(js_args args)
{
    derivation trial = {0}; /* with nowhere to write, OpenSSL only checks the costs */
    for (size_t i = 0; i < COST_COUNT; i++)
        trial.costs[i] = (uint64_t)js_to_int64(js_arg(args, i));
    return run_scrypt(&trial) ? js_undefined() : libcrypto_throw();
}

static const binding_function functions[] = {
    {"pbkdf2", pbkdf2},
    {"scrypt", scrypt},
    {"hkdf", hkdf},
    {"hash", hash},
    {"checkScrypt", check_scrypt},
    {0},
};

BINDING("derive", functions, libcrypto_open);
