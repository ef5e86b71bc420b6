/* BigInts. Those of several words cross as hexadecimal text, which takes linear time. */
#include "engine/reflection.h"
#include "env.h"
#include "operations.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { DIGITS_IN_WORD = 16, BITS_IN_DIGIT = 4, MAX_WORDS = (1 << 20) / 64 };

napi_status napi_create_bigint_int64(napi_env env, int64_t value, napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result);
    return env_give(env, js_bigint(value), result);
}

napi_status napi_create_bigint_uint64(napi_env env, uint64_t value, napi_value *result)
{
    ENTER(env);
    REQUIRE_ARG(env, result);
    return env_give(env, js_unsigned_bigint(value), result);
}

static js_value words_as_hex(const uint64_t *words, size_t count)
{
    size_t size = count * DIGITS_IN_WORD;
    char *digits = malloc(size + 1);
    if (!digits)
        return js_throw_out_of_memory();
    for (size_t i = 0; i < count; i++)
        snprintf(digits + i * DIGITS_IN_WORD, DIGITS_IN_WORD + 1, "%016" PRIx64,
                 words[count - 1 - i]);
    js_value text = js_string_from_latin1(digits, size);
    free(digits);
    return text;
}

napi_status napi_create_bigint_words(napi_env env, int sign_bit, size_t word_count,
                                     const uint64_t *words, napi_value *result)
{
    ENTER_JS(env);
    REQUIRE_ARG(env, words && result && word_count <= INT32_MAX);
    if (word_count > MAX_WORDS)
        return env_throw(env, napi_pending_exception, "RangeError", NULL,
                         "Maximum BigInt size exceeded");
    return env_give(
        env, OPERATE(bigintFromHex, js_boolean(sign_bit % 2), words_as_hex(words, word_count)),
        result);
}

static napi_status check_bigint(napi_env env, napi_value value, bool has_outputs)
{
    ENTER(env);
    REQUIRE_ARG(env, value && has_outputs);
    return env_status(env, js_is_bigint(from_napi(value)) ? napi_ok : napi_bigint_expected);
}

static napi_status compare(napi_env env, napi_value value, js_value remade, bool *is_same)
{
    if (remade)
        *is_same = js_is_strictly_equal(from_napi(value), remade);
    return env_give(env, remade, NULL);
}

napi_status napi_get_value_bigint_int64(napi_env env, napi_value value, int64_t *result,
                                        bool *lossless)
{
    REQUIRE_OK(check_bigint(env, value, result && lossless));
    *result = (int64_t)js_bigint_low_bits(from_napi(value));
    return compare(env, value, js_bigint(*result), lossless);
}

napi_status napi_get_value_bigint_uint64(napi_env env, napi_value value, uint64_t *result,
                                         bool *lossless)
{
    REQUIRE_OK(check_bigint(env, value, result && lossless));
    *result = js_bigint_low_bits(from_napi(value));
    return compare(env, value, js_unsigned_bigint(*result), lossless);
}

static char digit_at(js_text text, size_t index)
{
    return (char)(text.wide ? ((const uint16_t *)text.chars)[index]
                            : ((const uint8_t *)text.chars)[index]);
}

napi_status napi_get_value_bigint_words(napi_env env, napi_value value, int *sign_bit,
                                        size_t *word_count, uint64_t *words)
{
    REQUIRE_OK(check_bigint(env, value, word_count));
    REQUIRE_ARG(env, !sign_bit == !words);
    napi_value string;
    REQUIRE_OK(env_give(env, OPERATE(bigintToHex, from_napi(value)), &string));
    js_text hex = js_text_of(from_napi(string));
    bool is_negative = digit_at(hex, 0) == '-';
    size_t digit_count = digit_at(hex, 0) == '0' ? 0 : hex.length - is_negative;
    if (words) {
        *sign_bit = is_negative;
        for (size_t i = 0; i < digit_count && i / DIGITS_IN_WORD < *word_count; i++) {
            uint64_t digit = g_ascii_xdigit_value(digit_at(hex, hex.length - 1 - i));
            size_t place = i % DIGITS_IN_WORD;
            uint64_t *word = &words[i / DIGITS_IN_WORD];
            *word = place == 0 ? digit : *word | digit << place * BITS_IN_DIGIT;
        }
    }
    *word_count = (digit_count + DIGITS_IN_WORD - 1) / DIGITS_IN_WORD;
    return napi_ok;
}
