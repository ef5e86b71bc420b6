/* --openssl-legacy-provider: MD4, RC4 and the like, for the whole process. */
#include "bindings/crypto/libcrypto.h"
#include "runtime/binding.h"

#include <openssl/provider.h>

#define FUNCTIONS(X) X(OSSL_PROVIDER_try_load)

static SHARED_LIBRARY_TABLE(FUNCTIONS) openssl;
SHARED_LIBRARY(library, "libcrypto.so.3", openssl, FUNCTIONS);

static bool open_library(js_value exports)
{
    return libcrypto_open(exports) && shared_library_open(&library);
}

static js_value load(js_args args)
{
    (void)args;
    bool keeps_default = true;
    return openssl.OSSL_PROVIDER_try_load(NULL, "legacy", keeps_default) ? js_undefined()
                                                                         : libcrypto_throw();
}

static const binding_function functions[] = {
    {"load", load},
    {0},
};

BINDING("legacy_provider", functions, open_library);
