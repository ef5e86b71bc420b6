/*
 * With `u` or `v`, the engine's compiled code looks for surrogates through the mask 0xdc00, where
 * 0xfc00 is right. So it takes U+F800 to U+FBFF for leads, and U+FC00 to U+FFFF for trails. The
 * mask is corrected in the code before that first runs, which adds nothing to a match.
 */
#include "regexp_program.h"

#ifdef __x86_64__

#include <string.h>

/* For two units at once. */
static const uint32_t wrong_mask = 0xdc00dc00, right_mask = 0xfc00fc00;

/* How the engine's LinkBuffer starts. */
typedef struct {
    void *memory;
    size_t size;
    void *unused[2];
    uint8_t *code;
} link_buffer;

enum { OPCODE_BYTES = 3 };

/*
 * An `and` of one of r8d to r15d, then a `test` or `cmp` of the same. That is longer than any
 * constant, so a pattern's own characters cannot pass for it.
 */
static bool is_used_as_mask(const uint8_t *constant)
{
    uint8_t reg = constant[-1] & 7;
    const uint8_t masks[] = {0x41, 0x81, 0xe0 + reg};
    const uint8_t tests[] = {0x45, 0x85, 0xc0 + 9 * reg}, compares[] = {0x41, 0x81, 0xf8 + reg};
    const uint8_t *next = constant + sizeof wrong_mask;
    return memcmp(constant - OPCODE_BYTES, masks, OPCODE_BYTES) == 0 &&
           (memcmp(next, tests, OPCODE_BYTES) == 0 || memcmp(next, compares, OPCODE_BYTES) == 0);
}

void regexp_mend_pair_masks(const void *buffer, const void *entry)
{
    const link_buffer *linked = buffer;
    /* With another layout nothing is written, and the self-check tells if that matters. */
    if (linked->code != entry || linked->size < (size_t)2 * OPCODE_BYTES)
        return;
    uint8_t *at = linked->code + OPCODE_BYTES, *end = linked->code + linked->size - OPCODE_BYTES;
    for (; (at = memmem(at, end - at, &wrong_mask, sizeof wrong_mask)); at++)
        if (is_used_as_mask(at))
            memcpy(at, &right_mask, sizeof right_mask);
}

#endif
