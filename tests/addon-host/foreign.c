/* Needs SYMBOL, but only in a call that would be bound lazily. */
#include <node_api.h>

void SYMBOL(void);

NAPI_MODULE_INIT()
{
    (void)env;
    SYMBOL();
    return exports;
}
