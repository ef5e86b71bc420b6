/*
 * llhttp, for lib/internal/http/parser.js. Every callback pauses the parser, so that JavaScript
 * pulls events one by one, which costs a tenth of being called with each.
 */
#include "bindings/llhttp8.h"
#include "record/traffic.h"
#include "runtime/binding.h"

#include <glib.h>
#include <llhttp.h>
#include <stdlib.h>
#include <string.h>

/* These three are mirrored in parser.js. */
enum { EVENT_NONE, EVENT_BODY, EVENT_END, EVENT_UPGRADE, EVENT_ERROR };
enum { AT_OFFSET, AT_BODY_START, AT_BODY_END, AT_CODE, AT_MAJOR, AT_MINOR, AT_FLAGS, AT_BEGAN };
enum {
    KEEP_ALIVE = 1,
    UPGRADE = 2,
    HAS_HOST = 4,
    HAS_EXPECT = 8,
    HAS_BODY_HEADER = 16,
    ENDED = 32
};

/* JavaScript never gets EVENT_BEGIN, and for EVENT_HEAD it gets the text. */
enum { EVENT_BEGIN = EVENT_ERROR + 1, EVENT_HEAD, AT_COUNT = AT_BEGAN + 1 };
enum { FIRST_TEXT_CAPACITY = 512, METHOD_QUERY = 46 };

typedef struct {
    llhttp_t http;
    llhttp8 adapter;
    /* The target or reason, then each name and value, all ended by '\n'. Freed once taken. */
    char *text;
    size_t text_size, text_capacity, line_start;
    size_t head_size, max_head_size, extensions_size;
    uint32_t field_count, max_field_count;
    const char *error_code, *error_reason; /* for a check of ours */
    uint8_t event, flags;
    bool in_message, in_trailers, in_codings;
} parser;

static _Thread_local struct {
    int32_t *details;
    const char *input;
} shared;

/* ---- Gathering the head ---- */

static int fail(parser *self, const char *code, const char *reason)
{
    self->error_code = code;
    self->error_reason = reason;
    return HPE_USER;
}

static int append(parser *self, const char *bytes, size_t size)
{
    if (!self->text || size > self->text_capacity - self->text_size) {
        size_t capacity = MAX(FIRST_TEXT_CAPACITY, 2 * (self->text_size + size));
        char *text = realloc(self->text, capacity);
        if (!text)
            return fail(self, "ENOMEM", "Out of memory");
        self->text = text;
        self->text_capacity = capacity;
    }
    memcpy(self->text + self->text_size, bytes, size);
    self->text_size += size;
    return HPE_OK;
}

static void drop_text(parser *self)
{
    free(self->text);
    self->text = NULL;
    self->text_size = self->text_capacity = self->line_start = self->head_size = 0;
    self->field_count = 0;
}

static int on_text(llhttp_t *http, const char *bytes, size_t size)
{
    parser *self = http->data;
    self->head_size += size;
    if (self->head_size >= self->max_head_size)
        return fail(self, "HPE_HEADER_OVERFLOW", "Header overflow");
    return append(self, bytes, size);
}

static int end_line(llhttp_t *http)
{
    parser *self = http->data;
    self->line_start = self->text_size + 1;
    return append(self, "\n", 1);
}

static bool line_is(const parser *self, const char *name)
{
    size_t size = strlen(name);
    return self->text_size - self->line_start == size &&
           g_ascii_strncasecmp(self->text + self->line_start, name, size) == 0;
}

/* llhttp 8 looks for this only at the end of a head, and never in trailers. */
static int check_framing(parser *self)
{
    if (LLHTTP_VERSION_MAJOR > 8 || self->adapter.validation == VALIDATION_INSECURE)
        return HPE_OK;
    if (self->http.flags & F_CONTENT_LENGTH && line_is(self, "transfer-encoding"))
        return fail(self, "HPE_INVALID_TRANSFER_ENCODING",
                    "Transfer-Encoding can't be present with Content-Length");
    if (self->http.flags & F_TRANSFER_ENCODING && line_is(self, "content-length"))
        return fail(self, "HPE_INVALID_CONTENT_LENGTH",
                    "Content-Length can't be present with Transfer-Encoding");
    return HPE_OK;
}

static int end_name(llhttp_t *http)
{
    parser *self = http->data;
    if (self->max_field_count > 0 && ++self->field_count > self->max_field_count)
        return fail(self, "HPE_HEADER_OVERFLOW", "Header overflow");
    if (check_framing(self) != HPE_OK)
        return HPE_USER;
    if (line_is(self, "host"))
        self->flags |= HAS_HOST;
    else if (line_is(self, "expect"))
        self->flags |= HAS_EXPECT;
    self->in_codings = line_is(self, "transfer-encoding");
    return end_line(http);
}

/* Before 9.4, llhttp overlooks an empty Transfer-Encoding, which a proxy might not. */
static int end_value(llhttp_t *http)
{
    parser *self = http->data;
    if (self->in_codings && self->text_size == self->line_start)
        return fail(self, "HPE_INVALID_TRANSFER_ENCODING",
                    "Invalid `Transfer-Encoding` header value");
    while (self->text_size > self->line_start &&
           (self->text[self->text_size - 1] == ' ' || self->text[self->text_size - 1] == '\t'))
        self->text_size--;
    return end_line(http);
}

/* A response may have no reason, and then llhttp may not report its end. */
static int on_name(llhttp_t *http, const char *bytes, size_t size)
{
    parser *self = http->data;
    int status = self->line_start == 0 && !self->in_trailers ? end_line(http) : HPE_OK;
    return status ? status : on_text(http, bytes, size);
}

/* ---- Events ---- */

static int pause_with(parser *self, uint8_t event)
{
    self->event = event;
    return HPE_PAUSED;
}

static int on_begin(llhttp_t *http)
{
    parser *self = http->data;
    drop_text(self);
    self->flags = 0;
    self->in_message = true;
    self->in_trailers = false;
    llhttp8_note_begin(&self->adapter);
    return pause_with(self, EVENT_BEGIN);
}

static int on_head(llhttp_t *http)
{
    parser *self = http->data;
    int method = llhttp8_is_query(&self->adapter) ? METHOD_QUERY : http->method;
    bool has_body_header = http->flags & (F_CONTENT_LENGTH | F_TRANSFER_ENCODING);
    shared.details[AT_CODE] = http->type == HTTP_REQUEST ? method : http->status_code;
    shared.details[AT_MAJOR] = http->http_major;
    shared.details[AT_MINOR] = http->http_minor;
    shared.details[AT_FLAGS] = self->flags | (llhttp_should_keep_alive(http) ? KEEP_ALIVE : 0) |
                               (http->upgrade ? UPGRADE : 0) |
                               (has_body_header ? HAS_BODY_HEADER : 0);
    self->in_trailers = true;
    llhttp8_note_head(&self->adapter);
    return pause_with(self, EVENT_HEAD);
}

static int on_body(llhttp_t *http, const char *bytes, size_t size)
{
    parser *self = http->data;
    if (size == 0)
        return HPE_OK;
    shared.details[AT_BODY_START] = (int32_t)(bytes - shared.input);
    shared.details[AT_BODY_END] = (int32_t)(bytes - shared.input + (ptrdiff_t)size);
    llhttp8_note_body(&self->adapter, http);
    return pause_with(self, EVENT_BODY);
}

static int on_end(llhttp_t *http)
{
    parser *self = http->data;
    self->in_message = false;
    llhttp8_note_end(&self->adapter);
    shared.details[AT_FLAGS] = self->text != NULL; /* whether there are trailers */
    return pause_with(self, EVENT_END);
}

static int on_chunk_header(llhttp_t *http)
{
    ((parser *)http->data)->extensions_size = 0;
    return HPE_OK;
}

static int on_extension(llhttp_t *http, const char *bytes, size_t size)
{
    (void)bytes;
    parser *self = http->data;
    self->extensions_size += size;
    if (self->extensions_size > MAX_CHUNK_EXTENSIONS_SIZE)
        return fail(self, "HPE_CHUNK_EXTENSIONS_OVERFLOW", CHUNK_EXTENSIONS_OVERFLOW);
    return HPE_OK;
}

static const llhttp_settings_t settings = {
    .on_message_begin = on_begin,
    .on_url = on_text,
    .on_url_complete = end_line,
    .on_status = on_text,
    .on_header_field = on_name,
    .on_header_field_complete = end_name,
    .on_header_value = on_text,
    .on_header_value_complete = end_value,
    .on_headers_complete = on_head,
    .on_chunk_header = on_chunk_header,
    .on_chunk_extension_name = on_extension,
    .on_chunk_extension_value = on_extension,
    .on_body = on_body,
    .on_message_complete = on_end,
};

/* ---- Natives ---- */

static void finalize(void *data)
{
    drop_text(data);
    free(data);
}

static const js_box_class parser_class = {"HTTPParser", finalize, sizeof(parser)};

static parser *parser_in(js_args args)
{
    return js_unbox(js_arg(args, 0), &parser_class);
}

static void set_leniency(llhttp_t *http, http_validation level)
{
    bool is_insecure = level == VALIDATION_INSECURE;
    llhttp_set_lenient_headers(http, is_insecure);
    llhttp_set_lenient_chunked_length(http, is_insecure);
    llhttp_set_lenient_keep_alive(http, is_insecure);
    llhttp_set_lenient_transfer_encoding(http, is_insecure);
    if (is_insecure)
        http->lenient_flags |= LENIENT_VERSION; /* version 8 has no function for it */
#if LLHTTP_VERSION_MAJOR > 8
    llhttp_set_lenient_headers(http, level != VALIDATION_STRICT);
    llhttp_set_lenient_data_after_close(http, is_insecure);
    llhttp_set_lenient_optional_lf_after_cr(http, is_insecure);
    llhttp_set_lenient_optional_cr_before_lf(http, is_insecure);
    llhttp_set_lenient_optional_crlf_after_chunk(http, is_insecure);
    llhttp_set_lenient_spaces_after_chunk_size(http, is_insecure);
#endif
}

static js_value create(js_args args)
{
    parser *self = calloc(1, sizeof *self);
    if (!self)
        return js_throw_out_of_memory();
    llhttp_init(&self->http, js_is_true(js_arg(args, 0)) ? HTTP_REQUEST : HTTP_RESPONSE, &settings);
    self->http.data = self;
    self->max_head_size = (size_t)js_to_int64(js_arg(args, 1));
    self->adapter.validation = (http_validation)js_to_int(js_arg(args, 2));
    self->max_field_count = (uint32_t)MAX(0, js_to_int(js_arg(args, 3)));
    set_leniency(&self->http, self->adapter.validation);
    return js_box(&parser_class, self);
}

static js_value event_of(parser *self, llhttp_errno_t status)
{
    if (status == HPE_PAUSED) {
        llhttp_resume(&self->http);
        return js_int(self->event);
    }
    if (status == HPE_PAUSED_UPGRADE) {
        llhttp_resume_after_upgrade(&self->http);
        return js_int(EVENT_UPGRADE);
    }
    return js_int(status == HPE_OK ? EVENT_NONE : EVENT_ERROR);
}

/* Parses up to the next event, and leaves `*at` there. */
static llhttp_errno_t advance(parser *self, const char **at, const char *end)
{
    if (LLHTTP_VERSION_MAJOR == 8)
        return llhttp8_execute(&self->adapter, &self->http, at, end);
    llhttp_errno_t status = llhttp_execute(&self->http, *at, (size_t)(end - *at));
    *at = status == HPE_OK ? end : llhttp_get_error_pos(&self->http);
    return status;
}

static js_value take_text_of(parser *self)
{
    js_value text = js_string_from_latin1(self->text ? self->text : "", self->text_size);
    drop_text(self);
    return text;
}

/* A request with no body ends with its head, and saying so there saves a call. */
static void end_with_head(parser *self, const char *at)
{
    int32_t flags = shared.details[AT_FLAGS];
    if (self->http.type != HTTP_REQUEST || flags & (UPGRADE | HAS_BODY_HEADER))
        return;
    if (advance(self, &at, at) == HPE_PAUSED) {
        llhttp_resume(&self->http);
        shared.details[AT_FLAGS] = flags | ENDED;
    }
}

static js_value next(js_args args)
{
    parser *self = parser_in(args);
    js_bytes bytes = js_bytes_of(js_arg(args, 1));
    size_t size = MIN((size_t)js_to_int(js_arg(args, 3)), bytes.size);
    size_t offset = MIN((size_t)js_to_int(js_arg(args, 2)), size);
    shared.details[AT_BEGAN] = false;
    if (!self)
        return js_int(EVENT_NONE);
    traffic_report_http();
    shared.details[AT_OFFSET] = (int32_t)offset;
    if (llhttp_get_errno(&self->http) != HPE_OK)
        return js_int(EVENT_ERROR);

    shared.input = bytes.data ? (const char *)bytes.data : "";
    const char *at = shared.input + offset, *end = shared.input + size;
    llhttp_errno_t status = advance(self, &at, end);
    /* No program hears of a beginning, so it is told along with the event that follows. */
    if (status == HPE_PAUSED && self->event == EVENT_BEGIN) {
        shared.details[AT_BEGAN] = true;
        llhttp_resume(&self->http);
        status = advance(self, &at, end);
    }
    shared.details[AT_OFFSET] = (int32_t)(at - shared.input);
    js_value event = event_of(self, status);
    if (status != HPE_PAUSED || self->event != EVENT_HEAD)
        return event;
    js_value text = take_text_of(self);
    if (js_is_true(js_arg(args, 4)))
        end_with_head(self, at);
    return text;
}

static js_value finish(js_args args)
{
    parser *self = parser_in(args);
    if (!self || !self->in_message)
        return js_int(EVENT_NONE);
    llhttp_errno_t status = llhttp_finish(&self->http);
    if (status == HPE_INVALID_EOF_STATE)
        fail(self, "HPE_INVALID_EOF_STATE", "Invalid EOF state");
    return event_of(self, status);
}

static js_value take_trailers(js_args args)
{
    parser *self = parser_in(args);
    return self && self->text ? take_text_of(self) : js_undefined();
}

static js_value steer(js_args args)
{
    parser *self = parser_in(args);
    if (self && js_is_true(js_arg(args, 1)))
        self->http.flags |= F_SKIPBODY;
    if (self)
        self->http.upgrade = js_is_true(js_arg(args, 2));
    return js_undefined();
}

static js_value describe_error(js_args args)
{
    parser *self = parser_in(args);
    if (!self)
        return js_undefined();
    if (!self->error_code && llhttp_get_errno(&self->http) == HPE_USER)
        fail(self, "HPE_CHUNK_EXTENSIONS_OVERFLOW", CHUNK_EXTENSIONS_OVERFLOW);
    const char *code =
        self->error_code ? self->error_code : llhttp_errno_name(llhttp_get_errno(&self->http));
    const char *reason =
        self->error_reason ? self->error_reason : llhttp_get_error_reason(&self->http);
    js_value error = js_object();
    bool ok = error && js_set(error, "code", js_string(code)) &&
              js_set(error, "reason", js_string(reason ? reason : ""));
    return ok ? error : NULL;
}

static js_value method_name(js_args args)
{
    int method = js_to_int(js_arg(args, 0));
    if (method < 0 || method > HTTP_FLUSH)
        return js_string("QUERY");
    return js_string(llhttp_method_name(method));
}

static bool extend(js_value exports)
{
    int32_t *details = calloc(AT_COUNT, sizeof *details);
    js_value block =
        details ? js_buffer_adopt(details, AT_COUNT * sizeof *details) : js_throw_out_of_memory();
    if (!block)
        return false;
    shared.details = (int32_t *)js_pin_bytes(js_hold(block)).data;
    return js_set(exports, "details", block);
}

static const binding_function functions[] = {
    {"create", create},
    {"next", next},
    {"finish", finish},
    {"takeTrailers", take_trailers},
    {"steer", steer},
    {"describeError", describe_error},
    {"methodName", method_name},
    {0},
};

BINDING("http_parser", functions, extend);
