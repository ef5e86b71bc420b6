/*
 * The two versions differ in how lines may begin and end, and in what may follow a chunk's size.
 * Runs of plain lines, and bodies, go straight to llhttp. The rest is judged here a byte at a time,
 * and llhttp is given its plain spelling, so llhttp alone decides how long a body is.
 */
#include "bindings/llhttp8.h"

#include <glib.h>
#include <string.h>

enum { PART_BETWEEN, PART_LINES, PART_AFTER_HEAD, PART_BODY, PART_CHUNK_LINE, PART_CHUNK_END };
/* The places in PART_LINES, and those in PART_CHUNK_LINE. */
enum { IN_FIRST_LINE, BEFORE_FIELDS, BEFORE_FIELD, IN_NAME, BEFORE_VALUE, IN_VALUE };
enum { IN_SIZE, AFTER_SIZE, BEFORE_KEY, IN_KEY, IN_SETTING, IN_QUOTES, IN_ESCAPE, AFTER_QUOTES };

/* The columns of the digits in "HTTP/1.1 200". */
enum { STATUS_START = 9, STATUS_END = 12 };
/* Values of `header_state` after which version 8 takes a space and no tab. Close is between. */
enum { STATE_LENGTH = 2, STATE_KEEP_ALIVE = 5, STATE_UPGRADE = 7 };
static const char QUERY[] = "QUERY";

static llhttp_errno_t feed(llhttp_t *http, const char *text)
{
    return llhttp_execute(http, text, strlen(text));
}

static llhttp_errno_t pass(llhttp_t *http, const char **at, const char *end)
{
    llhttp_errno_t status = llhttp_execute(http, *at, (size_t)(end - *at));
    *at = status == HPE_OK ? end : llhttp_get_error_pos(http);
    return status;
}

static llhttp_errno_t refuse(llhttp_t *http, llhttp_errno_t error, const char *reason)
{
    http->error = error;
    http->reason = reason;
    return error;
}

static void enter(llhttp8 *self, uint8_t part, uint8_t place)
{
    self->part = part;
    self->place = place;
    self->column = self->extensions_size = self->spaces = 0;
    self->is_after_cr = false;
}

static bool is_insecure(const llhttp8 *self)
{
    return self->validation == VALIDATION_INSECURE;
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static bool is_control(char byte)
{
    return byte != '\t' && g_ascii_iscntrl(byte);
}

/* ---- The lines of a head, and trailers ---- */

static bool is_plain_first_line(const llhttp_t *http, const char *line, size_t size)
{
    if (memchr(line, '\r', size))
        return false;
    if (http->type == HTTP_REQUEST)
        return *line != *QUERY;
    return size > STATUS_END && line[STATUS_END] == ' ' &&
           strspn(line + STATUS_START, "0123456789") == STATUS_END - STATUS_START;
}

/* Only Content-Length and the two Connection headers mind a tab. */
static bool has_odd_tab(const char *line, size_t size)
{
    return (*line == 'C' || *line == 'c' || *line == 'P' || *line == 'p') &&
           memchr(line, '\t', size);
}

/* Goes past the whole lines that both versions read alike, up to the end of the head. */
static const char *skip_plain_lines(llhttp8 *self, const llhttp_t *http, const char *at,
                                    const char *end)
{
    for (const char *lf; (lf = memchr(at, '\n', (size_t)(end - at))) && lf > at; at = lf + 1) {
        size_t size = (size_t)(lf - at) - 1;
        if (at[size] != '\r' || is_blank(*at) || *at == ':' || has_odd_tab(at, size))
            break;
        if (size == 0)
            return lf + 1;
        if (self->place == IN_FIRST_LINE && !is_plain_first_line(http, at, size))
            break;
        self->place = self->place == IN_FIRST_LINE ? BEFORE_FIELDS : BEFORE_FIELD;
    }
    return at;
}

static llhttp_errno_t end_line(llhttp8 *self, llhttp_t *http)
{
    enter(self, PART_LINES, self->place == IN_FIRST_LINE ? BEFORE_FIELDS : BEFORE_FIELD);
    return feed(http, "\n");
}

static llhttp_errno_t on_bare_lf(llhttp8 *self, llhttp_t *http)
{
    if (http->type == HTTP_RESPONSE && self->place == IN_FIRST_LINE &&
        self->column >= STATUS_START && self->column < STATUS_END)
        return refuse(http, HPE_INVALID_STATUS, "Invalid status code");
    llhttp_errno_t status = feed(http, "\r");
    if (status != HPE_OK)
        return status;
    bool is_first = self->place == IN_FIRST_LINE, is_request = http->type == HTTP_REQUEST;
    bool has_no_version = is_first && is_request && self->spaces < 2;
    if (is_insecure(self) || has_no_version)
        return end_line(self, http);
    if (is_first && is_request)
        return refuse(http, HPE_INVALID_VERSION, "Expected CRLF after version");
    if (is_first && self->column == STATUS_END)
        return refuse(http, HPE_INVALID_STATUS, "Invalid response status");
    if (is_first)
        return refuse(http, HPE_CR_EXPECTED, "Missing expected CR after response line");
    if (self->place == IN_VALUE)
        return refuse(http, HPE_CR_EXPECTED, "Missing expected CR after header value");
    return refuse(http, HPE_INVALID_HEADER_TOKEN,
                  self->place == BEFORE_VALUE ? "Invalid header value char"
                                              : "Invalid header field char");
}

static llhttp_errno_t after_cr(llhttp8 *self, llhttp_t *http, const char **at)
{
    if (**at == '\n') {
        ++*at;
        return end_line(self, http);
    }
    bool in_request_line = self->place == IN_FIRST_LINE && http->type == HTTP_REQUEST;
    bool in_target = in_request_line && self->spaces < 2;
    if (is_insecure(self) && self->place != IN_VALUE && !in_target)
        return end_line(self, http);
    if (in_request_line && !in_target)
        return refuse(http, HPE_STRICT, "Expected CRLF after version");
    return pass(http, at, *at + 1);
}

static llhttp_errno_t in_request_line(llhttp8 *self, llhttp_t *http, const char *byte)
{
    size_t matched = self->query_matched;
    if (matched == self->column && matched < strlen(QUERY) && *byte == QUERY[matched])
        return ++self->query_matched == strlen(QUERY) ? feed(http, "SEARCH") : HPE_OK;
    if (matched > 0 && matched < strlen(QUERY))
        return refuse(http, HPE_INVALID_METHOD, "Invalid method encountered");
    if (*byte == ' ' && !self->is_after_space)
        self->spaces++;
    self->is_after_space = *byte == ' ';
    return llhttp_execute(http, byte, 1);
}

static llhttp_errno_t in_status_line(const llhttp8 *self, llhttp_t *http, const char *byte)
{
    if (self->column >= STATUS_START && self->column < STATUS_END && !g_ascii_isdigit(*byte))
        return refuse(http, HPE_INVALID_STATUS, "Invalid status code");
    if (self->column == STATUS_END && g_ascii_isdigit(*byte))
        return refuse(http, HPE_INVALID_STATUS, "Invalid response status");
    return llhttp_execute(http, byte, 1);
}

static llhttp_errno_t before_field(llhttp8 *self, llhttp_t *http, const char *byte)
{
    if (*byte == ':')
        return refuse(http, HPE_INVALID_HEADER_TOKEN, "Invalid header token");
    bool is_folded = self->place == BEFORE_FIELD && is_blank(*byte);
    if (is_folded && !is_insecure(self))
        return refuse(http, HPE_INVALID_HEADER_TOKEN, "Unexpected whitespace after header value");
    if (is_folded)
        self->place = self->has_value ? IN_VALUE : BEFORE_VALUE;
    else if (*byte != '\r' && *byte != ' ')
        self->place = IN_NAME;
    self->has_value = self->place == IN_VALUE;
    return llhttp_execute(http, byte, 1);
}

static llhttp_errno_t in_value(llhttp8 *self, llhttp_t *http, const char *byte)
{
    if (!is_blank(*byte) && *byte != '\r') {
        self->place = IN_VALUE;
        self->has_value = true;
    }
    int state = http->header_state;
    if (*byte == '\t' &&
        (state == STATE_LENGTH || (state >= STATE_KEEP_ALIVE && state <= STATE_UPGRADE)))
        return feed(http, " ");
    if (self->validation != VALIDATION_RELAXED)
        return llhttp_execute(http, byte, 1);
    if (*byte == '\0')
        return refuse(http, HPE_INVALID_HEADER_TOKEN, "Invalid header value char");
    /* The flag forgives much else, so it is on for this byte alone. */
    llhttp_set_lenient_headers(http, true);
    llhttp_errno_t status = llhttp_execute(http, byte, 1);
    llhttp_set_lenient_headers(http, false);
    return status;
}

static llhttp_errno_t in_line(llhttp8 *self, llhttp_t *http, const char *byte)
{
    switch (self->place) {
    case IN_FIRST_LINE:
        return http->type == HTTP_REQUEST ? in_request_line(self, http, byte)
                                          : in_status_line(self, http, byte);
    case BEFORE_FIELDS:
    case BEFORE_FIELD:
        return before_field(self, http, byte);
    case IN_NAME:
        self->place = *byte == ':' ? BEFORE_VALUE : IN_NAME;
        return llhttp_execute(http, byte, 1);
    default:
        return in_value(self, http, byte);
    }
}

static llhttp_errno_t read_lines(llhttp8 *self, llhttp_t *http, const char **at, const char *end)
{
    if (self->column == 0 && self->validation == VALIDATION_STRICT) {
        const char *plain_end = skip_plain_lines(self, http, *at, end);
        if (plain_end > *at)
            return pass(http, at, plain_end);
    }
    if (self->is_after_cr)
        return after_cr(self, http, at);
    const char *byte = (*at)++;
    if (*byte == '\n')
        return on_bare_lf(self, http);
    llhttp_errno_t status = in_line(self, http, byte);
    self->is_after_cr = *byte == '\r';
    self->column += self->column < UINT32_MAX;
    return status;
}

/* ---- Chunks ---- */

static bool is_token(char byte)
{
    return g_ascii_isalnum(byte) || (byte && strchr("!#$%&'*+-.^_`|~", byte));
}

static llhttp_errno_t end_chunk_line(llhttp8 *self, llhttp_t *http)
{
    llhttp_errno_t status = feed(http, "\r\n");
    enter(self, http->content_length > 0 ? PART_BODY : PART_LINES, BEFORE_FIELD);
    self->has_value = false;
    return status;
}

/* The place that a byte of an extension leads to, or -1. */
static int next_in_extension(int place, char byte)
{
    if (place == IN_QUOTES || place == IN_ESCAPE) {
        if (is_control(byte))
            return -1;
        if (place == IN_QUOTES && (byte == '"' || byte == '\\'))
            return byte == '"' ? AFTER_QUOTES : IN_ESCAPE;
        return IN_QUOTES;
    }
    if (byte == ';')
        return BEFORE_KEY;
    if (place == IN_SETTING)
        return byte == '"' ? IN_QUOTES : is_token(byte) ? IN_SETTING : -1;
    if (place == AFTER_QUOTES)
        return -1;
    return byte == '=' ? IN_SETTING : is_token(byte) ? IN_KEY : -1;
}

static llhttp_errno_t in_extension(llhttp8 *self, llhttp_t *http, char byte)
{
    int place = next_in_extension(self->place, byte);
    if (place < 0)
        return refuse(http, HPE_STRICT, "Invalid character in chunk extensions");
    bool is_separator = place == BEFORE_KEY || (place == IN_SETTING && byte == '=');
    self->place = (uint8_t)place;
    if (!is_separator && ++self->extensions_size > MAX_CHUNK_EXTENSIONS_SIZE)
        return refuse(http, HPE_USER, CHUNK_EXTENSIONS_OVERFLOW);
    return HPE_OK;
}

static llhttp_errno_t read_chunk_line(llhttp8 *self, llhttp_t *http, const char **at)
{
    char byte = **at;
    if (self->is_after_cr) {
        if (byte != '\n' && !is_insecure(self))
            return refuse(http, HPE_STRICT, "Expected LF after chunk size");
        *at += byte == '\n';
        return end_chunk_line(self, http);
    }
    if (self->place == IN_SIZE && (self->column == 0 || g_ascii_isxdigit(byte))) {
        self->column = 1;
        return pass(http, at, *at + 1);
    }
    ++*at;
    bool is_quoted = self->place == IN_QUOTES || self->place == IN_ESCAPE;
    if (byte == '\n' && !is_quoted) {
        return is_insecure(self)
                   ? end_chunk_line(self, http)
                   : refuse(http, HPE_CR_EXPECTED, "Missing expected CR after chunk size");
    }
    self->is_after_cr = byte == '\r' && !is_quoted && self->place != BEFORE_KEY;
    if (self->is_after_cr)
        return HPE_OK;
    if (self->place > AFTER_SIZE)
        return in_extension(self, http, byte);
    if (byte != ';' && !(is_blank(byte) && is_insecure(self)))
        return refuse(http, HPE_INVALID_CHUNK_SIZE, "Invalid character in chunk size");
    self->place = byte == ';' ? BEFORE_KEY : AFTER_SIZE;
    return HPE_OK;
}

static llhttp_errno_t read_chunk_end(llhttp8 *self, llhttp_t *http, const char **at)
{
    char byte = **at;
    if (byte == '\r' && !self->is_after_cr) {
        ++*at;
        self->is_after_cr = true;
        return HPE_OK;
    }
    if (byte != '\n' && !is_insecure(self))
        return refuse(http, HPE_STRICT, "Expected LF after chunk data");
    if (!self->is_after_cr && !is_insecure(self))
        return refuse(http, HPE_CR_EXPECTED, "Missing expected CR after chunk data");
    *at += byte == '\n';
    enter(self, PART_CHUNK_LINE, IN_SIZE);
    return feed(http, "\r\n");
}

/* ---- Messages ---- */

static llhttp_errno_t start_body(llhttp8 *self, llhttp_t *http, const char *at)
{
    int code = http->type == HTTP_RESPONSE ? http->status_code : 0;
    if ((code >= 100 && code <= 103) || code == 204 || code == 304)
        http->flags |= F_SKIPBODY;
    if (code == 101)
        http->upgrade = true;
    enter(self, http->flags & F_CHUNKED ? PART_CHUNK_LINE : PART_BODY, IN_SIZE);
    return llhttp_execute(http, at, 0);
}

llhttp_errno_t llhttp8_execute(llhttp8 *self, llhttp_t *http, const char **at, const char *end)
{
    llhttp_errno_t status = self->part == PART_AFTER_HEAD ? start_body(self, http, *at) : HPE_OK;
    while (status == HPE_OK) {
        if (self->part == PART_BETWEEN || self->part == PART_BODY)
            return pass(http, at, end);
        if (*at == end)
            break;
        if (self->part == PART_LINES)
            status = read_lines(self, http, at, end);
        else if (self->part == PART_CHUNK_LINE)
            status = read_chunk_line(self, http, at);
        else
            status = read_chunk_end(self, http, at);
    }
    return status;
}

void llhttp8_note_begin(llhttp8 *self)
{
    enter(self, PART_LINES, IN_FIRST_LINE);
    self->query_matched = 0;
}

void llhttp8_note_head(llhttp8 *self)
{
    self->part = PART_AFTER_HEAD;
}

void llhttp8_note_body(llhttp8 *self, const llhttp_t *http)
{
    if (http->flags & F_CHUNKED && http->content_length == 0)
        enter(self, PART_CHUNK_END, 0);
}

void llhttp8_note_end(llhttp8 *self)
{
    self->part = PART_BETWEEN;
}

bool llhttp8_is_query(const llhttp8 *self)
{
    return self->query_matched > 0;
}
