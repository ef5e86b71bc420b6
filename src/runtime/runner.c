#include "runner.h"

#include "record/packages.h"
#include "record/runners.h"
#include "runtime.h"

#include <stdlib.h>

bool runtime_runs_runner(bool has_runner_above)
{
    if (runtime_is_worker())
        return has_runner_above;
    for (const runtime_flag *flag = runtime_get_options()->flags; flag->name; flag++)
        if (g_str_equal(flag->name, "test"))
            return true;
    const char *program = runtime_get_options()->args[0];
    g_autofree char *path = program ? realpath(program, NULL) : NULL;
    return path && (is_runners_file(path) || (has_runner_above && package_path_of(path)));
}
