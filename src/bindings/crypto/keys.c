/* Asymmetric keys as numbers: making one from its parts, and asking it for them. */
#include "bindings/crypto/keys.h"

#include "runtime/binding.h"

#include <glib.h>
#include <openssl/ec.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(EVP_PKEY_CTX_new_from_name) X(EVP_PKEY_CTX_new_from_pkey) X(EVP_PKEY_CTX_free) \
    X(EVP_PKEY_fromdata_init) X(EVP_PKEY_fromdata) X(EVP_PKEY_check) X(EVP_PKEY_eq) \
    X(EVP_PKEY_get0_type_name) X(EVP_PKEY_get_bn_param) X(EVP_PKEY_get_utf8_string_param) \
    X(EVP_PKEY_get_octet_string_param) X(BN_bin2bn) X(BN_bn2bin) X(BN_num_bits) X(BN_clear_free) \
    X(EC_get_builtin_curves) X(EC_curve_nist2nid) X(OBJ_sn2nid) X(EC_GROUP_new_by_curve_name) \
    X(EC_GROUP_free) X(EC_POINT_new) X(EC_POINT_free) X(EC_POINT_mul) X(EC_POINT_oct2point) \
    X(EC_POINT_point2oct) X(OpenSSL_version_num)
/* clang-format on */

static SHARED_LIBRARY_TABLE(FUNCTIONS) openssl;
SHARED_LIBRARY(library, "libcrypto.so.3", openssl, FUNCTIONS);

/* The longest point, on sect571, has 145 bytes. */
enum { KEY_COST = 4096, PART_MAX = 256 };

static void free_key(void *key)
{
    libcrypto.EVP_PKEY_free(key);
}

static const js_box_class key_class = {"Key", free_key, KEY_COST};

js_value key_box(EVP_PKEY *key)
{
    if (!key)
        return libcrypto_throw();
    libcrypto.ERR_clear_error();
    return js_box(&key_class, key);
}

EVP_PKEY *key_unbox(js_value box)
{
    return js_unbox(box, &key_class);
}

/* For an answer that OpenSSL gives by failing. */
static js_value quietly(js_value answer)
{
    libcrypto.ERR_clear_error();
    return answer;
}

static js_value build(js_args args)
{
    key_settings parts = {0};
    char *type = js_to_c_string(js_arg(args, 0), NULL);
    js_value result = NULL;
    if (type && key_settings_read(&parts, js_arg(args, 1))) {
        EVP_PKEY *key = NULL;
        EVP_PKEY_CTX *context = openssl.EVP_PKEY_CTX_new_from_name(NULL, type, NULL);
        bool is_built = context && openssl.EVP_PKEY_fromdata_init(context) > 0 &&
                        openssl.EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, parts.list) > 0;
        openssl.EVP_PKEY_CTX_free(context);
        result = is_built ? key_box(key) : quietly(js_undefined());
    }
    key_settings_clear(&parts);
    free(type);
    return result;
}

static js_value is_sound_pair(js_args args)
{
    EVP_PKEY_CTX *context =
        openssl.EVP_PKEY_CTX_new_from_pkey(NULL, key_unbox(js_arg(args, 0)), NULL);
    bool is_sound = context && openssl.EVP_PKEY_check(context) == 1;
    openssl.EVP_PKEY_CTX_free(context);
    return quietly(js_boolean(is_sound));
}

static js_value equal(js_args args)
{
    int verdict = openssl.EVP_PKEY_eq(key_unbox(js_arg(args, 0)), key_unbox(js_arg(args, 1)));
    return quietly(js_boolean(verdict == 1));
}

static js_value type_of(js_args args)
{
    const char *name = openssl.EVP_PKEY_get0_type_name(key_unbox(js_arg(args, 0)));
    return js_string(name ? name : "");
}

static js_value bits_of(js_args args)
{
    return quietly(js_int(libcrypto.EVP_PKEY_get_bits(key_unbox(js_arg(args, 0)))));
}

static js_value read_integer(const EVP_PKEY *key, const char *name)
{
    BIGNUM *number = NULL;
    if (!openssl.EVP_PKEY_get_bn_param(key, name, &number))
        return js_undefined();
    uint8_t *bytes = malloc((size_t)openssl.BN_num_bits(number) / 8 + 1);
    js_value result = bytes ? js_buffer_adopt(bytes, (size_t)openssl.BN_bn2bin(number, bytes))
                            : js_throw_out_of_memory();
    openssl.BN_clear_free(number);
    return result;
}

static js_value read_text(const EVP_PKEY *key, const char *name)
{
    char text[PART_MAX];
    bool is_found = openssl.EVP_PKEY_get_utf8_string_param(key, name, text, sizeof text, NULL);
    return is_found ? js_string(text) : js_undefined();
}

static js_value read_bytes(const EVP_PKEY *key, const char *name)
{
    uint8_t bytes[PART_MAX];
    size_t size = 0;
    bool is_found = openssl.EVP_PKEY_get_octet_string_param(key, name, bytes, sizeof bytes, &size);
    js_value result = is_found ? js_buffer_copy(bytes, size) : js_undefined();
    explicit_bzero(bytes, sizeof bytes);
    return result;
}

static js_value part_of(js_args args, js_value (*read)(const EVP_PKEY *key, const char *name))
{
    char *name = js_to_c_string(js_arg(args, 1), NULL);
    js_value part = name ? read(key_unbox(js_arg(args, 0)), name) : NULL;
    free(name);
    return quietly(part);
}

static js_value integer_of(js_args args)
{
    return part_of(args, read_integer);
}

static js_value text_of(js_args args)
{
    return part_of(args, read_text);
}

static js_value bytes_of(js_args args)
{
    return part_of(args, read_bytes);
}

static js_value curves(js_args args)
{
    (void)args;
    size_t count = openssl.EC_get_builtin_curves(NULL, 0);
    EC_builtin_curve *list = calloc(count, sizeof *list);
    if (!list)
        return js_throw_out_of_memory();
    openssl.EC_get_builtin_curves(list, count);
    js_value names = js_array(NULL, 0);
    for (uint32_t i = 0; names && i < count; i++) {
        if (!js_set_index(names, i, js_string(libcrypto.OBJ_nid2sn(list[i].nid))))
            names = NULL;
    }
    free(list);
    return names;
}

static js_value find_curve(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    int id = openssl.EC_curve_nist2nid(name);
    if (id == NID_undef)
        id = openssl.OBJ_sn2nid(name);
    free(name);
    if (id == NID_undef)
        return quietly(js_undefined());
    js_value curve = js_object();
    bool is_made = js_set(curve, "id", js_int(id)) &&
                   js_set(curve, "name", js_string(libcrypto.OBJ_nid2sn(id)));
    return is_made ? curve : NULL;
}

typedef bool point_maker(const EC_GROUP *curve, EC_POINT *point, js_bytes input);

static bool multiply(const EC_GROUP *curve, EC_POINT *point, js_bytes input)
{
    BIGNUM *scalar = openssl.BN_bin2bn(input.data, (int)input.size, NULL);
    bool is_made = scalar && openssl.EC_POINT_mul(curve, point, scalar, NULL, NULL, NULL);
    openssl.BN_clear_free(scalar);
    return is_made;
}

static bool decode(const EC_GROUP *curve, EC_POINT *point, js_bytes input)
{
    return openssl.EC_POINT_oct2point(curve, point, input.data, input.size, NULL);
}

static js_value write_point(js_args args, point_maker *make, point_conversion_form_t form)
{
    js_bytes input = js_bytes_of(js_arg(args, 1));
    EC_GROUP *curve = openssl.EC_GROUP_new_by_curve_name(js_to_int(js_arg(args, 0)));
    EC_POINT *point = curve ? openssl.EC_POINT_new(curve) : NULL;
    uint8_t bytes[PART_MAX];
    size_t size = 0;
    if (point && input.size <= PART_MAX && make(curve, point, input))
        size = openssl.EC_POINT_point2oct(curve, point, form, bytes, sizeof bytes, NULL);
    openssl.EC_POINT_free(point);
    openssl.EC_GROUP_free(curve);
    /* One byte is the point at infinity, which is no key. */
    return quietly(size > 1 ? js_buffer_copy(bytes, size) : js_undefined());
}

static js_value public_point(js_args args)
{
    return write_point(args, multiply, POINT_CONVERSION_UNCOMPRESSED);
}

static js_value convert_point(js_args args)
{
    bool compresses = js_is_true(js_arg(args, 2));
    return write_point(args, decode,
                       compresses ? POINT_CONVERSION_COMPRESSED : POINT_CONVERSION_UNCOMPRESSED);
}

static bool extend(js_value exports)
{
    return libcrypto_open(exports) && shared_library_open(&library) &&
           js_set(exports, "version", js_number((double)openssl.OpenSSL_version_num()));
}

static const binding_function functions[] = {
    {"build", build},
    {"isSoundPair", is_sound_pair},
    {"equal", equal},
    {"typeOf", type_of},
    {"bitsOf", bits_of},
    {"integerOf", integer_of},
    {"textOf", text_of},
    {"bytesOf", bytes_of},
    {"curves", curves},
    {"findCurve", find_curve},
    {"publicPoint", public_point},
    {"convertPoint", convert_point},
    {0},
};

BINDING("keys", functions, extend);
