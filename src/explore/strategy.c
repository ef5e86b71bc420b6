#include "strategy.h"

static const strategy *const strategies[] = {&conflicts_strategy, &delay_bounded_strategy,
                                             &random_strategy};

const strategy *strategy_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(strategies); i++)
        if (!name || g_str_equal(name, strategies[i]->name))
            return strategies[i];
    g_error("there is no strategy named %s", name);
}
