/* Loop delay and memory over the whole run, in a fixed room: the steps widen as the run goes on. */
#ifndef RONDO_DOCTOR_SERIES_H
#define RONDO_DOCTOR_SERIES_H

#include <stddef.h>
#include <stdint.h>

enum { SERIES_STEPS = 512 };

/* The highest value within a step, so that no peak is lost; 0 if none was measured. */
typedef struct {
    uint64_t delay_ns, memory_bytes;
} series_step;

typedef struct {
    uint64_t step_ns;
    size_t count;
    series_step steps[SERIES_STEPS];
} run_series;

/* Raises each step that the span touches. Times count from the run's start, and `step_ns` is set.
 */
void series_raise(run_series *self, uint64_t from_ns, uint64_t to_ns, series_step to);

#endif
