/* Diffie-Hellman on a curve, with keys as bare numbers and points. The curve comes first. */

/* Only the older interface gives the point of a bare private key in OpenSSL 3.0. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include "bindings/crypto/bignum.h"
#include "record/steer.h"
#include "runtime/binding.h"

#include <openssl/ec.h>
#include <stdlib.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(OBJ_sn2nid) X(EC_KEY_new_by_curve_name) X(EC_KEY_free) X(EC_KEY_generate_key) \
    X(EC_KEY_get0_group) X(EC_KEY_get0_private_key) X(EC_KEY_set_private_key) X(EC_POINT_new) \
    X(EC_POINT_free) X(EC_POINT_mul) X(EC_POINT_oct2point) X(EC_POINT_point2oct) \
    X(EC_GROUP_get0_order) X(ECDH_compute_key) X(BN_cmp) X(BN_is_zero)
/* clang-format on */

/* OpenSSL's largest field has 661 bits. */
enum { MAX_FIELD_SIZE = 83, MAX_POINT_SIZE = 2 * MAX_FIELD_SIZE + 1 };

static SHARED_LIBRARY_TABLE(FUNCTIONS) openssl;
SHARED_LIBRARY(library, "libcrypto.so.3", openssl, FUNCTIONS);

static bool open_library(js_value exports)
{
    return bignum_open(exports) && shared_library_open(&library);
}

static js_value find_curve(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    int nid = openssl.OBJ_sn2nid(name);
    free(name);
    EC_KEY *key = openssl.EC_KEY_new_by_curve_name(nid);
    js_value found = key ? js_int(nid) : js_undefined();
    openssl.EC_KEY_free(key);
    libcrypto.ERR_clear_error();
    return found;
}

typedef struct {
    EC_KEY *key;
    const EC_GROUP *group;
    EC_POINT *point;
} workspace;

/* Each piece of work gives undefined for a key that does not fit the curve. */
static js_value on_curve(js_args args, js_value (*work)(const workspace *space, js_args args))
{
    workspace space = {.key = openssl.EC_KEY_new_by_curve_name(js_to_int(js_arg(args, 0)))};
    if (space.key) {
        space.group = openssl.EC_KEY_get0_group(space.key);
        space.point = openssl.EC_POINT_new(space.group);
    }
    js_value result = space.point ? work(&space, args) : libcrypto_throw();
    openssl.EC_POINT_free(space.point);
    openssl.EC_KEY_free(space.key);
    libcrypto.ERR_clear_error();
    return result;
}

static bool read_private(const workspace *space, js_value bytes)
{
    BIGNUM *number = bignum_of(bytes);
    bool is_read = number && !openssl.BN_is_zero(number) &&
                   openssl.BN_cmp(number, openssl.EC_GROUP_get0_order(space->group)) < 0 &&
                   openssl.EC_KEY_set_private_key(space->key, number);
    bignum_free(number);
    return is_read;
}

static bool read_point(const workspace *space, js_value bytes)
{
    js_bytes in = js_bytes_of(bytes);
    return openssl.EC_POINT_oct2point(space->group, space->point, in.data, in.size, NULL);
}

static js_value point_bytes(const workspace *space, point_conversion_form_t form)
{
    uint8_t out[MAX_POINT_SIZE];
    size_t size =
        openssl.EC_POINT_point2oct(space->group, space->point, form, out, sizeof out, NULL);
    return size ? js_buffer_copy(out, size) : libcrypto_throw();
}

static js_value make_private(const workspace *space, js_args args)
{
    (void)args;
    steer_note_random_bytes();
    bool is_made = openssl.EC_KEY_generate_key(space->key);
    return bignum_bytes(is_made ? openssl.EC_KEY_get0_private_key(space->key) : NULL);
}

static js_value make_public(const workspace *space, js_args args)
{
    if (!read_private(space, js_arg(args, 1)))
        return js_undefined();
    const BIGNUM *number = openssl.EC_KEY_get0_private_key(space->key);
    return openssl.EC_POINT_mul(space->group, space->point, number, NULL, NULL, NULL)
               ? point_bytes(space, POINT_CONVERSION_UNCOMPRESSED)
               : libcrypto_throw();
}

static js_value reshape(const workspace *space, js_args args)
{
    point_conversion_form_t form = (point_conversion_form_t)js_to_int(js_arg(args, 2));
    return read_point(space, js_arg(args, 1)) ? point_bytes(space, form) : js_undefined();
}

static js_value agree(const workspace *space, js_args args)
{
    if (!read_private(space, js_arg(args, 1)) || !read_point(space, js_arg(args, 2)))
        return js_undefined();
    uint8_t secret[MAX_FIELD_SIZE];
    int size = openssl.ECDH_compute_key(secret, sizeof secret, space->point, space->key, NULL);
    return size > 0 ? js_buffer_copy(secret, (size_t)size) : js_undefined();
}

static js_value generate_private(js_args args)
{
    return on_curve(args, make_private);
}

static js_value public_of(js_args args)
{
    return on_curve(args, make_public);
}

static js_value convert(js_args args)
{
    return on_curve(args, reshape);
}

static js_value compute_secret(js_args args)
{
    return on_curve(args, agree);
}

static const binding_function functions[] = {
    {"findCurve", find_curve}, {"generatePrivate", generate_private}, {"publicOf", public_of},
    {"convert", convert},      {"computeSecret", compute_secret},     {0},
};

BINDING("ecdh", functions, open_library);
