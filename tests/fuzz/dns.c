/* Any reply gives records, is called damaged, or passes a failure on. */
#include "bindings/dns/answers.h"
#include "bindings/dns/ares_library.h"
#include "mock_engine.h"
#include "target.h"

ares_table cares;
SHARED_LIBRARY(library, "libcares.so.2", cares, ARES_FUNCTIONS);

static void read_reply(const uint8_t *bytes, size_t size)
{
    js_value records = mock_checked(dns_read_answers(bytes, size));
    /* Each has its type, its time to live and a field. */
    for (uint32_t i = 0; records && i < js_length(records); i++)
        g_assert_cmpuint(js_length(js_get_index(records, i)), >=, 3);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_assert_true(shared_library_open(&library));
    mock_fail_each_allocation(read_reply, bytes, size);
    return 0;
}
