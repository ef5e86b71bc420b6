#include "transcript.h"

#include "trace/report/player_page.h"
#include "trace/report/wording.h"

#include <string.h>

/* A write that is not found, as it was no UTF-8, costs a search of all the rest. */
enum { MAX_MISSES = 100, MAX_LINES = 1000000 };

typedef struct {
    const char *text;
    size_t size;
    const callback *by;
    trace_place at;
    uint64_t event;
    const char *error, *message; /* if it is the report of one */
} traced_write;

typedef struct transcript_draft {
    GStringChunk *strings;
    GArray *writes;
    trace_place at;
    const char *unreported_error, *its_message, *its_gist;
    uint64_t error_event, line_event;
    int status;
    bool is_finished;
    GString *line;
    const traced_write *line_source;
} transcript_draft;

/* ---- The trace ---- */

static void note_error(transcript *self, const trace_event *event)
{
    transcript_draft *draft = self->draft;
    if (trace_flag(event, "handled"))
        return;
    const char *message = trace_text(event, "message"), *colon = strstr(message, ": ");
    g_autofree char *text = wording_of_error(event), *start = g_strdup(colon ? colon + 2 : message);
    draft->error_event = event->number;
    draft->unreported_error = g_intern_string(text);
    draft->its_message = g_intern_string(message);
    draft->its_gist = g_intern_string(g_strdelimit(start, "\n", '\0'));
    self->has_fatal_rejection |= trace_term(event, "origin") == TRACE_ORIGIN_UNHANDLED_REJECTION;
}

static void note_write(transcript *self, const trace_event *event)
{
    transcript_draft *draft = self->draft;
    bool is_firsts = event->actor->number == 0;
    traced_write added = {.size = trace_text_size(event, "text"),
                          .by = is_firsts ? history_last(self->history) : NULL,
                          .at = is_firsts ? draft->at : (trace_place){0},
                          .event = event->number};
    added.text =
        g_string_chunk_insert_len(draft->strings, trace_text(event, "text"), (gssize)added.size);
    if (draft->unreported_error && trace_count(event, "fd") == 2 &&
        strstr(added.text, draft->its_gist)) {
        added.error = g_steal_pointer(&draft->unreported_error);
        added.message = draft->its_message;
        added.event = draft->error_event;
    }
    g_array_append_val(draft->writes, added);
}

static void note_cut(transcript *self)
{
    g_autoptr(GList) items = trace_reader_items(self->reader);
    for (const GList *link = items; link && !self->kept_alive_by; link = link->next) {
        const trace_item *item = link->data;
        if (item->keeps_alive) {
            self->kept_alive_by = wording_of_placed_item(item);
            self->keeper_kind = item->kind;
        }
    }
}

static void visit(void *data, const trace_event *event)
{
    transcript *self = data;
    if (self->page)
        player_page_add_event(self->page, event);
    self->last_event = event->number;
    self->loop = event->loop;
    /* Of the other actors, only what they print is compared. */
    if (event->actor->number > 0) {
        if (event->kind == TRACE_OUTPUT)
            note_write(self, event);
        return;
    }
    history_follow(self->history, event);
    self->has_exited |= event->kind == TRACE_EXIT;
    if (event->kind == TRACE_EXIT)
        self->draft->status = (int)MIN(trace_count(event, "status"), G_MAXINT);
    else if (event->kind == TRACE_RUN)
        self->draft->at = (trace_place){0};
    else if (event->kind == TRACE_LINE)
        self->draft->at = event->at;
    else if (event->kind == TRACE_ERROR)
        note_error(self, event);
    else if (event->kind == TRACE_OUTPUT)
        note_write(self, event);
    else if (event->kind == TRACE_CUT && trace_term(event, "why") == TRACE_CUT_LIMIT)
        self->has_reached_limit = true;
    else if (event->kind == TRACE_CUT)
        note_cut(self);
}

/* ---- Lines ---- */

static void add_line(transcript *self, line_kind kind, const char *text, size_t size,
                     const traced_write *source)
{
    transcript_line added = {
        .kind = kind,
        .text = g_string_chunk_insert_len(self->draft->strings, text, (gssize)size),
        .size = size,
        .message = kind == LINE_ERROR ? source->message : ""};
    if (source) {
        added.by = source->by;
        added.at = source->at;
        self->draft->line_event = source->event;
    }
    added.event =
        kind == LINE_STATUS || kind == LINE_CUT ? self->last_event : self->draft->line_event;
    g_array_append_val(self->lines, added);
}

/* A warning begins with the process's id, which no two runs share. */
static void hide_process_id(GString *line)
{
    size_t start = strlen("(node:");
    size_t digits =
        g_str_has_prefix(line->str, "(node:") ? strspn(line->str + start, "0123456789") : 0;
    if (digits > 0 && line->str[start + digits] == ')')
        g_string_insert(g_string_erase(line, (gssize)start, (gssize)digits), (gssize)start, "PID");
}

static void end_line(transcript *self)
{
    GString *line = self->draft->line;
    hide_process_id(line);
    add_line(self, LINE_OUTPUT, line->str, line->len, self->draft->line_source);
    g_string_truncate(line, 0);
}

/* A line that several callbacks wrote is the first one's. */
static void add_output(transcript *self, const char *text, const char *end,
                       const traced_write *source)
{
    transcript_draft *draft = self->draft;
    while (text < end && self->lines->len < MAX_LINES) {
        const char *stop = memchr(text, '\n', end - text);
        if (draft->line->len == 0)
            draft->line_source = source;
        g_string_append_len(draft->line, text, (stop ? stop : end) - text);
        if (stop)
            end_line(self);
        text = stop ? stop + 1 : end;
    }
}

static void end_open_line(transcript *self)
{
    if (self->draft->line->len > 0)
        end_line(self);
}

void transcript_finish(transcript *self, const char *output, size_t size, int status,
                       const char *cut)
{
    self->draft->is_finished = true;
    const char *end = output + size;
    const GArray *writes = self->draft->writes;
    for (size_t i = 0, misses = 0; i < writes->len && misses < MAX_MISSES; i++) {
        const traced_write *each = &g_array_index(writes, traced_write, i);
        const char *found = memmem(output, end - output, each->text, each->size);
        misses += !found;
        if (!found)
            continue;
        add_output(self, output, found, NULL);
        output = found + each->size;
        if (each->error) {
            end_open_line(self);
            add_line(self, LINE_ERROR, each->error, strlen(each->error), each);
        } else {
            add_output(self, found, output, each);
        }
    }
    add_output(self, output, end, NULL);
    end_open_line(self);

    cut = self->lines->len >= MAX_LINES ? "too many lines to compare" : cut;
    g_autofree char *ending =
        cut ? g_strdup_printf("[%s]", cut) : g_strdup_printf("[exit status %d]", status);
    if (cut || status != 0)
        add_line(self, cut ? LINE_CUT : LINE_STATUS, ending, strlen(ending), NULL);
}

void transcript_finish_from_trace(transcript *self)
{
    if (self->draft->is_finished)
        return;
    g_autoptr(GString) output = g_string_new(NULL);
    for (size_t i = 0; i < self->draft->writes->len; i++) {
        const traced_write *each = &g_array_index(self->draft->writes, traced_write, i);
        g_string_append_len(output, each->text, (gssize)each->size);
    }
    transcript_finish(self, output->str, output->len, self->draft->status,
                      self->has_exited ? NULL : "cut");
}

const transcript_line *transcript_line_at(const transcript *self, size_t index)
{
    return index < self->lines->len ? &g_array_index(self->lines, transcript_line, index) : NULL;
}

transcript *transcript_new(const char *loop_name)
{
    transcript *self = g_rc_box_new(transcript);
    *self = (transcript){
        .loop_name = loop_name,
        .reader = trace_reader_new(visit, self, NULL),
        .history = history_new(),
        .lines = g_array_new(FALSE, FALSE, sizeof(transcript_line)),
        .draft = g_new(transcript_draft, 1),
    };
    *self->draft = (transcript_draft){.strings = g_string_chunk_new(4096),
                                      .writes = g_array_new(FALSE, FALSE, sizeof(traced_write)),
                                      .line = g_string_new(NULL)};
    return self;
}

transcript *transcript_ref(transcript *self)
{
    return g_rc_box_acquire(self);
}

static void clear(gpointer data)
{
    transcript *self = data;
    trace_reader_free(self->reader);
    history_free(self->history);
    g_free(self->kept_alive_by);
    g_array_unref(self->lines);
    g_string_chunk_free(self->draft->strings);
    g_array_unref(self->draft->writes);
    g_string_free(self->draft->line, TRUE);
    g_free(self->draft);
}

void transcript_unref(transcript *self)
{
    g_rc_box_release_full(self, clear);
}
