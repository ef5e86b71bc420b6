/* Turns the peer's bytes into events, and holds the peer to the session's limits. */
#include "bindings/http2/session.h"

/* What a field costs beside its text (RFC 9113, 6.5.2), and the most that a block may cost. */
enum { FIELD_OVERHEAD = 32, MAX_FIELDS_COST = 0xffffff };
enum { FRAME_TYPE_AT = 3 };

static int fail(h2_session *session, int failure)
{
    return H2_REPORT(session, H2_FAILED, js_int(failure));
}

static js_value latin1(const uint8_t *bytes, size_t size)
{
    return js_string_from_latin1(size > 0 ? (const char *)bytes : "", size);
}

/* ---- Header blocks ---- */

static int32_t stream_id_of(const nghttp2_frame *frame)
{
    return frame->hd.type == NGHTTP2_PUSH_PROMISE ? frame->push_promise.promised_stream_id
                                                  : frame->hd.stream_id;
}

static int refuse_stream(h2_session *session, int32_t id)
{
    int status = libnghttp2.nghttp2_submit_rst_stream(session->protocol, NGHTTP2_FLAG_NONE, id,
                                                      NGHTTP2_ENHANCE_YOUR_CALM);
    return status == 0 ? NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE : NGHTTP2_ERR_CALLBACK_FAILURE;
}

static int on_begin_headers(nghttp2_session *protocol, const nghttp2_frame *frame, void *data)
{
    (void)protocol;
    h2_session *session = data;
    g_string_truncate(session->fields, 0);
    session->field_count = session->fields_cost = 0;
    int32_t id = stream_id_of(frame);
    if (h2_find_stream(session, id))
        return 0;
    if (session->memory + session->backlog < session->max_memory) {
        session->rejected_streams = 0;
        h2_add_stream(session, id);
        return 0;
    }
    if (session->max_rejected_streams > 0 &&
        session->rejected_streams++ > session->max_rejected_streams)
        return NGHTTP2_ERR_CALLBACK_FAILURE;
    return refuse_stream(session, id);
}

static int on_header(nghttp2_session *protocol, const nghttp2_frame *frame, const uint8_t *name,
                     size_t name_size, const uint8_t *value, size_t value_size, uint8_t flags,
                     void *data)
{
    (void)protocol;
    h2_session *session = data;
    const h2_stream *stream = h2_find_stream(session, stream_id_of(frame));
    uint32_t max_cost = stream ? stream->max_fields_cost : 0;
    session->fields_cost += name_size + value_size + FIELD_OVERHEAD;
    if (++session->field_count > session->max_header_pairs ||
        session->fields_cost > MIN(max_cost, MAX_FIELDS_COST) ||
        session->memory + session->fields_cost > session->max_memory)
        return refuse_stream(session, stream_id_of(frame));
    /* nghttp2 ends both with a NUL, and has checked that they hold no other. */
    g_string_append_c(session->fields, (char)flags);
    g_string_append_len(session->fields, (const char *)name, (gssize)name_size + 1);
    g_string_append_len(session->fields, (const char *)value, (gssize)value_size + 1);
    return 0;
}

/* As in Node, a field with a forbidden character is left out, and its message goes on. */
static int on_invalid_header(nghttp2_session *protocol, const nghttp2_frame *frame,
                             const uint8_t *name, size_t name_size, const uint8_t *value,
                             size_t value_size, uint8_t flags, void *data)
{
    (void)protocol, (void)frame, (void)name, (void)name_size;
    (void)value, (void)value_size, (void)flags, (void)data;
    return 0;
}

static js_value take_text(const char **cursor)
{
    const char *text = *cursor;
    size_t size = strlen(text);
    *cursor += size + 1;
    return js_string_from_latin1(text, size);
}

static int report_headers(h2_session *session, const nghttp2_frame *frame)
{
    /* A byte on the wire may stand for kilobytes of fields. */
    h2_stream *stream = h2_find_stream(session, stream_id_of(frame));
    if (stream) {
        stream->fields_cost += session->fields_cost;
        session->memory += session->fields_cost;
    }
    js_value fields = js_array(NULL, 0), sensitive = js_array(NULL, 0);
    bool is_made = fields && sensitive;
    const char *cursor = session->fields->str, *end = cursor + session->fields->len;
    for (uint32_t i = 0; is_made && cursor < end; i += 2) {
        bool is_sensitive = *cursor++ & NGHTTP2_NV_FLAG_NO_INDEX;
        js_value name = take_text(&cursor);
        is_made = js_set_index(fields, i, name) &&
                  js_set_index(fields, i + 1, take_text(&cursor)) &&
                  (!is_sensitive || js_set_index(sensitive, js_length(sensitive), name));
    }
    bool is_promise = frame->hd.type == NGHTTP2_PUSH_PROMISE;
    return H2_REPORT(session, H2_HEADERS, js_int(stream_id_of(frame)),
                     js_int(is_promise ? NGHTTP2_HCAT_REQUEST : (int32_t)frame->headers.cat),
                     js_int(frame->hd.flags), is_made ? fields : NULL, sensitive);
}

/* ---- Other frames ---- */

static bool is_one_invalid_frame_too_many(h2_session *session)
{
    return session->invalid_frames++ > session->max_invalid_frames;
}

static int on_data(nghttp2_session *protocol, uint8_t flags, int32_t id, const uint8_t *bytes,
                   size_t size, void *data)
{
    (void)flags;
    h2_session *session = data;
    /* A stream that is not read must not hold up the others. */
    if (libnghttp2.nghttp2_session_consume_connection(protocol, size) != 0)
        return NGHTTP2_ERR_CALLBACK_FAILURE;
    return H2_REPORT(session, H2_DATA, js_int(id), js_number((double)(bytes - session->input)),
                     js_number((double)size));
}

static int report_data_frame(h2_session *session, const nghttp2_frame_hd *head)
{
    if (head->flags & NGHTTP2_FLAG_END_STREAM)
        return H2_REPORT(session, H2_DATA_END, js_int(head->stream_id));
    if (head->length == 0 && is_one_invalid_frame_too_many(session))
        return fail(session, H2_TOO_MANY_INVALID_FRAMES);
    return 0;
}

static int report_settings(h2_session *session, const nghttp2_settings *frame)
{
    if (frame->hd.flags & NGHTTP2_FLAG_ACK)
        return H2_REPORT(session, H2_SETTINGS_ACK, js_undefined());
    js_value pairs = js_array(NULL, 0);
    for (uint32_t i = 0; pairs && i < frame->niv; i++) {
        js_value pair[] = {js_int(frame->iv[i].settings_id), js_number(frame->iv[i].value)};
        if (!js_set_index(pairs, i, js_array(pair, 2)))
            pairs = NULL;
    }
    return H2_REPORT(session, H2_SETTINGS, pairs);
}

static int report_goaway(h2_session *session, const nghttp2_goaway *frame)
{
    size_t size = frame->opaque_data_len;
    return H2_REPORT(session, H2_GOAWAY, js_number(frame->error_code),
                     js_int(frame->last_stream_id),
                     size > 0 ? js_buffer_copy(frame->opaque_data, size) : js_undefined());
}

static int report_altsvc(h2_session *session, int32_t id, const nghttp2_ext_altsvc *frame)
{
    return H2_REPORT(session, H2_ALTSVC, latin1(frame->field_value, frame->field_value_len),
                     latin1(frame->origin, frame->origin_len), js_int(id));
}

static int report_origins(h2_session *session, const nghttp2_ext_origin *frame)
{
    js_value origins = js_array(NULL, 0);
    for (uint32_t i = 0; origins && i < frame->nov; i++) {
        if (!js_set_index(origins, i, latin1(frame->ov[i].origin, frame->ov[i].origin_len)))
            origins = NULL;
    }
    return H2_REPORT(session, H2_ORIGIN, origins);
}

static int on_frame(nghttp2_session *protocol, const nghttp2_frame *frame, void *data)
{
    (void)protocol;
    h2_session *session = data;
    session->frames_received++;
    switch (frame->hd.type) {
    case NGHTTP2_HEADERS:
    case NGHTTP2_PUSH_PROMISE:
        return report_headers(session, frame);
    case NGHTTP2_DATA:
        return report_data_frame(session, &frame->hd);
    case NGHTTP2_SETTINGS:
        return report_settings(session, &frame->settings);
    case NGHTTP2_PING:
        return H2_REPORT(session, H2_PING, js_boolean(frame->hd.flags & NGHTTP2_FLAG_ACK),
                         js_buffer_copy(frame->ping.opaque_data, sizeof frame->ping.opaque_data));
    case NGHTTP2_GOAWAY:
        return report_goaway(session, &frame->goaway);
    case NGHTTP2_ALTSVC:
        return report_altsvc(session, frame->hd.stream_id, frame->ext.payload);
    case NGHTTP2_ORIGIN:
        return report_origins(session, frame->ext.payload);
    default:
        return 0;
    }
}

static int on_invalid_frame(nghttp2_session *protocol, const nghttp2_frame *frame, int error,
                            void *session)
{
    (void)protocol, (void)frame;
    if (is_one_invalid_frame_too_many(session))
        return fail(session, H2_TOO_MANY_INVALID_FRAMES);
    bool spoils_session = error < NGHTTP2_ERR_FATAL || error == NGHTTP2_ERR_STREAM_CLOSED ||
                          error == NGHTTP2_ERR_PROTO;
    return spoils_session ? fail(session, error) : 0;
}

static int on_error(nghttp2_session *protocol, int error, const char *message, size_t size,
                    void *session)
{
    (void)protocol, (void)message, (void)size;
    return error == NGHTTP2_ERR_SETTINGS_EXPECTED ? fail(session, NGHTTP2_ERR_PROTO) : 0;
}

void h2_set_receive_callbacks(nghttp2_session_callbacks *callbacks)
{
    libnghttp2.nghttp2_session_callbacks_set_on_begin_headers_callback(callbacks, on_begin_headers);
    libnghttp2.nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
    libnghttp2.nghttp2_session_callbacks_set_on_invalid_header_callback(callbacks,
                                                                        on_invalid_header);
    libnghttp2.nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
    libnghttp2.nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, on_frame);
    libnghttp2.nghttp2_session_callbacks_set_on_invalid_frame_recv_callback(callbacks,
                                                                            on_invalid_frame);
    libnghttp2.nghttp2_session_callbacks_set_error_callback2(callbacks, on_error);
}

/* ---- Input ---- */

/* How many of these bytes belong to the frame in progress. */
static size_t pass_frame(h2_session *session, const uint8_t *bytes, size_t size)
{
    size_t passed = 0;
    if (session->payload_left == 0) {
        uint8_t *head = session->frame_head;
        passed = MIN(size, H2_FRAME_HEAD_SIZE - session->frame_head_size);
        memcpy(head + session->frame_head_size, bytes, passed);
        session->frame_head_size = (session->frame_head_size + passed) % H2_FRAME_HEAD_SIZE;
        if (session->frame_head_size == 0)
            session->payload_left = (size_t)head[0] << 16 | (size_t)head[1] << 8 | head[2];
    }
    size_t payload = MIN(size - passed, session->payload_left);
    session->payload_left -= payload;
    return passed + payload;
}

/* Stops after a frame that made an event, so that the program can answer it before the next. */
H2_NATIVE(h2_receive)
{
    h2_collect_events(session, js_arg(args, 1));
    js_bytes input = js_bytes_of(js_arg(args, 2));
    size_t offset = (size_t)js_to_int64(js_arg(args, 3));
    if (session->is_input_refused)
        return js_number((double)input.size);
    session->input = input.data;
    session->backlog = (size_t)js_to_int64(js_arg(args, 4));
    for (uint32_t before = session->event_count;
         offset < input.size && session->event_count == before;) {
        const uint8_t *next = input.data + offset;
        size_t size = pass_frame(session, next, input.size - offset);
        /* nghttp2 takes no further input after a GOAWAY that leaves no stream, so a second one,
         * which may have another code, goes in with the first. */
        while (session->frame_head[FRAME_TYPE_AT] == NGHTTP2_GOAWAY &&
               offset + size + FRAME_TYPE_AT < input.size &&
               next[size + FRAME_TYPE_AT] == NGHTTP2_GOAWAY)
            size += pass_frame(session, next + size, input.size - offset - size);
        ssize_t status = libnghttp2.nghttp2_session_mem_recv(session->protocol, next, size);
        session->is_input_refused = status < 0;
        if (status < 0)
            fail(session, (int)status);
        offset += size;
        if (session->has_thrown)
            return NULL;
    }
    return js_number((double)offset);
}

H2_NATIVE(h2_consume)
{
    return js_int(libnghttp2.nghttp2_session_consume_stream(
        session->protocol, js_to_int(js_arg(args, 1)), (size_t)js_to_int(js_arg(args, 2))));
}
