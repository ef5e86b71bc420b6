/* Message authentication codes of every kind that OpenSSL provides. */
#include "bindings/crypto/keys.h"
#include "runtime/binding.h"

#include <stdlib.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(EVP_MAC_do_all_provided) X(EVP_MAC_names_do_all) X(EVP_MAC_settable_ctx_params) \
    X(EVP_MAC_get0_name) X(EVP_MAC_CTX_get_mac_size)
/* clang-format on */

enum { CONTEXT_SIZE = 1024 };

static SHARED_LIBRARY_TABLE(FUNCTIONS) openssl;
SHARED_LIBRARY(library, "libcrypto.so.3", openssl, FUNCTIONS);

static bool open_library(js_value exports)
{
    return libcrypto_open(exports) && shared_library_open(&library);
}

static void free_context(void *context)
{
    libcrypto.EVP_MAC_CTX_free(context);
}

static const js_box_class context_class = {"Mac", free_context, CONTEXT_SIZE};

/* The list becomes NULL if this throws. */
static void append(const char *name, void *data)
{
    js_value *list = data;
    if (*list && !js_set_index(*list, js_length(*list), js_string(name)))
        *list = NULL;
}

static void append_names(EVP_MAC *mac, void *list)
{
    openssl.EVP_MAC_names_do_all(mac, append, list);
}

static js_value names(js_args args)
{
    (void)args;
    js_value list = js_array(NULL, 0);
    openssl.EVP_MAC_do_all_provided(NULL, append_names, (void *)&list);
    return list;
}

static js_value describe(EVP_MAC *mac)
{
    js_value found = js_object(), settings = js_array(NULL, 0);
    for (const OSSL_PARAM *each = openssl.EVP_MAC_settable_ctx_params(mac); each && each->key;
         each++)
        append(each->key, (void *)&settings);
    if (!js_set(found, "settings", settings) ||
        !js_set(found, "name", js_string(openssl.EVP_MAC_get0_name(mac))))
        return NULL;
    EVP_MAC_CTX *context = libcrypto.EVP_MAC_CTX_new(mac);
    js_value box = context ? js_box(&context_class, context) : libcrypto_throw();
    return js_set(found, "box", box) ? found : NULL;
}

static js_value create(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    EVP_MAC *mac = libcrypto.EVP_MAC_fetch(NULL, name, NULL);
    free(name);
    js_value found = mac ? describe(mac) : js_undefined();
    libcrypto.EVP_MAC_free(mac);
    libcrypto.ERR_clear_error();
    return found;
}

static js_value start(js_args args)
{
    EVP_MAC_CTX *context = js_unbox(js_arg(args, 0), &context_class);
    key_settings settings = {0};
    js_value result = NULL;
    if (key_settings_read(&settings, js_arg(args, 2))) {
        js_bytes key = js_bytes_of(js_arg(args, 1));
        const uint8_t *data = key.size ? key.data : (const uint8_t *)"";
        bool is_done = context && libcrypto.EVP_MAC_init(context, data, key.size, settings.list);
        result = is_done ? js_undefined() : libcrypto_throw();
    }
    key_settings_clear(&settings);
    return result;
}

static js_value update(js_args args)
{
    EVP_MAC_CTX *context = js_unbox(js_arg(args, 0), &context_class);
    js_bytes in = js_bytes_of(js_arg(args, 1));
    bool is_done = context && (in.size == 0 || libcrypto.EVP_MAC_update(context, in.data, in.size));
    return is_done ? js_undefined() : libcrypto_throw();
}

static js_value finish(js_args args)
{
    EVP_MAC_CTX *context = js_unbox(js_arg(args, 0), &context_class);
    size_t size = context ? openssl.EVP_MAC_CTX_get_mac_size(context) : 0;
    uint8_t *out = malloc(size + 1);
    if (!out)
        return js_throw_out_of_memory();
    if (context && (size == 0 || libcrypto.EVP_MAC_final(context, out, &size, size)))
        return js_buffer_adopt(out, size);
    free(out);
    return libcrypto_throw();
}

static const binding_function functions[] = {
    {"names", names},   {"create", create}, {"start", start},
    {"update", update}, {"finish", finish}, {0},
};

BINDING("mac", functions, open_library);
