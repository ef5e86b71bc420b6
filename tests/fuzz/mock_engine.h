/* The engine's values in plain memory, so that a binding runs without it and can be made to fail.
 */
#ifndef RONDO_TEST_FUZZ_MOCK_ENGINE_H
#define RONDO_TEST_FUZZ_MOCK_ENGINE_H

#include "engine/engine.h"

/* Calls `scene` with its Nth allocation of a value failing, for every N, and then with none. */
void mock_fail_each_allocation(void (*scene)(const uint8_t *bytes, size_t size),
                               const uint8_t *bytes, size_t size);
/* Takes a result, which must be NULL exactly if something was thrown. */
js_value mock_checked(js_value result);
/* For the scene's own arguments: it never fails. */
js_value mock_bytes(const void *data, size_t size);
js_value mock_list(js_args items);

#endif
