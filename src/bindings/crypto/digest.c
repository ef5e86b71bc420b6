/* Hashes and HMACs. */
#include "bindings/crypto/libcrypto.h"
#include "bindings/encoding.h"
#include "runtime/binding.h"

#include <stdlib.h>
#include <string.h>

enum { SHORT_TEXT_SIZE = 1024, CONTEXT_SIZE = 512 };

static void free_digest(void *digest)
{
    libcrypto.EVP_MD_free(digest);
}

static void free_hash(void *hash)
{
    libcrypto.EVP_MD_CTX_free(hash);
}

static void free_hmac(void *hmac)
{
    libcrypto.EVP_MAC_CTX_free(hmac);
}

static const js_box_class digest_class = {"Digest", free_digest, 0};
static const js_box_class hash_class = {"Hash", free_hash, CONTEXT_SIZE};
static const js_box_class hmac_class = {"Hmac", free_hmac, (size_t)3 * CONTEXT_SIZE};

const EVP_MD *libcrypto_digest_of(js_value box)
{
    return js_unbox(box, &digest_class);
}

static js_value find(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    /* Only the old table knows every alias, and only a fetched digest starts quickly. */
    const EVP_MD *alias = libcrypto.EVP_get_digestbyname(name);
    EVP_MD *digest =
        libcrypto.EVP_MD_fetch(NULL, alias ? libcrypto.EVP_MD_get0_name(alias) : name, NULL);
    free(name);
    libcrypto.ERR_clear_error();
    if (!digest)
        return js_undefined();
    js_value found = js_object();
    bool is_extendable = libcrypto.EVP_MD_get_flags(digest) & EVP_MD_FLAG_XOF;
    bool is_made = js_set(found, "box", js_box(&digest_class, digest)) &&
                   js_set(found, "size", js_int(libcrypto.EVP_MD_get_size(digest))) &&
                   js_set(found, "isExtendable", js_boolean(is_extendable));
    return is_made ? found : NULL;
}

static js_value start_hash(js_args args)
{
    EVP_MD_CTX *hash = libcrypto.EVP_MD_CTX_new();
    const EVP_MD_CTX *original = js_unbox(js_arg(args, 1), &hash_class);
    const EVP_MD *digest = libcrypto_digest_of(js_arg(args, 0));
    if (hash && (original ? libcrypto.EVP_MD_CTX_copy_ex(hash, original)
                          : libcrypto.EVP_DigestInit_ex(hash, digest, NULL)))
        return js_box(&hash_class, hash);
    free_hash(hash);
    return libcrypto_throw();
}

static js_value restart_hash(js_args args)
{
    EVP_MD_CTX *hash = js_unbox(js_arg(args, 0), &hash_class);
    if (hash && libcrypto.EVP_DigestInit_ex(hash, NULL, NULL))
        return js_undefined();
    return libcrypto_throw();
}

static js_value start_hmac(js_args args)
{
    const EVP_MD *digest = libcrypto_digest_of(js_arg(args, 0));
    js_bytes key = js_bytes_of(js_arg(args, 1));
    EVP_MAC *kind = digest ? libcrypto.EVP_MAC_fetch(NULL, "HMAC", NULL) : NULL;
    if (!kind)
        return libcrypto_throw();
    EVP_MAC_CTX *hmac = libcrypto.EVP_MAC_CTX_new(kind);
    libcrypto.EVP_MAC_free(kind);
    const char *name = libcrypto.EVP_MD_get0_name(digest);
    OSSL_PARAM settings[] = {OSSL_PARAM_utf8_string("digest", (char *)name, strlen(name)),
                             OSSL_PARAM_END};
    /* To OpenSSL, NULL is no key rather than an empty one. */
    const uint8_t *secret = key.size ? key.data : (const uint8_t *)"";
    if (hmac && libcrypto.EVP_MAC_init(hmac, secret, key.size, settings))
        return js_box(&hmac_class, hmac);
    free_hmac(hmac);
    return libcrypto_throw();
}

static js_value absorb(js_value box, const uint8_t *data, size_t size)
{
    EVP_MD_CTX *hash = js_unbox(box, &hash_class);
    EVP_MAC_CTX *hmac = hash ? NULL : js_unbox(box, &hmac_class);
    bool is_done = hash ? libcrypto.EVP_DigestUpdate(hash, data, size)
                        : hmac && libcrypto.EVP_MAC_update(hmac, data, size);
    return is_done ? js_undefined() : libcrypto_throw();
}

static js_value update(js_args args)
{
    js_value box = js_arg(args, 0), data = js_arg(args, 1);
    if (!js_is_string(data)) {
        js_bytes bytes = js_bytes_of(data);
        return absorb(box, bytes.data, bytes.size);
    }
    js_text text = js_text_of(data);
    encoding_id encoding = encoding_from_js(js_arg(args, 2));
    uint8_t room[SHORT_TEXT_SIZE];
    /* No encoding spends more than three bytes on a unit. */
    if (text.length <= sizeof room / 3)
        return absorb(box, room, encoding_write(text, encoding, room, sizeof room));
    size_t size;
    uint8_t *bytes = encoding_to_bytes(text, encoding, &size);
    js_value result = bytes ? absorb(box, bytes, size) : NULL;
    free(bytes);
    return result;
}

static js_value finish(js_args args)
{
    js_value box = js_arg(args, 0), encoding = js_arg(args, 1);
    EVP_MD_CTX *hash = js_unbox(box, &hash_class);
    EVP_MAC_CTX *hmac = hash ? NULL : js_unbox(box, &hmac_class);
    uint8_t out[EVP_MAX_MD_SIZE];
    unsigned hash_size = 0;
    size_t hmac_size = 0;
    bool is_done = hash ? libcrypto.EVP_DigestFinal_ex(hash, out, &hash_size)
                        : hmac && libcrypto.EVP_MAC_final(hmac, out, &hmac_size, sizeof out);
    if (!is_done)
        return libcrypto_throw();
    /* An HMAC holds a key, so it goes at once. A hash may be restarted. */
    if (hmac) {
        js_empty_box(box);
        free_hmac(hmac);
    }
    size_t size = hash_size + hmac_size;
    return js_to_int(encoding) < 0 ? js_buffer_copy(out, size)
                                   : encoding_to_string(out, size, encoding_from_js(encoding));
}

static js_value squeeze(js_args args)
{
    EVP_MD_CTX *hash = js_unbox(js_arg(args, 0), &hash_class);
    js_bytes out = js_bytes_of(js_arg(args, 1));
    if (out.size == 0 || (hash && libcrypto.EVP_DigestFinalXOF(hash, out.data, out.size)))
        return js_undefined();
    return libcrypto_throw();
}

static js_value equal(js_args args)
{
    js_bytes left = js_bytes_of(js_arg(args, 0)), right = js_bytes_of(js_arg(args, 1));
    return js_boolean(left.size == right.size &&
                      libcrypto.CRYPTO_memcmp(left.data, right.data, left.size) == 0);
}

static void append_name(const OBJ_NAME *entry, void *context)
{
    js_value *list = context;
    if (*list && !js_set_index(*list, js_length(*list), js_string(entry->name)))
        *list = NULL;
}

static js_value names(js_args args)
{
    js_value list = js_array(NULL, 0);
    int type = js_is_true(js_arg(args, 0)) ? OBJ_NAME_TYPE_CIPHER_METH : OBJ_NAME_TYPE_MD_METH;
    libcrypto.OBJ_NAME_do_all_sorted(type, append_name, (void *)&list);
    return list;
}

static const binding_function functions[] = {
    {"find", find},
    {"startHash", start_hash},
    {"startHmac", start_hmac},
    {"update", update},
    {"finish", finish},
    {"squeeze", squeeze},
    {"restartHash", restart_hash},
    {"equal", equal},
    {"names", names},
    {0},
};

BINDING("digest", functions, libcrypto_open);
