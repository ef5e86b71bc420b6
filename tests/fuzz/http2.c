/*
 * A session takes any bytes from its peer, stays within its memory, and passes each failure on. The
 * first byte says whether it is a server (the lowest bit), and the size of each read.
 */
#include "bindings/http2/session.h"
#include "mock_engine.h"
#include "target.h"

#include <string.h>

/* In the order of LIMITS in lib/internal/http2/limits.js. */
static const double limits[] = {4096, 200, 65536, 100, 32, 1000, 33, 128, 1, 1000, 100, 0, 1};

extern const binding *const http2_binding __asm__("__start_rondo_bindings");

static js_value call(const char *name, js_args args)
{
    const binding_function *function = http2_binding->functions;
    while (strcmp(function->name, name) != 0)
        function++;
    return mock_checked(function->native(args));
}

#define CALL(name, ...) call(name, JS_ARGS(__VA_ARGS__))
#define TEXT(text) mock_bytes(text, sizeof(text) - 1)
#define FIELD(name, value) TEXT(name), TEXT(value), js_boolean(false)

static void send_body(js_value session, js_value id)
{
    CALL("write", session, id, TEXT("body"));
    CALL("end", session, id);
}

static void answer(js_value session, js_value event, js_value input, bool is_server)
{
    int kind = js_to_int(js_get_index(event, 0));
    js_value id = js_get_index(event, 1);
    if (kind == H2_DATA) {
        js_value at = js_get_index(event, 2), size = js_get_index(event, 3);
        g_assert_cmpuint(js_to_int64(at) + js_to_int64(size), <=, js_bytes_of(input).size);
        CALL("consume", session, id, size);
    } else if (kind == H2_HEADERS && is_server) {
        CALL("respond", session, id, mock_list(JS_ARGS(FIELD(":status", "200"))), js_boolean(true));
        send_body(session, id);
    }
}

/* False if it threw. */
static bool receive(js_value session, js_value input, bool is_server)
{
    for (js_value at = js_int(0); (size_t)js_to_int(at) < js_bytes_of(input).size;) {
        js_value events = mock_list(JS_NO_ARGS);
        if (!(at = CALL("receive", session, events, input, at)))
            return false;
        for (uint32_t i = 0; i < js_length(events); i++)
            answer(session, js_get_index(events, i), input, is_server);
    }
    const h2_session *state = h2_session_of(session);
    g_assert_cmpuint(state->memory, <, 2 * state->max_memory);
    return CALL("send", session, mock_list(JS_NO_ARGS));
}

static void converse(const uint8_t *bytes, size_t size)
{
    bool is_server = bytes[0] & 1;
    js_value session = CALL("create", js_boolean(is_server), mock_bytes(limits, sizeof limits));
    if (!session)
        return;
    CALL("settings", session, TEXT(""));
    js_value request = mock_list(JS_ARGS(FIELD(":method", "POST"), FIELD(":scheme", "http"),
                                         FIELD(":authority", "a"), FIELD(":path", "/")));
    for (int i = 0; i < 2 && !is_server; i++)
        send_body(session, CALL("request", session, request, js_boolean(true)));
    bool goes_on = receive(session, is_server ? TEXT(NGHTTP2_CLIENT_MAGIC) : TEXT(""), is_server);
    for (size_t at = 1, step = bytes[0] + 1; goes_on && at < size; at += step)
        goes_on = receive(session, mock_bytes(bytes + at, MIN(step, size - at)), is_server);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_assert_true(http2_binding->extend(NULL));
    if (size > 0)
        mock_fail_each_allocation(converse, bytes, size);
    return 0;
}
