/* A session's life, its streams and its state. */
#include "bindings/http2/session.h"

#include <malloc.h>
#include <math.h>
#include <stdlib.h>

enum { SESSION_SIZE = 32 * 1024 };

libnghttp2_table libnghttp2;
SHARED_LIBRARY(library, "libnghttp2.so.14", libnghttp2, NGHTTP2_FUNCTIONS);

/* ---- What nghttp2 allocates counts towards the session's limit ---- */

static void *counted(h2_session *session, void *block)
{
    session->memory += malloc_usable_size(block);
    return block;
}

static void *counted_malloc(size_t size, void *session)
{
    return counted(session, malloc(size));
}

static void *counted_calloc(size_t count, size_t size, void *session)
{
    return counted(session, calloc(count, size));
}

static void counted_free(void *block, void *session)
{
    ((h2_session *)session)->memory -= malloc_usable_size(block);
    free(block);
}

static void *counted_realloc(void *block, size_t size, void *session)
{
    size_t old_size = malloc_usable_size(block);
    void *moved = realloc(block, MAX(size, 1));
    if (moved)
        ((h2_session *)session)->memory -= old_size;
    return counted(session, moved);
}

/* ---- Events ---- */

void h2_collect_events(h2_session *session, js_value events)
{
    session->events = events;
    session->event_count = js_length(events);
    session->has_thrown = false;
}

int h2_report_items(h2_session *session, js_args items)
{
    for (size_t i = 0; i < items.count; i++)
        session->has_thrown |= !items.values[i];
    session->has_thrown =
        session->has_thrown ||
        !js_set_index(session->events, session->event_count++, js_array(items.values, items.count));
    return session->has_thrown ? NGHTTP2_ERR_CALLBACK_FAILURE : 0;
}

/* ---- Streams ---- */

h2_stream *h2_find_stream(const h2_session *session, int32_t id)
{
    return g_hash_table_lookup(session->streams, GINT_TO_POINTER(id));
}

h2_stream *h2_add_stream(h2_session *session, int32_t id)
{
    h2_stream *stream = g_new0(h2_stream, 1);
    stream->max_fields_cost = libnghttp2.nghttp2_session_get_local_settings(
        session->protocol, NGHTTP2_SETTINGS_MAX_HEADER_LIST_SIZE);
    g_hash_table_insert(session->streams, GINT_TO_POINTER(id), stream);
    return stream;
}

void h2_drop_unsent(h2_session *session, h2_stream *stream)
{
    session->memory -= stream->size - stream->taken;
    g_clear_pointer(&stream->unsent, free);
    stream->size = stream->taken = 0;
}

static void free_stream(void *stream)
{
    free(((h2_stream *)stream)->unsent);
    g_free(stream);
}

static int on_stream_close(nghttp2_session *protocol, int32_t id, uint32_t code, void *data)
{
    (void)protocol;
    h2_session *session = data;
    h2_stream *stream = h2_find_stream(session, id);
    if (!stream)
        return 0;
    h2_drop_unsent(session, stream);
    session->memory -= stream->fields_cost;
    g_hash_table_remove(session->streams, GINT_TO_POINTER(id));
    return H2_REPORT(session, H2_STREAM_CLOSED, js_int(id), js_number(code));
}

/* ---- Sessions ---- */

static void free_session(void *data)
{
    h2_session *session = data;
    libnghttp2.nghttp2_session_del(session->protocol);
    g_hash_table_destroy(session->streams);
    g_string_free(session->fields, true);
    free(session);
}

static const js_box_class session_class = {"Http2Session", free_session, SESSION_SIZE};

h2_session *h2_session_of(js_value box)
{
    return js_unbox(box, &session_class);
}

/* In the order of LIMITS in lib/internal/http2/limits.js. */
typedef struct {
    double max_deflate_table_size, max_reserved_streams, max_sent_header_size, peer_max_streams;
    double max_settings, reset_burst, reset_rate, max_header_pairs, max_memory_mb;
    double max_invalid_frames, max_rejected_streams, padding, is_strict_on_white_space;
} limits;

static uint32_t whole(double limit)
{
    return (uint32_t)fmin(fmax(limit, 0), UINT32_MAX);
}

static void set_options(nghttp2_option *option, const limits *given, bool is_server)
{
    libnghttp2.nghttp2_option_set_no_closed_streams(option, true);
    /* A stream's window opens only as the program reads. */
    libnghttp2.nghttp2_option_set_no_auto_window_update(option, true);
    if (!is_server) {
        libnghttp2.nghttp2_option_set_builtin_recv_extension_type(option, NGHTTP2_ALTSVC);
        libnghttp2.nghttp2_option_set_builtin_recv_extension_type(option, NGHTTP2_ORIGIN);
    }
    libnghttp2.nghttp2_option_set_max_deflate_dynamic_table_size(
        option, whole(given->max_deflate_table_size));
    libnghttp2.nghttp2_option_set_max_reserved_remote_streams(option,
                                                              whole(given->max_reserved_streams));
    libnghttp2.nghttp2_option_set_max_send_header_block_length(option,
                                                               whole(given->max_sent_header_size));
    libnghttp2.nghttp2_option_set_peer_max_concurrent_streams(option,
                                                              whole(given->peer_max_streams));
    libnghttp2.nghttp2_option_set_max_settings(option, whole(given->max_settings));
    libnghttp2.nghttp2_option_set_stream_reset_rate_limit(option, whole(given->reset_burst),
                                                          whole(given->reset_rate));
    libnghttp2.nghttp2_option_set_no_rfc9113_leading_and_trailing_ws_validation(
        option, !whole(given->is_strict_on_white_space));
}

static bool start_protocol(h2_session *session, const limits *given, bool is_server)
{
    nghttp2_mem memory = {session, counted_malloc, counted_free, counted_calloc, counted_realloc};
    nghttp2_session_callbacks *callbacks = NULL;
    nghttp2_option *option = NULL;
    nghttp2_session *protocol = NULL;
    bool is_started = libnghttp2.nghttp2_session_callbacks_new(&callbacks) == 0 &&
                      libnghttp2.nghttp2_option_new(&option) == 0;
    if (is_started) {
        h2_set_receive_callbacks(callbacks);
        h2_set_send_callbacks(callbacks);
        libnghttp2.nghttp2_session_callbacks_set_on_stream_close_callback(callbacks,
                                                                          on_stream_close);
        set_options(option, given, is_server);
        is_started = (is_server ? libnghttp2.nghttp2_session_server_new3
                                : libnghttp2.nghttp2_session_client_new3)(
                         &protocol, callbacks, session, option, &memory) == 0;
    }
    libnghttp2.nghttp2_option_del(option);
    libnghttp2.nghttp2_session_callbacks_del(callbacks);
    session->protocol = is_started ? protocol : NULL;
    return is_started;
}

static js_value create(js_args args)
{
    bool is_server = js_is_true(js_arg(args, 0));
    js_bytes numbers = js_bytes_of(js_arg(args, 1));
    limits given;
    if (numbers.size != sizeof given)
        return js_throw_error("TypeError", "An HTTP/2 session needs its limits");
    memcpy(&given, numbers.data, sizeof given);
    h2_session *session = malloc(sizeof *session);
    if (!session)
        return js_throw_out_of_memory();
    *session = (h2_session){
        .streams = g_hash_table_new_full(NULL, NULL, NULL, free_stream),
        .fields = g_string_new(NULL),
        .padding = whole(given.padding),
        .max_memory = (size_t)whole(given.max_memory_mb) * 1000 * 1000,
        /* Fewer would not hold the fields that every message must have. */
        .max_header_pairs = MAX(whole(given.max_header_pairs), is_server ? 4U : 1U),
        .max_invalid_frames = whole(given.max_invalid_frames),
        .max_rejected_streams = whole(given.max_rejected_streams),
        .payload_left = is_server ? NGHTTP2_CLIENT_MAGIC_LEN : 0,
    };
    if (!start_protocol(session, &given, is_server)) {
        free_session(session);
        return js_throw_out_of_memory();
    }
    js_value box = js_box(&session_class, session);
    if (!box)
        free_session(session);
    return box;
}

static js_native destroy, set_next_stream_id, set_window_size, setting, state, stream_state;

H2_NATIVE(destroy)
{
    js_empty_box(js_arg(args, 0));
    free_session(session);
    return js_undefined();
}

H2_NATIVE(set_next_stream_id)
{
    return js_int(libnghttp2.nghttp2_session_set_next_stream_id(session->protocol,
                                                                js_to_int(js_arg(args, 1))));
}

H2_NATIVE(set_window_size)
{
    return js_int(libnghttp2.nghttp2_session_set_local_window_size(
        session->protocol, NGHTTP2_FLAG_NONE, 0, js_to_int(js_arg(args, 1))));
}

H2_NATIVE(setting)
{
    int32_t id = js_to_int(js_arg(args, 2));
    /* nghttp2 aborts on an id that it does not know. */
    if ((id < NGHTTP2_SETTINGS_HEADER_TABLE_SIZE || id > NGHTTP2_SETTINGS_MAX_HEADER_LIST_SIZE) &&
        id != NGHTTP2_SETTINGS_ENABLE_CONNECT_PROTOCOL)
        return js_undefined();
    return js_number(js_is_true(js_arg(args, 1))
                         ? libnghttp2.nghttp2_session_get_local_settings(session->protocol, id)
                         : libnghttp2.nghttp2_session_get_remote_settings(session->protocol, id));
}

static bool set_number(js_value object, const char *key, int64_t number)
{
    return js_set(object, key, js_number((double)number));
}

H2_NATIVE(state)
{
    nghttp2_session *protocol = session->protocol;
    js_value facts = js_object();
#define FACT(key, getter) set_number(facts, key, (int64_t)libnghttp2.getter(protocol))
    bool is_made =
        FACT("effectiveLocalWindowSize", nghttp2_session_get_effective_local_window_size) &&
        FACT("effectiveRecvDataLength", nghttp2_session_get_effective_recv_data_length) &&
        FACT("nextStreamID", nghttp2_session_get_next_stream_id) &&
        FACT("localWindowSize", nghttp2_session_get_local_window_size) &&
        FACT("lastProcStreamID", nghttp2_session_get_last_proc_stream_id) &&
        FACT("remoteWindowSize", nghttp2_session_get_remote_window_size) &&
        FACT("outboundQueueSize", nghttp2_session_get_outbound_queue_size) &&
        FACT("deflateDynamicTableSize", nghttp2_session_get_hd_deflate_dynamic_table_size) &&
        FACT("inflateDynamicTableSize", nghttp2_session_get_hd_inflate_dynamic_table_size) &&
        set_number(facts, "framesReceived", (int64_t)session->frames_received) &&
        set_number(facts, "framesSent", (int64_t)session->frames_sent);
#undef FACT
    return is_made ? facts : NULL;
}

H2_NATIVE(stream_state)
{
    nghttp2_session *protocol = session->protocol;
    int32_t id = js_to_int(js_arg(args, 1));
    nghttp2_stream *stream = libnghttp2.nghttp2_session_find_stream(protocol, id);
    js_value facts = js_object();
#define FACT(key, getter) set_number(facts, key, stream ? libnghttp2.getter(protocol, id) : 0)
    bool is_made = set_number(facts, "state",
                              stream ? libnghttp2.nghttp2_stream_get_state(stream)
                                     : NGHTTP2_STREAM_STATE_IDLE) &&
                   set_number(facts, "weight", stream ? NGHTTP2_DEFAULT_WEIGHT : 0) &&
                   set_number(facts, "sumDependencyWeight", 0) &&
                   FACT("localClose", nghttp2_session_get_stream_local_close) &&
                   FACT("remoteClose", nghttp2_session_get_stream_remote_close) &&
                   FACT("localWindowSize", nghttp2_session_get_stream_local_window_size);
#undef FACT
    return is_made ? facts : NULL;
}

static js_value describe_error(js_args args)
{
    return js_string(libnghttp2.nghttp2_strerror(js_to_int(js_arg(args, 0))));
}

static bool open_library(js_value exports)
{
    (void)exports;
    return shared_library_open(&library);
}

static const binding_function functions[] = {
    {"create", create},
    {"destroy", destroy},
    {"receive", h2_receive},
    {"consume", h2_consume},
    {"send", h2_send},
    {"write", h2_write},
    {"end", h2_end},
    {"request", h2_request},
    {"respond", h2_respond},
    {"inform", h2_inform},
    {"trail", h2_trail},
    {"promise", h2_promise},
    {"reset", h2_reset},
    {"settings", h2_settings},
    {"ping", h2_ping},
    {"goaway", h2_goaway},
    {"terminate", h2_terminate},
    {"altsvc", h2_altsvc},
    {"origin", h2_origin},
    {"setNextStreamId", set_next_stream_id},
    {"setWindowSize", set_window_size},
    {"setting", setting},
    {"state", state},
    {"streamState", stream_state},
    {"describeError", describe_error},
    {0},
};

BINDING("http2", functions, open_library);
