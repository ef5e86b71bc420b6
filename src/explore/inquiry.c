#include "inquiry.h"

#include "failures.h"

run_result *inquiry_ask(inquiry *self, const schedule *plan)
{
    if (self->asked < self->answers->len)
        return self->answers->pdata[self->asked++];
    if (!self->is_waiting)
        self->wanted = *plan;
    self->is_waiting = true;
    return NULL;
}

bool inquiry_is_shown_by(const inquiry *self, const run_result *result)
{
    if (!result)
        return false;
    if (self->test)
        return result->status != 0 && test_has_failed(result, self->test);
    return shows_same(self->first, result) &&
           (result->status == 0 || fails_outside_tests(result, self->baseline));
}
