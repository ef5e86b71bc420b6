#include "player_file.h"

#include "compare/page_stops.h"
#include "recording.h"
#include "runtime/embedded.h"
#include "trace/report/player_page.h"

const char *page_template(const char *id)
{
    size_t index = 0;
    char url[EMBEDDED_URL_SIZE];
    if (!embedded_find(id, &index))
        g_error("the build has left out %s", id);
    return embedded_script(index, url).text;
}

bool player_file_open(player_file *self, const char *path)
{
    *self = (player_file){.path = path};
    if (!whole_file_open(&self->file, path, OUTPUT_PAGE)) {
        command_cannot_write(path);
        return false;
    }
    self->runs = g_ptr_array_new_with_free_func((GDestroyNotify)transcript_unref);
    player_page_begin(self->file.stream, page_template("text:viewer"));
    return true;
}

static repeats *begin_trace(player_file *self, const char *label, transcript *run)
{
    repeats *trace = player_page_begin_trace(self->file.stream, label, !run);
    if (run) {
        run->page = trace;
        g_ptr_array_add(self->runs, transcript_ref(run));
    }
    return trace;
}

/* ---- A run ---- */

typedef struct {
    FILE *out;
    repeats *trace;
    transcript *result;
    const traced_run *run;
} relay;

static void relay_preparation(void *data)
{
    const traced_run *run = ((relay *)data)->run;
    if (run->prepare_child)
        run->prepare_child(run->data);
}

static bool relay_line(void *data, const char *line, size_t size)
{
    const relay *to = data;
    trace_reader *reader = to->result ? to->result->reader : NULL;
    bool was_whole = reader && !trace_reader_problem(reader);
    if (!reader)
        repeats_add(to->trace, line, size);
    else if (!trace_reader_take(reader, line, size) && was_whole)
        cli_complain("the page lacks part of the run, as its trace %s",
                     trace_reader_problem(reader));
    return !ferror(to->out);
}

/* The page takes a second cut, to say how the run ended. */
static void relay_late_cut(void *data, const char *line, size_t size)
{
    repeats_add(((relay *)data)->trace, line, size);
}

int player_file_add_run(player_file *self, const char *label, const traced_run *run,
                        transcript *result)
{
    repeats *trace = begin_trace(self, label, result);
    traced_run relayed = *run;
    relayed.data = &(relay){self->file.stream, trace, result, run};
    relayed.prepare_child = relay_preparation;
    relayed.on_line = relay_line;
    relayed.on_pause = NULL;
    relayed.on_late_cut = relay_late_cut;

    int status = traced_run_wait(&relayed);
    player_page_end_trace(self->file.stream, trace);
    self->has_failed |= status < 0;
    return status;
}

/* ---- A saved trace ---- */

bool player_file_add_saved(player_file *self, const char *label, const char *trace_path)
{
    g_autoptr(transcript) run = transcript_new("");
    repeats *trace = begin_trace(self, label, run);
    bool is_read = read_saved_trace(trace_path, run->reader);
    player_page_end_trace(self->file.stream, trace);
    self->has_failed |= !is_read;
    return is_read;
}

/* ---- The finished page ---- */

bool player_file_close(player_file *self)
{
    g_autoptr(GPtrArray) runs = g_steal_pointer(&self->runs);
    if (self->has_failed) {
        whole_file_abandon(&self->file);
        return false;
    }
    g_autofree char *partings = page_stops_to_json((transcript **)runs->pdata, runs->len);
    player_page_end(self->file.stream, page_template("text:viewer"), partings);
    if (whole_file_commit(&self->file))
        return true;
    command_cannot_write(self->path);
    return false;
}

static bool is_set(const char *variable)
{
    const char *value = g_getenv(variable);
    return value && value[0];
}

void player_file_announce(const char *path, bool may_open)
{
    if (output_is_stream(path))
        return;
    cli_complain("wrote %s", path);
    if (!may_open || !(is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")))
        return;
    /* An absolute path cannot be taken for an option or a URL. */
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(GError) error = NULL;
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    if (!g_spawn_async(NULL, (char *[]){"xdg-open", absolute, NULL}, NULL, flags, NULL, NULL, NULL,
                       &error))
        cli_complain("open it in a browser yourself: %s", error->message);
}
