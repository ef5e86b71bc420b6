/* Changed bytes seldom leave JSON whole, so most mutations move whole lines and values. */
#include "target.h"

#include <stdbool.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t max_size);

typedef struct {
    size_t start, size;
} span;

static const char *const odd_values[] = {
    "0",
    "1",
    "-1",
    "0.5",
    "2147483648",
    "4294967295",
    "4294967296",
    "9007199254740992",
    "9223372036854775807",
    "-9223372036854775808",
    "1e308",
    "true",
    "false",
    "null",
    "[]",
    "{}",
    "[0,0,0]",
    "\"\"",
    "\"/\"",
    "\"(\"",
    "\"\\u0000\"",
    "\"\\r\\n\\t\"",
    "\"\\u001b[31m\"",
    "\"\\u001b]0;\\u0007\"",
    "\"\\u009b\"",
    "\"%s%n\"",
    "\"</script><!--\"",
    "\"\\ud83d\\ude00\"",
};

/* What lies around a random place, up to the nearest of `stops` on each side. */
static span some_span(GRand *random, const GString *text, const char *stops)
{
    size_t start = g_rand_int(random) % text->len, end = start;
    while (start > 0 && !strchr(stops, text->str[start - 1]))
        start--;
    while (end < text->len && !strchr(stops, text->str[end]))
        end++;
    return (span){start, end - start};
}

static void mutate(GRand *random, GString *text)
{
    static const char *const stops_of[] = {"\n", ",{}\n", ":,[]{}\n"}; /* line, member, value */
    const char *stops = stops_of[g_rand_int(random) % G_N_ELEMENTS(stops_of)];
    span from = some_span(random, text, stops), to = some_span(random, text, stops);
    g_autofree char *copy = g_strndup(text->str + from.start, from.size);
    bool is_value = stops[0] == ':';
    int choice = g_rand_int_range(random, 0, 3);
    if (choice == 0 && !is_value) {
        g_string_insert_c(text, (gssize)to.start, stops[0]);
    } else if (choice == 1 && !is_value) {
        copy[0] = '\0';
        g_string_erase(text, (gssize)to.start, (gssize)MIN(to.size + 1, text->len - to.start));
    } else {
        g_string_erase(text, (gssize)to.start, (gssize)to.size);
    }
    const char *odd = odd_values[g_rand_int(random) % G_N_ELEMENTS(odd_values)];
    g_string_insert(text, (gssize)to.start, is_value && choice > 0 ? odd : copy);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed)
{
    if (size == 0 || seed % 4 == 0)
        return LLVMFuzzerMutate(bytes, size, max_size);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)bytes, (gssize)size);
    mutate(random, text);
    size = MIN(text->len, max_size);
    memcpy(bytes, text->str, size);
    return size;
}
