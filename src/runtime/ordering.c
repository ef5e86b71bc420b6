#include "ordering.h"

#include <string.h>

static const ordering orderings[] = {
    {
        .name = "node",
        .boot_module = "internal/boot",
        .turn_order = RONDO_TIMERS_LAST,
        .timers = &node_timers,
        .drains_between_immediates = true,
        .throw_takes_next_batch = true,
        .collector_tasks = 3,
        .unhandled_rejections = "throw",
        .snapshots_rejections = true,
        .interval_survives_throw = true,
        .whole_file_is_one_request = true,
    },
    {
        .name = "node10",
        .boot_module = "internal/boot",
        .turn_order = RONDO_TIMERS_FIRST,
        .timers = &node10_timers,
        .unhandled_rejections = "warn-unless-heard",
    },
    {
        .name = "browser",
        .boot_module = "internal/browser/boot",
        .turn_order = RONDO_TIMERS_LAST,
        .timers = &node_timers,
        .page = &browser_rules,
        .drains_between_immediates = true,
        .unhandled_rejections = "warn",
    },
};

const ordering *ordering_chosen_by(const runtime_flag *flags)
{
    const char *name = orderings[0].name;
    for (; flags->name; flags++)
        if (strcmp(flags->name, "loop") == 0)
            name = flags->value;
    for (size_t i = 0; i < sizeof orderings / sizeof *orderings; i++)
        if (strcmp(orderings[i].name, name) == 0)
            return &orderings[i];
    return NULL;
}
