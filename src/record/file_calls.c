#include "file_calls.h"

_Thread_local void (*file_call_listener)(const char *name, const source_resource *touched);
