/* Every schedule with one departure, then with two, and so on, whatever they touch. */
#include "explore/frontier.h"

static void *open_frontier(const strategy_settings *settings)
{
    return frontier_new(settings, choices_of_run);
}

const strategy delay_bounded_strategy = FRONTIER_STRATEGY("delay-bounded", open_frontier);
