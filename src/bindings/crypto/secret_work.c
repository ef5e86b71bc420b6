/* A whole message through a cipher or an HMAC, as one request on the pool, for crypto.subtle. */
#include "bindings/crypto/libcrypto.h"
#include "bindings/pool_call.h"
#include "runtime/binding.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The inputs come first, in the order of `inputs`. An HMAC takes the first three. */
enum { ALGORITHM, KEY, DATA, IV, ASSOCIATED, RESTART_IV, INPUT_COUNT };
enum { ARG_DONE, ARG_INPUTS, ARG_TAG_SIZE = ARG_INPUTS + INPUT_COUNT, ARG_RESTART_AT };
enum { MAX_TAG_SIZE = 16, SLACK_SIZE = 2 * EVP_MAX_BLOCK_LENGTH + EVP_MAX_MD_SIZE };

typedef struct secret_work secret_work;

struct secret_work {
    pool_call call;
    bool (*method)(secret_work *work);
    js_bytes inputs[INPUT_COUNT]; /* copies: the program may change its own meanwhile */
    size_t tag_size;
    size_t restart_at; /* where in the data a counter wraps, if RESTART_IV is not empty */
    uint8_t *out;
    size_t out_size, out_capacity;
    bool has_failed;
    unsigned long error;
};

static bool run_hmac(secret_work *work)
{
    const js_bytes *in = work->inputs;
    OSSL_PARAM settings[] = {
        OSSL_PARAM_utf8_string("digest", in[ALGORITHM].data, in[ALGORITHM].size),
        OSSL_PARAM_END,
    };
    EVP_MAC *kind = libcrypto.EVP_MAC_fetch(NULL, "HMAC", NULL);
    EVP_MAC_CTX *context = kind ? libcrypto.EVP_MAC_CTX_new(kind) : NULL;
    bool is_done = context &&
                   libcrypto.EVP_MAC_init(context, in[KEY].data, in[KEY].size, settings) &&
                   libcrypto.EVP_MAC_update(context, in[DATA].data, in[DATA].size) &&
                   libcrypto.EVP_MAC_final(context, work->out, &work->out_size, work->out_capacity);
    libcrypto.EVP_MAC_CTX_free(context);
    libcrypto.EVP_MAC_free(kind);
    return is_done;
}

static bool control(EVP_CIPHER_CTX *context, int command, size_t size, void *data)
{
    return libcrypto.EVP_CIPHER_CTX_ctrl(context, command, (int)size, data) > 0;
}

static bool begin(secret_work *work, EVP_CIPHER_CTX *context, const EVP_CIPHER *cipher,
                  bool encrypts)
{
    const js_bytes *in = work->inputs;
    size_t iv_size = (size_t)libcrypto.EVP_CIPHER_get_iv_length(cipher);
    if (in[KEY].size != (size_t)libcrypto.EVP_CIPHER_get_key_length(cipher) ||
        (in[RESTART_IV].size && in[RESTART_IV].size != iv_size) ||
        !libcrypto.EVP_CipherInit_ex(context, cipher, NULL, NULL, NULL, encrypts))
        return false;
    if (in[IV].size != iv_size &&
        (!work->tag_size || !control(context, EVP_CTRL_AEAD_SET_IVLEN, in[IV].size, NULL)))
        return false;
    /* OCB mixes the tag's size into its nonce. */
    if (libcrypto.EVP_CIPHER_get_mode(cipher) == EVP_CIPH_OCB_MODE &&
        !control(context, EVP_CTRL_AEAD_SET_TAG, work->tag_size, NULL))
        return false;
    int ignored;
    return libcrypto.EVP_CipherInit_ex(context, NULL, NULL, in[KEY].data, in[IV].data, -1) &&
           (!in[ASSOCIATED].size ||
            libcrypto.EVP_CipherUpdate(context, NULL, &ignored, in[ASSOCIATED].data,
                                       (int)in[ASSOCIATED].size));
}

static bool feed(secret_work *work, EVP_CIPHER_CTX *context, size_t from, size_t to)
{
    const uint8_t *data = work->inputs[DATA].data;
    int size = 0;
    if (from < to && libcrypto.EVP_CipherUpdate(context, work->out + work->out_size, &size,
                                                data + from, (int)(to - from)) <= 0)
        return false;
    work->out_size += (size_t)size;
    return true;
}

static bool feed_all(secret_work *work, EVP_CIPHER_CTX *context, size_t size)
{
    js_bytes iv = work->inputs[RESTART_IV];
    if (!iv.size || work->restart_at >= size)
        return feed(work, context, 0, size);
    return feed(work, context, 0, work->restart_at) &&
           libcrypto.EVP_CipherInit_ex(context, NULL, NULL, NULL, iv.data, -1) &&
           feed(work, context, work->restart_at, size);
}

static bool finish(secret_work *work, EVP_CIPHER_CTX *context)
{
    int size = 0;
    if (libcrypto.EVP_CipherFinal_ex(context, work->out + work->out_size, &size) <= 0)
        return false;
    work->out_size += (size_t)size;
    return true;
}

/* The tag follows the text. */
static bool seal(secret_work *work, EVP_CIPHER_CTX *context)
{
    if (!feed_all(work, context, work->inputs[DATA].size) || !finish(work, context))
        return false;
    uint8_t *tag = work->out + work->out_size;
    work->out_size += work->tag_size;
    return !work->tag_size || control(context, EVP_CTRL_AEAD_GET_TAG, work->tag_size, tag);
}

static bool unseal(secret_work *work, EVP_CIPHER_CTX *context)
{
    js_bytes data = work->inputs[DATA];
    if (data.size < work->tag_size)
        return false;
    size_t size = data.size - work->tag_size;
    return (!work->tag_size ||
            control(context, EVP_CTRL_AEAD_SET_TAG, work->tag_size, (uint8_t *)data.data + size)) &&
           feed_all(work, context, size) && finish(work, context);
}

static bool run_cipher(secret_work *work, bool encrypts)
{
    for (size_t i = 0; i < INPUT_COUNT; i++)
        if (work->inputs[i].size > INT_MAX - SLACK_SIZE)
            return false;
    EVP_CIPHER *cipher =
        libcrypto.EVP_CIPHER_fetch(NULL, (char *)work->inputs[ALGORITHM].data, NULL);
    EVP_CIPHER_CTX *context = libcrypto.EVP_CIPHER_CTX_new();
    bool is_done = cipher && context && work->tag_size <= MAX_TAG_SIZE &&
                   begin(work, context, cipher, encrypts) &&
                   (encrypts ? seal(work, context) : unseal(work, context));
    libcrypto.EVP_CIPHER_CTX_free(context);
    libcrypto.EVP_CIPHER_free(cipher);
    return is_done;
}

static bool run_encrypt(secret_work *work)
{
    return run_cipher(work, true);
}

static bool run_decrypt(secret_work *work)
{
    return run_cipher(work, false);
}

static bool step(pool_call *call)
{
    secret_work *work = (secret_work *)call;
    work->out_capacity = SLACK_SIZE + (work->method == run_hmac ? 0 : work->inputs[DATA].size);
    work->out = malloc(work->out_capacity);
    work->has_failed = !work->out || !work->method(work);
    work->error = libcrypto_take_error();
    return false;
}

static js_value result(pool_call *call)
{
    secret_work *work = (secret_work *)call;
    js_value value = !work->out         ? js_throw_out_of_memory()
                     : work->has_failed ? libcrypto_throw_code(work->error)
                                        : js_buffer_copy(work->out, work->out_size);
    return value ? value : js_take_exception();
}

static void wipe(void *data, size_t size)
{
    if (data)
        explicit_bzero(data, size);
    free(data);
}

static void release(pool_call *call)
{
    secret_work *work = (secret_work *)call;
    for (size_t i = 0; i < INPUT_COUNT; i++)
        wipe(work->inputs[i].data, work->inputs[i].size);
    wipe(work->out, work->out_capacity);
    free(work);
}

static js_value start(js_args args, const char *name, bool (*method)(secret_work *work),
                      size_t input_count)
{
    static const pool_call_kind kind = {step, result, release};
    secret_work *work = calloc(1, sizeof *work);
    if (!work)
        return js_throw_out_of_memory();
    work->call = (pool_call){.kind = &kind, .name = name, .callback = js_arg(args, ARG_DONE)};
    work->method = method;
    work->tag_size = (uint32_t)js_to_int(js_arg(args, ARG_TAG_SIZE));
    work->restart_at = (uint32_t)js_to_int(js_arg(args, ARG_RESTART_AT));
    for (size_t i = 0; i < input_count; i++) {
        js_bytes *input = &work->inputs[i];
        input->data = (uint8_t *)js_to_c_string(js_arg(args, ARG_INPUTS + i), &input->size);
        if (!input->data) {
            release(&work->call);
            return NULL;
        }
    }
    return pool_call_run(&work->call);
}

static js_value hmac(js_args args)
{
    return start(args, "crypto.subtle.hmac", run_hmac, DATA + 1);
}

static js_value encrypt(js_args args)
{
    return start(args, "crypto.subtle.encrypt", run_encrypt, INPUT_COUNT);
}

static js_value decrypt(js_args args)
{
    return start(args, "crypto.subtle.decrypt", run_decrypt, INPUT_COUNT);
}

static const binding_function functions[] = {
    {"hmac", hmac},
    {"encrypt", encrypt},
    {"decrypt", decrypt},
    {0},
};

BINDING("secret_work", functions, libcrypto_open);
