/*
 * One end of an HTTP/2 connection, on nghttp2. It works on memory alone and never calls JavaScript,
 * which carries its bytes and hears of what happened from a list of events.
 */
#ifndef RONDO_HTTP2_SESSION_H
#define RONDO_HTTP2_SESSION_H

#include "bindings/shared_library.h"
#include "runtime/binding.h"

#include <glib.h>
#include <nghttp2/nghttp2.h>

/* clang-format off */
#define NGHTTP2_FUNCTIONS(X) \
    X(nghttp2_option_new) X(nghttp2_option_del) X(nghttp2_option_set_no_auto_window_update) \
    X(nghttp2_option_set_no_closed_streams) X(nghttp2_option_set_builtin_recv_extension_type) \
    X(nghttp2_option_set_max_deflate_dynamic_table_size) X(nghttp2_option_set_max_settings) \
    X(nghttp2_option_set_max_reserved_remote_streams) \
    X(nghttp2_option_set_max_send_header_block_length) \
    X(nghttp2_option_set_peer_max_concurrent_streams) \
    X(nghttp2_option_set_stream_reset_rate_limit) \
    X(nghttp2_option_set_no_rfc9113_leading_and_trailing_ws_validation) \
    X(nghttp2_session_callbacks_new) X(nghttp2_session_callbacks_del) \
    X(nghttp2_session_callbacks_set_on_begin_headers_callback) \
    X(nghttp2_session_callbacks_set_on_header_callback) \
    X(nghttp2_session_callbacks_set_on_invalid_header_callback) \
    X(nghttp2_session_callbacks_set_on_frame_recv_callback) \
    X(nghttp2_session_callbacks_set_on_invalid_frame_recv_callback) \
    X(nghttp2_session_callbacks_set_on_data_chunk_recv_callback) \
    X(nghttp2_session_callbacks_set_on_stream_close_callback) \
    X(nghttp2_session_callbacks_set_error_callback2) \
    X(nghttp2_session_callbacks_set_on_frame_send_callback) \
    X(nghttp2_session_callbacks_set_on_frame_not_send_callback) \
    X(nghttp2_session_callbacks_set_select_padding_callback) \
    X(nghttp2_session_server_new3) X(nghttp2_session_client_new3) X(nghttp2_session_del) \
    X(nghttp2_session_mem_recv) X(nghttp2_session_mem_send) X(nghttp2_session_resume_data) \
    X(nghttp2_session_consume_connection) X(nghttp2_session_consume_stream) \
    X(nghttp2_session_terminate_session) X(nghttp2_session_set_next_stream_id) \
    X(nghttp2_session_set_local_window_size) X(nghttp2_session_get_local_settings) \
    X(nghttp2_session_get_remote_settings) X(nghttp2_session_get_effective_local_window_size) \
    X(nghttp2_session_get_effective_recv_data_length) X(nghttp2_session_get_next_stream_id) \
    X(nghttp2_session_get_local_window_size) X(nghttp2_session_get_last_proc_stream_id) \
    X(nghttp2_session_get_remote_window_size) X(nghttp2_session_get_outbound_queue_size) \
    X(nghttp2_session_get_hd_deflate_dynamic_table_size) \
    X(nghttp2_session_get_hd_inflate_dynamic_table_size) X(nghttp2_session_find_stream) \
    X(nghttp2_session_get_stream_local_close) X(nghttp2_session_get_stream_remote_close) \
    X(nghttp2_session_get_stream_local_window_size) X(nghttp2_stream_get_state) \
    X(nghttp2_submit_request) X(nghttp2_submit_response) X(nghttp2_submit_headers) \
    X(nghttp2_submit_trailer) X(nghttp2_submit_data) X(nghttp2_submit_push_promise) \
    X(nghttp2_submit_rst_stream) X(nghttp2_submit_settings) X(nghttp2_submit_ping) \
    X(nghttp2_submit_goaway) X(nghttp2_submit_altsvc) X(nghttp2_submit_origin) X(nghttp2_strerror)
/* clang-format on */

typedef SHARED_LIBRARY_TABLE(NGHTTP2_FUNCTIONS) libnghttp2_table;
extern libnghttp2_table libnghttp2;

/* lib/internal/http2/transport.js has the same list, with what follows each kind. */
typedef enum {
    H2_HEADERS,
    H2_DATA,
    H2_DATA_END,
    H2_STREAM_CLOSED,
    H2_WRITE_TAKEN,
    H2_WANTS_TRAILERS,
    H2_FRAME_NOT_SENT,
    H2_SETTINGS,
    H2_SETTINGS_ACK,
    H2_PING,
    H2_GOAWAY,
    H2_ALTSVC,
    H2_ORIGIN,
    H2_FAILED,
} h2_event;

/* A failure of our own, beside those of nghttp2, which are negative. */
enum { H2_TOO_MANY_INVALID_FRAMES = 1 };
enum { H2_FRAME_HEAD_SIZE = 9 };
typedef enum { H2_PAD_NONE, H2_PAD_ALIGNED, H2_PAD_MAX } h2_padding;

typedef struct {
    uint8_t *unsent; /* the one write in progress, or NULL */
    size_t size, taken;
    size_t fields_cost;       /* of those received, which the program holds while it is open */
    uint32_t max_fields_cost; /* the limit when it began, which is the one that its peer knew */
    bool is_ended, has_trailers;
} h2_stream;

typedef struct {
    nghttp2_session *protocol;
    GHashTable *streams; /* of h2_stream, by id */
    h2_padding padding;
    size_t memory, max_memory;
    uint32_t max_header_pairs;
    uint32_t invalid_frames, max_invalid_frames;
    uint32_t rejected_streams, max_rejected_streams; /* in a row */
    uint32_t unsent_goaways;                         /* of those that the program asked for */
    uint64_t frames_received, frames_sent;

    /* Where the input is within a frame. */
    uint8_t frame_head[H2_FRAME_HEAD_SIZE];
    size_t frame_head_size, payload_left;
    bool is_input_refused; /* after a fatal error, nghttp2 must be given no more */

    /* The header block being received: for each field its flags, name, NUL, value, NUL. */
    GString *fields;
    size_t field_count, fields_cost;

    /* Arguments of the running native. */
    js_value events;
    const uint8_t *input;
    size_t backlog; /* output that waits behind a write that the peer has not taken */
    uint32_t event_count;
    bool has_thrown;
} h2_session;

h2_session *h2_session_of(js_value box); /* NULL for any other value */

/* Defines a native whose first argument is a session. It does nothing for a destroyed one. */
#define H2_NATIVE(name)                                                                            \
    static js_value name##_in(h2_session *session, js_args args);                                  \
    js_value name(js_args args)                                                                    \
    {                                                                                              \
        h2_session *session = h2_session_of(js_arg(args, 0));                                      \
        return session ? name##_in(session, args) : js_undefined();                                \
    }                                                                                              \
    static js_value name##_in(h2_session *session, G_GNUC_UNUSED js_args args)

void h2_collect_events(h2_session *session, js_value events);
/* Gives what a callback of nghttp2 is to return. A NULL item is a failure to pass on. */
int h2_report_items(h2_session *session, js_args items);
#define H2_REPORT(session, kind, ...) h2_report_items(session, JS_ARGS(js_int(kind), __VA_ARGS__))

h2_stream *h2_find_stream(const h2_session *session, int32_t id);
h2_stream *h2_add_stream(h2_session *session, int32_t id);
void h2_drop_unsent(h2_session *session, h2_stream *stream);

void h2_set_receive_callbacks(nghttp2_session_callbacks *callbacks);
void h2_set_send_callbacks(nghttp2_session_callbacks *callbacks);

js_native h2_receive, h2_consume;
js_native h2_send, h2_write, h2_end, h2_request, h2_respond, h2_inform, h2_trail, h2_promise;
js_native h2_reset, h2_settings, h2_ping, h2_goaway, h2_terminate, h2_altsvc, h2_origin;

#endif
