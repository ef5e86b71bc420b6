/* Strings, to and from the three encodings. */
#include "engine/lent_strings.h"
#include "env.h"
#include "loans.h"

#include <string.h>
#include <unicode/ustring.h>

/* Also settles an automatic length. */
static napi_status check_text(napi_env env, js_text *text, const napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result && (text->chars || text->length == 0));
    if (text->length == NAPI_AUTO_LENGTH)
        text->length = text->wide ? (size_t)u_strlen(text->chars) : strlen(text->chars);
    REQUIRE_ARG(env, text->length <= INT32_MAX);
    return napi_ok;
}

static napi_status copy_text(napi_env env, js_text text, napi_value *result)
{
    REQUIRE_OK(check_text(env, &text, result));
    return env_give(env,
                    text.wide ? js_string_from_utf16(text.chars, text.length)
                              : js_string_from_latin1(text.chars, text.length),
                    result);
}

napi_status napi_create_string_latin1(napi_env env, const char *str, size_t length,
                                      napi_value *result)
{
    return copy_text(env, (js_text){str, length, false}, result);
}

napi_status napi_create_string_utf16(napi_env env, const char16_t *str, size_t length,
                                     napi_value *result)
{
    return copy_text(env, (js_text){str, length, true}, result);
}

napi_status napi_create_string_utf8(napi_env env, const char *str, size_t length,
                                    napi_value *result)
{
    js_text bytes = {str, length, false};
    REQUIRE_OK(check_text(env, &bytes, result));
    return env_give(env, js_string_from_utf8(str, bytes.length), result);
}

/* The engine makes a key of any string as it is first used for one. */

napi_status node_api_create_property_key_latin1(napi_env env, const char *str, size_t length,
                                                napi_value *result)
{
    return napi_create_string_latin1(env, str, length, result);
}

napi_status node_api_create_property_key_utf8(napi_env env, const char *str, size_t length,
                                              napi_value *result)
{
    return napi_create_string_utf8(env, str, length, result);
}

napi_status node_api_create_property_key_utf16(napi_env env, const char16_t *str, size_t length,
                                               napi_value *result)
{
    return napi_create_string_utf16(env, str, length, result);
}

static napi_status lend_text(napi_env env, js_text text, finalizer end, napi_value *result,
                             bool *copied)
{
    REQUIRE_OK(check_text(env, &text, result));
    bool can_lend = js_can_lend_text();
    if (copied)
        *copied = !can_lend;
    if (can_lend) {
        loan *lent = loan_begin(env, end, LOAN_OUTLIVES_ENV);
        return env_give(env, lent ? js_string_over(text, loan_return, lent) : NULL, result);
    }
    REQUIRE_OK(copy_text(env, text, result));
    if (end.finalize)
        end.finalize(env, end.data, end.hint);
    return env_status(env, napi_ok);
}

napi_status node_api_create_external_string_latin1(napi_env env, char *str, size_t length,
                                                   node_api_basic_finalize finalize_callback,
                                                   void *finalize_hint, napi_value *result,
                                                   bool *copied)
{
    return lend_text(env, (js_text){str, length, false},
                     (finalizer){finalize_callback, str, finalize_hint}, result, copied);
}

napi_status node_api_create_external_string_utf16(napi_env env, char16_t *str, size_t length,
                                                  node_api_basic_finalize finalize_callback,
                                                  void *finalize_hint, napi_value *result,
                                                  bool *copied)
{
    return lend_text(env, (js_text){str, length, true},
                     (finalizer){finalize_callback, str, finalize_hint}, result, copied);
}

/* ---- Reading: with no buffer, the size is asked; otherwise what fits is written, with a NUL ----
 */

static napi_status open_text(napi_env env, napi_value value, bool has_output, js_text *text)
{
    ENTER(env);
    REQUIRE_ARG(env, value);
    REQUIRE(env, js_is_string(from_napi(value)), napi_string_expected);
    REQUIRE_ARG(env, has_output);
    *text = js_text_of(from_napi(value));
    return env_status(env, napi_ok);
}

static void copy_units(js_text text, size_t count, void *out, bool is_out_wide)
{
    if (text.wide == is_out_wide)
        memcpy(out, text.chars, text.wide ? count * sizeof(uint16_t) : count);
    else if (text.wide)
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)out)[i] = (uint8_t)((const uint16_t *)text.chars)[i];
    else
        for (size_t i = 0; i < count; i++)
            ((uint16_t *)out)[i] = ((const uint8_t *)text.chars)[i];
}

static napi_status read_units(napi_env env, napi_value value, void *out, size_t capacity,
                              bool is_out_wide, size_t *result)
{
    js_text text;
    REQUIRE_OK(open_text(env, value, out || result, &text));
    size_t count = out ? 0 : text.length;
    if (out && capacity > 0) {
        size_t unit_size = is_out_wide ? sizeof(uint16_t) : 1;
        count = MIN(text.length, capacity - 1);
        copy_units(text, count, out, is_out_wide);
        memset((char *)out + count * unit_size, 0, unit_size);
    }
    if (result)
        *result = count;
    return napi_ok;
}

napi_status napi_get_value_string_latin1(napi_env env, napi_value value, char *buf, size_t bufsize,
                                         size_t *result)
{
    return read_units(env, value, buf, bufsize, false, result);
}

napi_status napi_get_value_string_utf16(napi_env env, napi_value value, char16_t *buf,
                                        size_t bufsize, size_t *result)
{
    return read_units(env, value, buf, bufsize, true, result);
}

napi_status napi_get_value_string_utf8(napi_env env, napi_value value, char *buf, size_t bufsize,
                                       size_t *result)
{
    js_text text;
    REQUIRE_OK(open_text(env, value, buf || result, &text));
    size_t size = buf ? 0 : js_text_utf8_size(text);
    if (buf && bufsize > 0) {
        size = js_text_write_utf8(text, buf, bufsize - 1, NULL);
        buf[size] = '\0';
    }
    if (result)
        *result = size;
    return napi_ok;
}
