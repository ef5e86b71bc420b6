/* Symmetric ciphers. */
#include "bindings/crypto/libcrypto.h"
#include "runtime/binding.h"

#include <limits.h>
#include <openssl/core_names.h>
#include <stdlib.h>
#include <string.h>

#define FUNCTIONS(X) X(EVP_CIPHER_CTX_set_params)

static SHARED_LIBRARY_TABLE(FUNCTIONS) openssl;
SHARED_LIBRARY(library, "libcrypto.so.3", openssl, FUNCTIONS);

static bool open_library(js_value exports)
{
    return libcrypto_open(exports) && shared_library_open(&library);
}

enum { CONTEXT_SIZE = 1024, MAX_TAG_SIZE = 16, MAX_INPUT_SIZE = INT_MAX - EVP_MAX_BLOCK_LENGTH };

static void free_algorithm(void *algorithm)
{
    libcrypto.EVP_CIPHER_free(algorithm);
}

static void free_context(void *context)
{
    libcrypto.EVP_CIPHER_CTX_free(context);
}

static const js_box_class algorithm_class = {"CipherAlgorithm", free_algorithm, 0};
static const js_box_class context_class = {"Cipher", free_context, CONTEXT_SIZE};

static js_value describe(EVP_CIPHER *algorithm)
{
    js_value found = js_object();
    int nid = libcrypto.EVP_CIPHER_get_nid(algorithm);
    bool has_tag = libcrypto.EVP_CIPHER_get_flags(algorithm) & EVP_CIPH_FLAG_AEAD_CIPHER;
    const char *name = nid ? libcrypto.OBJ_nid2sn(nid) : libcrypto.EVP_CIPHER_get0_name(algorithm);
    bool is_made =
        js_set(found, "box", js_box(&algorithm_class, algorithm)) &&
        js_set(found, "name", js_string(name)) && js_set(found, "nid", js_int(nid)) &&
        js_set(found, "mode", js_int(libcrypto.EVP_CIPHER_get_mode(algorithm))) &&
        js_set(found, "keyLength", js_int(libcrypto.EVP_CIPHER_get_key_length(algorithm))) &&
        js_set(found, "ivLength", js_int(libcrypto.EVP_CIPHER_get_iv_length(algorithm))) &&
        js_set(found, "blockSize", js_int(libcrypto.EVP_CIPHER_get_block_size(algorithm))) &&
        js_set(found, "hasTag", js_boolean(has_tag));
    return is_made ? found : NULL;
}

static js_value find(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    const EVP_CIPHER *alias = libcrypto.EVP_get_cipherbyname(name);
    EVP_CIPHER *algorithm = libcrypto.EVP_CIPHER_fetch(
        NULL, alias ? libcrypto.EVP_CIPHER_get0_name(alias) : name, NULL);
    free(name);
    libcrypto.ERR_clear_error();
    return algorithm ? describe(algorithm) : js_undefined();
}

static bool set_up(EVP_CIPHER_CTX *context, const EVP_CIPHER *algorithm, js_args args)
{
    js_bytes key = js_bytes_of(js_arg(args, 2)), iv = js_bytes_of(js_arg(args, 3));
    if (key.size != (size_t)libcrypto.EVP_CIPHER_get_key_length(algorithm) || iv.size > INT_MAX ||
        !libcrypto.EVP_CipherInit_ex(context, algorithm, NULL, NULL, NULL,
                                     js_is_true(js_arg(args, 1))))
        return false;
    /* CCM reports a length of 12, but reads 7 bytes unless it is told. */
    bool is_ccm = libcrypto.EVP_CIPHER_get_mode(algorithm) == EVP_CIPH_CCM_MODE;
    if ((is_ccm || iv.size != (size_t)libcrypto.EVP_CIPHER_get_iv_length(algorithm)) &&
        (!(libcrypto.EVP_CIPHER_get_flags(algorithm) & EVP_CIPH_FLAG_AEAD_CIPHER) ||
         libcrypto.EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, (int)iv.size, NULL) <= 0))
        return false;
    int tag_size = js_to_int(js_arg(args, 4));
    if (tag_size > 0 &&
        libcrypto.EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, tag_size, NULL) <= 0)
        return false;
    return libcrypto.EVP_CipherInit_ex(context, NULL, NULL, key.data, iv.size ? iv.data : NULL, -1);
}

static js_value start(js_args args)
{
    const EVP_CIPHER *algorithm = js_unbox(js_arg(args, 0), &algorithm_class);
    EVP_CIPHER_CTX *context = libcrypto.EVP_CIPHER_CTX_new();
    if (algorithm && context && set_up(context, algorithm, args))
        return js_box(&context_class, context);
    free_context(context);
    return libcrypto_throw();
}

static EVP_CIPHER_CTX *context_of(js_args args)
{
    return js_unbox(js_arg(args, 0), &context_class);
}

static js_value update(js_args args)
{
    EVP_CIPHER_CTX *context = context_of(args);
    js_bytes in = js_bytes_of(js_arg(args, 1));
    if (!context || in.size > MAX_INPUT_SIZE)
        return js_throw_error("RangeError", "data is too long");
    uint8_t *out = malloc(in.size + EVP_MAX_BLOCK_LENGTH);
    if (!out)
        return js_throw_out_of_memory();
    int size = 0;
    /* CCM authenticates an empty message too, but takes a null pointer for the end. */
    if (libcrypto.EVP_CipherUpdate(context, out, &size, in.size ? in.data : out, (int)in.size))
        return js_buffer_adopt(out, (size_t)size);
    free(out);
    return libcrypto_throw();
}

static js_value authenticate(js_args args)
{
    EVP_CIPHER_CTX *context = context_of(args);
    js_bytes in = js_bytes_of(js_arg(args, 1));
    int size;
    bool is_done =
        context && in.size <= MAX_INPUT_SIZE &&
        (in.size == 0 || libcrypto.EVP_CipherUpdate(context, NULL, &size, in.data, (int)in.size));
    libcrypto.ERR_clear_error();
    return js_boolean(is_done);
}

static js_value announce_size(js_args args)
{
    EVP_CIPHER_CTX *context = context_of(args);
    int size;
    bool is_done = context && libcrypto.EVP_CipherUpdate(context, NULL, &size, NULL,
                                                         js_to_int(js_arg(args, 1)));
    libcrypto.ERR_clear_error();
    return js_boolean(is_done);
}

static js_value set_stealing(js_args args)
{
    EVP_CIPHER_CTX *context = context_of(args);
    js_bytes variant = js_bytes_of(js_arg(args, 1));
    char name[sizeof "CS1"] = "";
    if (variant.size == sizeof name - 1)
        memcpy(name, variant.data, variant.size);
    const OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_string(OSSL_CIPHER_PARAM_CTS_MODE, name, sizeof name - 1), OSSL_PARAM_END};
    bool is_done = context && openssl.EVP_CIPHER_CTX_set_params(context, params);
    return is_done ? js_undefined() : libcrypto_throw();
}

static js_value finish(js_args args)
{
    EVP_CIPHER_CTX *context = context_of(args);
    uint8_t out[EVP_MAX_BLOCK_LENGTH];
    int size;
    if (context && libcrypto.EVP_CipherFinal_ex(context, out, &size))
        return js_buffer_copy(out, (size_t)size);
    return libcrypto_throw();
}

static js_value set_padding(js_args args)
{
    EVP_CIPHER_CTX *context = context_of(args);
    if (context && libcrypto.EVP_CIPHER_CTX_set_padding(context, js_is_true(js_arg(args, 1))))
        return js_undefined();
    return libcrypto_throw();
}

static js_value move_tag(js_args args, int direction)
{
    EVP_CIPHER_CTX *context = context_of(args);
    js_bytes tag = js_bytes_of(js_arg(args, 1));
    if (context && tag.size <= MAX_TAG_SIZE &&
        libcrypto.EVP_CIPHER_CTX_ctrl(context, direction, (int)tag.size, tag.data) > 0)
        return js_undefined();
    return libcrypto_throw();
}

static js_value read_tag(js_args args)
{
    return move_tag(args, EVP_CTRL_AEAD_GET_TAG);
}

static js_value expect_tag(js_args args)
{
    return move_tag(args, EVP_CTRL_AEAD_SET_TAG);
}

static const binding_function functions[] = {
    {"find", find},
    {"start", start},
    {"update", update},
    {"authenticate", authenticate},
    {"announceSize", announce_size},
    {"setStealing", set_stealing},
    {"finish", finish},
    {"setPadding", set_padding},
    {"readTag", read_tag},
    {"expectTag", expect_tag},
    {0},
};

BINDING("cipher", functions, open_library);
