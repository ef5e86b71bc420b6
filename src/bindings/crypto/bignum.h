/* OpenSSL's large integers, which cross to JavaScript as big-endian bytes. */
#ifndef RONDO_BIGNUM_H
#define RONDO_BIGNUM_H

#include "bindings/crypto/libcrypto.h"

/* Opens libcrypto too. Call it before anything else here. */
bool bignum_open(js_value exports);

BIGNUM *bignum_of(js_value bytes);           /* NULL for undefined, or with an error queued */
js_value bignum_bytes(const BIGNUM *number); /* throws OpenSSL's error for NULL */
void bignum_free(BIGNUM *number);            /* wipes it; accepts NULL */

#endif
