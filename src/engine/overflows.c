#include "overflows.h"

#include "internals.h"

#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#define MESSAGE "Maximum call stack size exceeded"

/* So much of the stack holds the engine's way to here, and the innermost calls. */
enum { INNERMOST_WORDS = 512, CELL_WORDS = 4, CELL_ALIGNMENT = 16, ADDRESS_BITS = 48 };

/* Only compared, as it may have been collected. */
static _Thread_local js_value last_overflow;

/* The kernel reads it, and gives an error where a load would crash. */
static bool try_copy(void *to, const void *from, size_t size)
{
    struct iovec here = {to, size}, there = {(void *)from, size};
    return process_vm_readv(getpid(), &here, 1, &there, 1, 0) == (ssize_t)size;
}

/* `word` may be anything. */
static bool is_rejected_by_last(js_value word)
{
    uintptr_t address = (uintptr_t)word;
    _Alignas(CELL_ALIGNMENT) uint64_t cell[CELL_WORDS];
    js_promise_details promise;
    return address && address % CELL_ALIGNMENT == 0 && (uint64_t)address >> ADDRESS_BITS == 0 &&
           try_copy(cell, word, sizeof cell) && js_inspect_promise((js_value)cell, &promise) &&
           promise.state == JS_REJECTED && promise.result == last_overflow;
}

void overflows_note(js_value error, js_text message)
{
    if (message.wide || message.length < strlen(MESSAGE) ||
        memcmp(message.chars, MESSAGE, strlen(MESSAGE)) != 0)
        return;
    js_value words[INNERMOST_WORDS];
    if (last_overflow && try_copy((void *)words, __builtin_frame_address(0), sizeof words))
        for (size_t i = 0; i < INNERMOST_WORDS; i++)
            if (is_rejected_by_last(words[i]))
                internals_mark_handled(words[i]);
    last_overflow = error;
}
