/* Work with asymmetric keys that can take long, and so may run on the pool. */
#include "bindings/crypto/keys.h"
#include "bindings/pool_call.h"
#include "record/steer.h"
#include "runtime/binding.h"

#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(EVP_PKEY_CTX_new_from_name) X(EVP_PKEY_CTX_new_from_pkey) X(EVP_PKEY_CTX_free) \
    X(EVP_PKEY_CTX_set_params) X(EVP_PKEY_up_ref) X(EVP_PKEY_get_size) X(EVP_PKEY_generate) \
    X(EVP_PKEY_keygen_init) X(EVP_PKEY_paramgen_init) X(EVP_PKEY_sign_init) X(EVP_PKEY_sign) \
    X(EVP_PKEY_verify_init) X(EVP_PKEY_verify) X(EVP_PKEY_encrypt_init) X(EVP_PKEY_encrypt) \
    X(EVP_PKEY_decrypt_init) X(EVP_PKEY_decrypt) X(EVP_PKEY_verify_recover_init) \
    X(EVP_PKEY_verify_recover) X(EVP_PKEY_derive_init) X(EVP_PKEY_derive_set_peer) \
    X(EVP_PKEY_derive) X(EVP_DigestSignInit_ex) X(EVP_DigestSign) X(EVP_DigestVerifyInit_ex) \
    X(EVP_DigestVerify) X(EVP_PKEY_is_a) X(OSSL_PARAM_locate_const)
/* clang-format on */

static SHARED_LIBRARY_TABLE(FUNCTIONS) openssl;
SHARED_LIBRARY(library, "libcrypto.so.3", openssl, FUNCTIONS);

/* Every native here takes these. ARG_EXTRA is a signature, a peer's key or a domain's settings. */
enum { ARG_DONE, ARG_KEY, ARG_SETTINGS, ARG_DATA, ARG_EXTRA, ARG_DIGEST };

typedef struct key_work key_work;

typedef struct {
    const char *name;
    bool (*run)(key_work *work);
    js_value (*result)(key_work *work);
} operation;

struct key_work {
    pool_call call;
    const operation *operation;
    EVP_PKEY *key, *peer;
    const EVP_MD *digest;
    key_settings settings, domain;
    js_bytes data, signature; /* copies: the program may change its own meanwhile */
    EVP_PKEY_CTX *context;
    EVP_MD_CTX *hash;
    EVP_PKEY *made;
    js_bytes out;
    size_t out_capacity;
    bool is_verified, has_failed;
    unsigned long error;
};

static bool apply(EVP_PKEY_CTX *context, const key_settings *settings)
{
    return !settings->list[0].key || openssl.EVP_PKEY_CTX_set_params(context, settings->list) > 0;
}

static bool begin(key_work *work, int (*init)(EVP_PKEY_CTX *context))
{
    work->context = openssl.EVP_PKEY_CTX_new_from_pkey(NULL, work->key, NULL);
    return work->context && init(work->context) > 0 && apply(work->context, &work->settings);
}

static bool begin_hashing(key_work *work, __typeof__(EVP_DigestSignInit_ex) *init)
{
    const char *digest = work->digest ? libcrypto.EVP_MD_get0_name(work->digest) : NULL;
    EVP_PKEY_CTX *context = NULL; /* the hash owns it */
    work->hash = libcrypto.EVP_MD_CTX_new();
    return work->hash && init(work->hash, &context, digest, NULL, NULL, work->key, NULL) > 0 &&
           apply(context, &work->settings);
}

/* No operation gives more than its key's size. */
static bool make_room(key_work *work)
{
    int size = openssl.EVP_PKEY_get_size(work->key);
    work->out.data = size > 0 ? malloc((size_t)size) : NULL;
    work->out.size = work->out_capacity = work->out.data ? (size_t)size : 0;
    return work->out.data != NULL;
}

static bool transform(key_work *work, int (*init)(EVP_PKEY_CTX *context),
                      __typeof__(EVP_PKEY_sign) *run)
{
    return begin(work, init) && make_room(work) &&
           run(work->context, work->out.data, &work->out.size, work->data.data, work->data.size) >
               0;
}

static bool run_encrypt(key_work *work)
{
    return transform(work, openssl.EVP_PKEY_encrypt_init, openssl.EVP_PKEY_encrypt);
}

static bool run_decrypt(key_work *work)
{
    return transform(work, openssl.EVP_PKEY_decrypt_init, openssl.EVP_PKEY_decrypt);
}

static bool run_recover(key_work *work)
{
    return transform(work, openssl.EVP_PKEY_verify_recover_init, openssl.EVP_PKEY_verify_recover);
}

static bool run_sign_digest(key_work *work)
{
    return transform(work, openssl.EVP_PKEY_sign_init, openssl.EVP_PKEY_sign);
}

static bool run_verify_digest(key_work *work)
{
    if (!begin(work, openssl.EVP_PKEY_verify_init))
        return false;
    work->is_verified =
        openssl.EVP_PKEY_verify(work->context, work->signature.data, work->signature.size,
                                work->data.data, work->data.size) == 1;
    return true;
}

static bool run_sign(key_work *work)
{
    return begin_hashing(work, openssl.EVP_DigestSignInit_ex) && make_room(work) &&
           openssl.EVP_DigestSign(work->hash, work->out.data, &work->out.size, work->data.data,
                                  work->data.size) > 0;
}

static bool run_verify(key_work *work)
{
    if (!begin_hashing(work, openssl.EVP_DigestVerifyInit_ex))
        return false;
    work->is_verified =
        openssl.EVP_DigestVerify(work->hash, work->signature.data, work->signature.size,
                                 work->data.data, work->data.size) == 1;
    return true;
}

static bool run_agree(key_work *work)
{
    return begin(work, openssl.EVP_PKEY_derive_init) &&
           openssl.EVP_PKEY_derive_set_peer(work->context, work->peer) > 0 && make_room(work) &&
           openssl.EVP_PKEY_derive(work->context, work->out.data, &work->out.size) > 0;
}

/* `data` names the type. A domain, such as DSA's primes, is given as `key`, or is made first. */
static bool run_generate(key_work *work)
{
    const char *type = (char *)work->data.data;
    if (work->domain.list[0].key) {
        EVP_PKEY_CTX *context = openssl.EVP_PKEY_CTX_new_from_name(NULL, type, NULL);
        bool is_made = context && openssl.EVP_PKEY_paramgen_init(context) > 0 &&
                       apply(context, &work->domain) &&
                       openssl.EVP_PKEY_generate(context, &work->key) > 0;
        openssl.EVP_PKEY_CTX_free(context);
        if (!is_made)
            return false;
    }
    work->context = work->key ? openssl.EVP_PKEY_CTX_new_from_pkey(NULL, work->key, NULL)
                              : openssl.EVP_PKEY_CTX_new_from_name(NULL, type, NULL);
    return work->context && openssl.EVP_PKEY_keygen_init(work->context) > 0 &&
           apply(work->context, &work->settings) &&
           openssl.EVP_PKEY_generate(work->context, &work->made) > 0;
}

static js_value give_bytes(key_work *work)
{
    return js_buffer_copy(work->out.data, work->out.size);
}

static js_value give_verdict(key_work *work)
{
    return js_boolean(work->is_verified);
}

static js_value give_key(key_work *work)
{
    return key_box(g_steal_pointer(&work->made));
}

static bool step(pool_call *call)
{
    key_work *work = (key_work *)call;
    work->has_failed = !work->operation->run(work);
    work->error = libcrypto_take_error();
    return false;
}

/* An asynchronous call's failure is its result. */
static js_value result(pool_call *call)
{
    key_work *work = (key_work *)call;
    js_value value =
        work->has_failed ? libcrypto_throw_code(work->error) : work->operation->result(work);
    return value || !pool_call_is_async(call) ? value : js_take_exception();
}

static void wipe(void *data, size_t size)
{
    if (data)
        explicit_bzero(data, size);
    free(data);
}

static void release(pool_call *call)
{
    key_work *work = (key_work *)call;
    openssl.EVP_PKEY_CTX_free(work->context);
    libcrypto.EVP_MD_CTX_free(work->hash);
    libcrypto.EVP_PKEY_free(work->key);
    libcrypto.EVP_PKEY_free(work->peer);
    libcrypto.EVP_PKEY_free(work->made);
    key_settings_clear(&work->settings);
    key_settings_clear(&work->domain);
    wipe(work->data.data, work->data.size);
    wipe(work->out.data, work->out_capacity);
    free(work->signature.data);
    free(work);
}

static EVP_PKEY *share(js_value box)
{
    EVP_PKEY *key = key_unbox(box);
    return key && openssl.EVP_PKEY_up_ref(key) ? key : NULL;
}

static bool take_copy(js_bytes *to, js_value bytes)
{
    to->data = (uint8_t *)js_to_c_string(bytes, &to->size);
    return to->data != NULL;
}

/* Whether the result differs from run to run, which no schedule can replay. */
static bool is_random(const key_work *work)
{
    bool (*run)(key_work *) = work->operation->run;
    if (run != run_sign && run != run_sign_digest)
        return run == run_generate || run == run_encrypt;
    return openssl.EVP_PKEY_is_a(work->key, "EC") || openssl.EVP_PKEY_is_a(work->key, "DSA") ||
           openssl.EVP_PKEY_is_a(work->key, "RSA-PSS") ||
           openssl.OSSL_PARAM_locate_const(work->settings.list, "saltlen");
}

static js_value start(js_args args, const operation *chosen)
{
    static const pool_call_kind kind = {step, result, release};
    key_work *work = calloc(1, sizeof *work);
    if (!work)
        return js_throw_out_of_memory();
    work->call =
        (pool_call){.kind = &kind, .name = chosen->name, .callback = js_arg(args, ARG_DONE)};
    work->operation = chosen;
    work->key = share(js_arg(args, ARG_KEY));
    work->peer = share(js_arg(args, ARG_EXTRA));
    work->digest = libcrypto_digest_of(js_arg(args, ARG_DIGEST));
    if (work->digest && pool_call_is_async(&work->call))
        work->call.kept = js_arg(args, ARG_DIGEST);
    if (key_settings_read(&work->settings, js_arg(args, ARG_SETTINGS)) &&
        take_copy(&work->data, js_arg(args, ARG_DATA)) &&
        (chosen->run == run_generate ? key_settings_read(&work->domain, js_arg(args, ARG_EXTRA))
                                     : take_copy(&work->signature, js_arg(args, ARG_EXTRA)))) {
        if (is_random(work))
            steer_note_random_bytes();
        return pool_call_run(&work->call);
    }
    release(&work->call);
    return NULL;
}

#define OPERATION(native, name, run, result)                                                       \
    static js_value native(js_args args)                                                           \
    {                                                                                              \
        static const operation chosen = {name, run, result};                                       \
        return start(args, &chosen);                                                               \
    }

OPERATION(generate, "crypto.generateKeyPair", run_generate, give_key)
OPERATION(sign, "crypto.sign", run_sign, give_bytes)
OPERATION(verify, "crypto.verify", run_verify, give_verdict)
OPERATION(sign_digest, "crypto.sign", run_sign_digest, give_bytes)
OPERATION(verify_digest, "crypto.verify", run_verify_digest, give_verdict)
OPERATION(encrypt_data, "crypto.publicEncrypt", run_encrypt, give_bytes)
OPERATION(decrypt_data, "crypto.privateDecrypt", run_decrypt, give_bytes)
OPERATION(recover, "crypto.publicDecrypt", run_recover, give_bytes)
OPERATION(agree, "crypto.diffieHellman", run_agree, give_bytes)

static bool extend(js_value exports)
{
    return libcrypto_open(exports) && shared_library_open(&library);
}

static const binding_function functions[] = {
    {"generate", generate},
    {"sign", sign},
    {"verify", verify},
    {"signDigest", sign_digest},
    {"verifyDigest", verify_digest},
    {"encrypt", encrypt_data},
    {"decrypt", decrypt_data},
    {"recover", recover},
    {"agree", agree},
    {0},
};

BINDING("key_work", functions, extend);
