/* Queues frames, and turns them into bytes for the peer. A native gives nghttp2's status. */
#include "bindings/http2/session.h"

#include <stdlib.h>

/* One call of `send` stops here, so that a slow peer holds up the writers and not memory. */
enum { MAX_OUTPUT_SIZE = 1024 * 1024 };
enum { PADDING_ALIGNMENT = 8, PING_SIZE = 8, SETTING_SIZE = 6 };

/* ---- Output ---- */

static ssize_t select_padding(nghttp2_session *protocol, const nghttp2_frame *frame,
                              size_t max_size, void *data)
{
    (void)protocol;
    h2_padding padding = ((h2_session *)data)->padding;
    size_t size = frame->hd.length;
    if (padding == H2_PAD_MAX)
        size = max_size;
    else if (padding == H2_PAD_ALIGNED)
        size += -(size + H2_FRAME_HEAD_SIZE) % PADDING_ALIGNMENT;
    return (ssize_t)MIN(size, max_size);
}

static int on_frame_sent(nghttp2_session *protocol, const nghttp2_frame *frame, void *data)
{
    (void)protocol;
    h2_session *session = data;
    session->frames_sent++;
    if (frame->hd.type != NGHTTP2_GOAWAY)
        return 0;
    if (session->unsent_goaways > 0) {
        session->unsent_goaways--;
        return 0;
    }
    /* nghttp2 has given up on the peer, and will read no more. */
    return H2_REPORT(session, H2_FAILED, js_int(NGHTTP2_ERR_PROTO));
}

static int on_frame_not_sent(nghttp2_session *protocol, const nghttp2_frame *frame, int error,
                             void *session)
{
    (void)protocol;
    if (error == NGHTTP2_ERR_SESSION_CLOSING || error == NGHTTP2_ERR_STREAM_CLOSED ||
        error == NGHTTP2_ERR_STREAM_CLOSING || error == NGHTTP2_ERR_CANCEL)
        return 0;
    int32_t code = error == NGHTTP2_ERR_FRAME_SIZE_ERROR           ? NGHTTP2_FRAME_SIZE_ERROR
                   : error == NGHTTP2_ERR_START_STREAM_NOT_ALLOWED ? NGHTTP2_REFUSED_STREAM
                                                                   : NGHTTP2_INTERNAL_ERROR;
    return H2_REPORT(session, H2_FRAME_NOT_SENT, js_int(frame->hd.stream_id),
                     js_int(frame->hd.type), js_int(code));
}

void h2_set_send_callbacks(nghttp2_session_callbacks *callbacks)
{
    libnghttp2.nghttp2_session_callbacks_set_select_padding_callback(callbacks, select_padding);
    libnghttp2.nghttp2_session_callbacks_set_on_frame_send_callback(callbacks, on_frame_sent);
    libnghttp2.nghttp2_session_callbacks_set_on_frame_not_send_callback(callbacks,
                                                                        on_frame_not_sent);
}

H2_NATIVE(h2_send)
{
    h2_collect_events(session, js_arg(args, 1));
    g_autoptr(GByteArray) output = g_byte_array_new();
    for (ssize_t size = 1; size > 0 && output->len < MAX_OUTPUT_SIZE;) {
        const uint8_t *bytes;
        size = libnghttp2.nghttp2_session_mem_send(session->protocol, &bytes);
        if (size > 0)
            g_byte_array_append(output, bytes, (guint)size);
        else if (size < 0)
            H2_REPORT(session, H2_FAILED, js_int((int32_t)size));
    }
    if (session->has_thrown)
        return NULL;
    if (output->len == 0)
        return js_undefined();
    size_t size;
    uint8_t *bytes = g_byte_array_steal(output, &size);
    return js_buffer_adopt(bytes, size);
}

/* ---- Bodies ---- */

static ssize_t read_body(nghttp2_session *protocol, int32_t id, uint8_t *out, size_t capacity,
                         uint32_t *flags, nghttp2_data_source *source, void *data)
{
    (void)protocol, (void)source;
    h2_session *session = data;
    h2_stream *stream = h2_find_stream(session, id);
    if (!stream)
        return NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
    size_t size = MIN(capacity, stream->size - stream->taken);
    if (stream->unsent) {
        memcpy(out, stream->unsent + stream->taken, size);
        stream->taken += size;
        session->memory -= size;
        if (stream->taken < stream->size)
            return (ssize_t)size;
        h2_drop_unsent(session, stream);
        H2_REPORT(session, H2_WRITE_TAKEN, js_int(id));
    }
    if (!stream->is_ended)
        return size > 0 ? (ssize_t)size : NGHTTP2_ERR_DEFERRED;
    *flags |= NGHTTP2_DATA_FLAG_EOF;
    if (stream->has_trailers) {
        *flags |= NGHTTP2_DATA_FLAG_NO_END_STREAM;
        stream->has_trailers = false;
        H2_REPORT(session, H2_WANTS_TRAILERS, js_int(id));
    }
    return (ssize_t)size;
}

static const nghttp2_data_provider body = {.read_callback = read_body};

static js_value resume_body(h2_session *session, int32_t id)
{
    /* Its other failure only says that the body was not waiting. */
    int status = libnghttp2.nghttp2_session_resume_data(session->protocol, id);
    return js_int(status == NGHTTP2_ERR_NOMEM ? status : 0);
}

H2_NATIVE(h2_write)
{
    int32_t id = js_to_int(js_arg(args, 1));
    js_bytes bytes = js_bytes_of(js_arg(args, 2));
    h2_stream *stream = h2_find_stream(session, id);
    if (!stream || stream->is_ended || stream->unsent || bytes.size == 0)
        return js_int(NGHTTP2_ERR_STREAM_SHUT_WR);
    stream->unsent = malloc(bytes.size);
    if (!stream->unsent)
        return js_int(NGHTTP2_ERR_NOMEM);
    memcpy(stream->unsent, bytes.data, bytes.size);
    stream->size = bytes.size;
    session->memory += bytes.size;
    return resume_body(session, id);
}

H2_NATIVE(h2_end)
{
    int32_t id = js_to_int(js_arg(args, 1));
    h2_stream *stream = h2_find_stream(session, id);
    if (stream)
        stream->is_ended = true;
    return resume_body(session, id);
}

/* ---- Header blocks ---- */

typedef struct {
    nghttp2_nv *fields;
    size_t count;
} field_list;

static void free_fields(field_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        g_free(list->fields[i].name);
        g_free(list->fields[i].value);
    }
    g_free(list->fields);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(field_list, free_fields)

static uint8_t *to_latin1(js_value string, size_t *size)
{
    js_text text = js_text_of(string ? string : js_undefined());
    uint8_t *bytes = g_malloc(text.length + 1);
    for (size_t i = 0; i < text.length; i++) {
        bytes[i] = text.wide ? (uint8_t)((const uint16_t *)text.chars)[i]
                             : ((const uint8_t *)text.chars)[i];
    }
    *size = text.length;
    return bytes;
}

/* From a flat array, in which each field is its name, its value and whether it is sensitive. */
static field_list read_fields(js_value array)
{
    field_list list = {.count = js_length(array) / 3};
    list.fields = g_new(nghttp2_nv, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        nghttp2_nv *field = &list.fields[i];
        field->name = to_latin1(js_get_index(array, 3 * i), &field->namelen);
        field->value = to_latin1(js_get_index(array, 3 * i + 1), &field->valuelen);
        bool is_sensitive = js_get_index(array, 3 * i + 2) == js_boolean(true);
        field->flags = is_sensitive ? NGHTTP2_NV_FLAG_NO_INDEX : NGHTTP2_NV_FLAG_NONE;
    }
    return list;
}

/* Gives the new stream's id. */
H2_NATIVE(h2_request)
{
    g_auto(field_list) list = read_fields(js_arg(args, 1));
    bool has_body = js_is_true(js_arg(args, 2));
    int32_t id = libnghttp2.nghttp2_submit_request(session->protocol, NULL, list.fields, list.count,
                                                   has_body ? &body : NULL, NULL);
    if (id > 0)
        h2_add_stream(session, id)->has_trailers = js_is_true(js_arg(args, 3));
    return js_int(id);
}

/* Gives the promised stream's id. */
H2_NATIVE(h2_promise)
{
    g_auto(field_list) list = read_fields(js_arg(args, 2));
    int32_t id = libnghttp2.nghttp2_submit_push_promise(session->protocol, NGHTTP2_FLAG_NONE,
                                                        js_to_int(js_arg(args, 1)), list.fields,
                                                        list.count, NULL);
    if (id > 0)
        h2_add_stream(session, id);
    return js_int(id);
}

H2_NATIVE(h2_respond)
{
    int32_t id = js_to_int(js_arg(args, 1));
    g_auto(field_list) list = read_fields(js_arg(args, 2));
    h2_stream *stream = h2_find_stream(session, id);
    if (!stream)
        return js_int(0);
    stream->has_trailers = js_is_true(js_arg(args, 4));
    bool has_body = js_is_true(js_arg(args, 3));
    return js_int(libnghttp2.nghttp2_submit_response(session->protocol, id, list.fields, list.count,
                                                     has_body ? &body : NULL));
}

H2_NATIVE(h2_inform)
{
    g_auto(field_list) list = read_fields(js_arg(args, 2));
    return js_int(libnghttp2.nghttp2_submit_headers(session->protocol, NGHTTP2_FLAG_NONE,
                                                    js_to_int(js_arg(args, 1)), NULL, list.fields,
                                                    list.count, NULL));
}

H2_NATIVE(h2_trail)
{
    int32_t id = js_to_int(js_arg(args, 1));
    g_auto(field_list) list = read_fields(js_arg(args, 2));
    if (!h2_find_stream(session, id))
        return js_int(0);
    /* Some browsers fail on an empty block, so an empty DATA frame ends the stream instead. */
    return js_int(
        list.count == 0
            ? libnghttp2.nghttp2_submit_data(session->protocol, NGHTTP2_FLAG_END_STREAM, id, &body)
            : libnghttp2.nghttp2_submit_trailer(session->protocol, id, list.fields, list.count));
}

/* ---- Other frames ---- */

static uint32_t code_of(js_value number)
{
    return (uint32_t)js_to_int64(number);
}

H2_NATIVE(h2_reset)
{
    int32_t id = js_to_int(js_arg(args, 1));
    if (!h2_find_stream(session, id))
        return js_int(0);
    return js_int(libnghttp2.nghttp2_submit_rst_stream(session->protocol, NGHTTP2_FLAG_NONE, id,
                                                       code_of(js_arg(args, 2))));
}

/* Takes them packed, as they are on the wire. */
H2_NATIVE(h2_settings)
{
    js_bytes packed = js_bytes_of(js_arg(args, 1));
    size_t count = packed.size / SETTING_SIZE;
    g_autofree nghttp2_settings_entry *entries = g_new(nghttp2_settings_entry, count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = packed.data + i * SETTING_SIZE;
        uint32_t value;
        memcpy(&value, bytes + 2, sizeof value);
        entries[i] = (nghttp2_settings_entry){bytes[0] << 8 | bytes[1], GUINT32_FROM_BE(value)};
    }
    return js_int(
        libnghttp2.nghttp2_submit_settings(session->protocol, NGHTTP2_FLAG_NONE, entries, count));
}

H2_NATIVE(h2_ping)
{
    js_bytes payload = js_bytes_of(js_arg(args, 1));
    return js_int(libnghttp2.nghttp2_submit_ping(session->protocol, NGHTTP2_FLAG_NONE,
                                                 payload.size == PING_SIZE ? payload.data : NULL));
}

H2_NATIVE(h2_goaway)
{
    int32_t last_id = js_to_int(js_arg(args, 2));
    if (last_id <= 0)
        last_id = libnghttp2.nghttp2_session_get_last_proc_stream_id(session->protocol);
    js_bytes note = js_bytes_of(js_arg(args, 3));
    int status = libnghttp2.nghttp2_submit_goaway(session->protocol, NGHTTP2_FLAG_NONE, last_id,
                                                  code_of(js_arg(args, 1)), note.data, note.size);
    session->unsent_goaways += status == 0;
    return js_int(status);
}

H2_NATIVE(h2_terminate)
{
    return js_int(
        libnghttp2.nghttp2_session_terminate_session(session->protocol, code_of(js_arg(args, 1))));
}

H2_NATIVE(h2_altsvc)
{
    size_t origin_size, value_size;
    g_autofree uint8_t *origin = to_latin1(js_arg(args, 2), &origin_size);
    g_autofree uint8_t *value = to_latin1(js_arg(args, 3), &value_size);
    return js_int(libnghttp2.nghttp2_submit_altsvc(session->protocol, NGHTTP2_FLAG_NONE,
                                                   js_to_int(js_arg(args, 1)), origin, origin_size,
                                                   value, value_size));
}

H2_NATIVE(h2_origin)
{
    js_value origins = js_arg(args, 1);
    uint32_t count = js_length(origins);
    g_autofree nghttp2_origin_entry *entries = g_new(nghttp2_origin_entry, count);
    for (uint32_t i = 0; i < count; i++)
        entries[i].origin = to_latin1(js_get_index(origins, i), &entries[i].origin_len);
    int status =
        libnghttp2.nghttp2_submit_origin(session->protocol, NGHTTP2_FLAG_NONE, entries, count);
    for (uint32_t i = 0; i < count; i++)
        g_free(entries[i].origin);
    return js_int(status);
}
