#include "series.h"

#include <glib.h>

static series_step higher(series_step a, series_step b)
{
    return (series_step){MAX(a.delay_ns, b.delay_ns), MAX(a.memory_bytes, b.memory_bytes)};
}

static void widen(run_series *self)
{
    for (size_t i = 0; i < SERIES_STEPS; i++)
        self->steps[i] = i < SERIES_STEPS / 2 ? higher(self->steps[2 * i], self->steps[2 * i + 1])
                                              : (series_step){0};
    self->count = (self->count + 1) / 2;
    self->step_ns *= 2;
}

void series_raise(run_series *self, uint64_t from_ns, uint64_t to_ns, series_step to)
{
    while (to_ns / self->step_ns >= SERIES_STEPS)
        widen(self);
    size_t last = to_ns / self->step_ns;
    for (size_t i = from_ns / self->step_ns; i <= last; i++)
        self->steps[i] = higher(self->steps[i], to);
    self->count = MAX(self->count, last + 1);
}
