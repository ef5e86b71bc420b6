#include "bindings/tls/libssl.h"

libssl_table libssl;
SHARED_LIBRARY(library, "libssl.so.3", libssl, LIBSSL_FUNCTIONS);

bool libssl_open(js_value exports)
{
    return libx509_open(exports) && shared_library_open(&library);
}
