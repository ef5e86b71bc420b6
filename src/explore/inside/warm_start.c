#include "warm_start.h"

#include "runtime/binding.h"
#include "runtime/embedded.h"
#include "steered.h"

#include <sys/mman.h>

enum { MAX_MODULES = 1024 };

/* Shared with the runs. NULL if there was no memory for it. */
static struct {
    size_t count, indices[MAX_MODULES];
} * learnt;

void warm_start_open(void)
{
    void *memory =
        mmap(NULL, sizeof *learnt, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    learnt = memory == MAP_FAILED ? NULL : memory;
}

static void note_module(size_t index)
{
    if (learnt->count < MAX_MODULES)
        learnt->indices[learnt->count++] = index;
}

void warm_start_learn(void)
{
    if (learnt && learnt->count == 0)
        embedded_listener = note_module;
}

static bool load_modules(void)
{
    js_value ids = js_array(NULL, 0);
    for (size_t i = 0; i < learnt->count; i++)
        if (!js_set_index(ids, i, js_string(embedded_id(learnt->indices[i]))))
            return false;
    return js_call(js_get(binding_require("internal/warm_start"), "load"), JS_ARGS(ids));
}

bool warm_start_prepare(const runtime_options *options, const schedule *plan)
{
    if (!learnt)
        return false;
    steered_prepare(plan);
    return runtime_start_for_forks(options) && load_modules() && js_prepare_forks();
}
