/* What the system's OpenSSL is, and how it is set up. */
#include "bindings/crypto/libcrypto.h"
#include "runtime/binding.h"

/* clang-format off */
#define FUNCTIONS(X) \
    X(OPENSSL_version_major) X(OPENSSL_version_minor) X(OPENSSL_version_patch) \
    X(EVP_default_properties_is_fips_enabled) X(EVP_default_properties_enable_fips)
/* clang-format on */

static SHARED_LIBRARY_TABLE(FUNCTIONS) openssl;
SHARED_LIBRARY(library, "libcrypto.so.3", openssl, FUNCTIONS);

static bool open_library(js_value exports)
{
    return libcrypto_open(exports) && shared_library_open(&library);
}

static js_value version(js_args args)
{
    (void)args;
    js_value parts[] = {js_number(openssl.OPENSSL_version_major()),
                        js_number(openssl.OPENSSL_version_minor()),
                        js_number(openssl.OPENSSL_version_patch())};
    return js_array(parts, 3);
}

static js_value is_fips(js_args args)
{
    (void)args;
    return js_boolean(openssl.EVP_default_properties_is_fips_enabled(NULL));
}

static js_value set_fips(js_args args)
{
    bool is_done = openssl.EVP_default_properties_enable_fips(NULL, js_is_true(js_arg(args, 0)));
    return is_done ? js_undefined() : libcrypto_throw();
}

static const binding_function functions[] = {
    {"version", version},
    {"isFips", is_fips},
    {"setFips", set_fips},
    {0},
};

BINDING("openssl", functions, open_library);
