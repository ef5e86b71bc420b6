/* The part of a run's log that says what it shares with other runs. It is read as the run goes on.
 */
#ifndef RONDO_RUN_EFFECTS_H
#define RONDO_RUN_EFFECTS_H

#include "record/effects.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    /* Set before the run begins. */
    char own_folder[PATH_MAX], work_folder[PATH_MAX];
    bool has_company;    /* it halts before its first shared effect */
    bool has_fixed_date; /* so even a runner's scratch files have the names of another run's */

    /* The first effect that another run could feel. `kind` is written last. */
    atomic_bool is_claimed;
    _Atomic effect_kind kind;
    char name[PATH_MAX], file[PATH_MAX];
    int port, line;

    atomic_bool own_ports[UINT16_MAX + 1];
    /* It rises while code is loaded and caches are filled, which is no hang. */
    atomic_uint progress;
} run_effects;

#endif
