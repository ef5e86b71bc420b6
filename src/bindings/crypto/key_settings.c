#include "bindings/crypto/keys.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static void reverse(uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size / 2; i++) {
        uint8_t byte = bytes[i];
        bytes[i] = bytes[size - 1 - i];
        bytes[size - 1 - i] = byte;
    }
}

static bool read_value(OSSL_PARAM *setting, js_value value)
{
    int32_t number = js_to_int(value);
    const EVP_MD *digest = libcrypto_digest_of(value);
    setting->data_type = OSSL_PARAM_OCTET_STRING;
    if (js_is_number(value)) {
        setting->data_type = OSSL_PARAM_INTEGER;
        value = js_buffer_copy(&number, sizeof number);
    } else if (digest || js_is_string(value)) {
        setting->data_type = OSSL_PARAM_UTF8_STRING;
        value = digest ? js_string(libcrypto.EVP_MD_get0_name(digest)) : value;
    } else if (js_length(value) == 1) {
        setting->data_type = OSSL_PARAM_UNSIGNED_INTEGER;
        value = js_get_index(value, 0);
    }
    setting->data = value ? js_to_c_string(value, &setting->data_size) : NULL;
    setting->return_size = OSSL_PARAM_UNMODIFIED;
    if (!setting->data)
        return false;
    if (setting->data_type == OSSL_PARAM_UNSIGNED_INTEGER && G_BYTE_ORDER == G_LITTLE_ENDIAN)
        reverse(setting->data, setting->data_size);
    return true;
}

bool key_settings_read(key_settings *settings, js_value pairs)
{
    uint32_t count = js_length(pairs);
    if (count > KEY_SETTINGS_MAX)
        return js_throw_error("RangeError", "Too many settings for a key");
    for (uint32_t i = 0; i < count; i++) {
        js_value pair = js_get_index(pairs, i);
        js_value name = pair ? js_get_index(pair, 0) : NULL;
        js_value value = name ? js_get_index(pair, 1) : NULL;
        OSSL_PARAM *setting = &settings->list[i];
        setting->key = value ? js_to_c_string(name, NULL) : NULL;
        if (!setting->key || !read_value(setting, value))
            return false;
    }
    return true;
}

void key_settings_clear(key_settings *settings)
{
    for (OSSL_PARAM *setting = settings->list; setting->key; setting++) {
        if (setting->data)
            explicit_bzero(setting->data, setting->data_size);
        free(setting->data);
        free((char *)setting->key);
    }
    *settings = (key_settings){0};
}
