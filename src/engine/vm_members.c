/*
 * The heap's counters and the date cache. The engine exports functions on both, but not where they
 * lie in its VM, so each is found on first use by watching a known operation, and then proved.
 * The public API has no way to change the time zone, and its heap figures take 62 ms for 45 MB.
 */
#include "internals.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Places are counted in words from the start of the VM; 0 until known. */
static _Thread_local struct {
    size_t heap, small_allocations, large_allocations, buffers, date_cache;
} place;

static uint64_t *vm_words(void)
{
    return (uint64_t *)engine.vm;
}

/* 0 if it is not there; nothing that is looked for comes first. */
static size_t find_word(const uint64_t *words, size_t count, uint64_t wanted)
{
    for (size_t i = 1; i < count; i++)
        if (words[i] == wanted)
            return i;
    return 0;
}

/* ---- The heap ---- */

enum { HEAP_SEARCH_WORDS = 128, RAM_SIZE_WORD = 2, COUNTER_WORDS = 32, HEAP_WORDS = 96 };
enum { SMALL_PROBE = 1021, LARGE_PROBE = 65537, PROBE_TRIES = 16 };

/* The size of all ArrayBuffers as the last collection ended, once one has been seen. */
static _Thread_local size_t buffers_at_collection;

static void note_collection(JSContextGroupRef vm, void *data)
{
    (void)vm;
    (void)data;
    buffers_at_collection = vm_words()[place.buffers];
}

static void report_cost(size_t size)
{
    JSReportExtraMemoryCost(engine.context, size);
}

/* It has no bytes behind it, and nothing can reach it. */
static void make_buffer(size_t size)
{
    static char unread;
    JSObjectMakeArrayBufferWithBytesNoCopy(engine.context, &unread, size, NULL, NULL, NULL);
}

static void watch_growth(const uint64_t *words, void (*allocate)(size_t), size_t size,
                         uint64_t growth[HEAP_WORDS])
{
    memcpy(growth, words, HEAP_WORDS * sizeof *growth);
    allocate(size);
    for (size_t i = 0; i < HEAP_WORDS; i++)
        growth[i] = words[i] - growth[i];
}

/* Makes allocations and sees which counters take them. A collection meanwhile spoils the try. */
static bool probe_heap(size_t heap)
{
    uint64_t *words = vm_words() + heap;
    uint64_t growth[HEAP_WORDS];
    size_t extra_size = jsc_heap_extra_size(words);
    size_t decoy_size = jsc_heap_extra_size(words - 1);
    watch_growth(words, report_cost, SMALL_PROBE, growth);
    size_t small = find_word(growth, COUNTER_WORDS, SMALL_PROBE);
    /* The extra size is a sum of three neighbours, so the true place is the first that sees it. */
    if (!small || jsc_heap_extra_size(words) != extra_size + SMALL_PROBE ||
        jsc_heap_extra_size(words - 1) != decoy_size)
        return false;

    /* A buffer costs a little more than its bytes. It grows a count of allocations, and its own. */
    watch_growth(words, make_buffer, LARGE_PROBE, growth);
    size_t cost = jsc_heap_extra_size(words) - extra_size - SMALL_PROBE;
    size_t buffers = find_word(growth + COUNTER_WORDS, HEAP_WORDS - COUNTER_WORDS, cost);
    if (cost < LARGE_PROBE || !buffers)
        return false;
    size_t large = find_word(growth, COUNTER_WORDS, cost);
    place.heap = heap;
    place.small_allocations = heap + small;
    place.large_allocations = large && large != small ? heap + large : 0;
    place.buffers = heap + COUNTER_WORDS + buffers;
    buffers_at_collection = 0;
    JSContextGroupAddHeapFinalizer(engine.vm, note_collection, NULL);
    return true;
}

static bool find_heap(void)
{
    /* The heap keeps the size of the machine's memory near its start. */
    size_t ram_size = find_word(vm_words(), HEAP_SEARCH_WORDS, wtf_ram_size());
    for (int i = 0; ram_size > RAM_SIZE_WORD && i < PROBE_TRIES; i++)
        if (probe_heap(ram_size - RAM_SIZE_WORD))
            return true;
    return false;
}

void *vm_members_heap(void)
{
    return place.heap || find_heap() ? vm_words() + place.heap : NULL;
}

bool js_measure_heap(js_heap_sizes *sizes)
{
    void *heap = vm_members_heap();
    if (!heap)
        return js_throw_error("Error", "this JavaScriptCore lays out its heap in an unknown way");
    const uint64_t *words = vm_words();
    size_t buffers = words[place.buffers];
    size_t allocated = words[place.small_allocations] +
                       (place.large_allocations ? words[place.large_allocations] : 0);
    /* New buffers are in the heap's size already. */
    size_t new_buffers = buffers > buffers_at_collection ? buffers - buffers_at_collection : 0;
    size_t capacity = jsc_heap_capacity(heap);
    sizes->used = jsc_heap_size(heap) + (allocated > new_buffers ? allocated - new_buffers : 0);
    sizes->capacity = capacity > sizes->used ? capacity : sizes->used;
    sizes->external = buffers;
    return true;
}

/* The engine reserves addresses for code once, and gives back the pages that it has done with. */
static bool measure_code(size_t *size)
{
    const uint8_t *start = jsc_code_start();
    size_t page_size = (size_t)getpagesize(), count = (jsc_code_end() - start) / page_size;
    *size = 0;
    if (count == 0)
        return true;
    unsigned char *pages = malloc(count);
    if (!pages)
        return js_throw_out_of_memory();
    bool is_measured = mincore((void *)start, count * page_size, pages) == 0;
    for (size_t i = 0; is_measured && i < count; i++)
        *size += (pages[i] & 1) * page_size;
    free(pages);
    return is_measured || js_throw_error("Error", "The size of compiled code cannot be measured");
}

bool js_detail_heap(js_heap_details *details)
{
    void *heap = vm_members_heap();
    if (!heap || unofficial_missing(FEATURE_HEAP_DETAILS) ||
        unofficial_missing(FEATURE_WASM_HALTING))
        return js_throw_error("Error", "This JavaScriptCore does not describe its heap");
    details->holds = jsc_protected_count(heap) * sizeof(js_value);
    return measure_code(&details->code);
}

/* ---- The date cache ---- */

enum { CACHE_SEARCH_WORDS = 4 * 1024, VM_SEARCH_WORDS = 32 * 1024 };

/* The cache keeps the last date parsed. A blank one shows how far in; the VM's then shows where. */
static bool find_date_cache(void)
{
    static const char sample[] = "7531-09-27T13:57:31.975Z";
    js_value text = internals_make_string(sample, sizeof sample - 1, false);
    uint64_t *blank = calloc(CACHE_SEARCH_WORDS, sizeof *blank);
    if (!blank)
        return js_throw_out_of_memory();
    /* A string's second word is the C++ string. */
    double time = jsc_parse_date(blank, engine.context, engine.vm, (const uint64_t *)text + 1);
    uint64_t bits;
    memcpy(&bits, &time, sizeof bits);
    size_t in_cache = find_word(blank, CACHE_SEARCH_WORDS, bits);
    free(blank);

    bool parsed = in_cache && JSObjectMakeDate(engine.context, 1, &text, NULL);
    size_t in_vm = parsed ? find_word(vm_words(), VM_SEARCH_WORDS, bits) : 0;
    if (in_vm <= in_cache)
        return js_throw_error("Error", "this JavaScriptCore keeps its time zone in an unknown way");
    place.date_cache = in_vm - in_cache;
    return true;
}

bool js_reload_time_zone(void)
{
    if (!unofficial_require(FEATURE_ZONE_CHANGES))
        return false;
    if (!place.date_cache && !find_date_cache())
        return false;
    if (!unofficial_missing(FEATURE_ZONE_NOTICE))
        wtf_time_zone_changed();
    jsc_reset_dates(vm_words() + place.date_cache);
    dates_forget_local_fields();
    return true;
}
