/* What the doctor's natives are given by lib/. */
#ifndef RONDO_DOCTOR_ARGUMENTS_H
#define RONDO_DOCTOR_ARGUMENTS_H

#include "record/call_stack_source.h"
#include "runtime/binding.h"

/* NULL if it threw. */
static inline const char *interned_arg(js_args args, size_t index)
{
    g_autofree char *text = js_to_c_string(js_arg(args, index), NULL);
    return g_intern_string(text);
}

static inline const call_stack *place_arg(js_args args, size_t index)
{
    return call_stack_by_number(js_to_int(js_arg(args, index)));
}

#endif
