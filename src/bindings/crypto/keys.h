/* What the bindings of asymmetric keys share. */
#ifndef RONDO_KEYS_H
#define RONDO_KEYS_H

#include "bindings/crypto/libcrypto.h"

/* A key is never changed once it has a box, so any thread may use it. */
js_value key_box(EVP_PKEY *key);   /* takes ownership; throws OpenSSL's error for NULL */
EVP_PKEY *key_unbox(js_value box); /* NULL for any other value */

enum { KEY_SETTINGS_MAX = 10 };

/* OpenSSL's named parameters, in memory of their own. All zeros is an empty list. */
typedef struct {
    OSSL_PARAM list[KEY_SETTINGS_MAX + 1];
} key_settings;

/*
 * Reads [name, value] pairs. A value is a string, a number, bytes, a digest's box, or an array
 * that holds a big-endian integer's bytes. False if it threw; clear the settings either way.
 */
bool key_settings_read(key_settings *settings, js_value pairs);
void key_settings_clear(key_settings *settings);

#endif
