#include "chance.h"

#include "tree.h"

/* Seeds that differ by a bit take a while to part. */
enum { WARM_UP_STEPS = 32 };

/* Marsaglia's xorshift on 128 bits. */
static _Thread_local struct series {
    uint32_t x, y, z, w;
} of_main_global, of_contexts;

static uint32_t step(struct series *series)
{
    uint32_t mixed = series->x ^ series->x << 11, last = series->w;
    *series = (struct series){series->y, series->z, last, last ^ last >> 19 ^ mixed ^ mixed >> 8};
    return series->w;
}

void chance_start(uint32_t seed, uint64_t scope_key)
{
    of_main_global = (struct series){seed, 0x6c078965 ^ (uint32_t)scope_key,
                                     0x2545f491 ^ (uint32_t)(scope_key >> 32), 0x1b873593};
    of_contexts = of_main_global;
    of_contexts.w = ~of_contexts.w;
    for (int i = 0; i < WARM_UP_STEPS; i++) {
        step(&of_main_global);
        step(&of_contexts);
    }
}

double chance_next(bool is_in_context)
{
    /* A schedule of version 1 was found with one series for all. */
    struct series *series = is_in_context && !tree_plan()->is_flat ? &of_contexts : &of_main_global;
    uint64_t high = step(series) >> 5, low = step(series) >> 6;
    return (double)(high << 26 | low) / (double)(UINT64_C(1) << 53);
}
