#include "missing_apis.h"

#include <string.h>

/* How notImplemented in lib/internal/errors.js begins its message. */
#define MESSAGE "rondo does not implement "
enum { MAX_MISSING_APIS = 20, READ_TAIL_SIZE = 1 << 20 };

static void append_tail(GString *text, GBytes *bytes)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    gsize kept = MIN(size, READ_TAIL_SIZE);
    g_autofree char *valid = g_utf8_make_valid(size ? data + size - kept : "", (gssize)kept);
    g_string_append_printf(text, "%s\n", valid);
}

/* Without colours or indentation. */
static GStrv lines_of(const run_result *failed)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_tail(text, failed->output);
    append_tail(text, failed->errors);
    g_autoptr(GRegex) colour = g_regex_new("\\e\\[[0-9;]*m", 0, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(colour, text->str, -1, 0, "", 0, NULL);
    GStrv lines = g_strsplit(plain ? plain : text->str, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strstrip(*line);
    return lines;
}

static bool is_frame(const char *line)
{
    return g_str_has_prefix(line, "at ");
}

/* A mere warning does not count if some other error follows it. */
static bool is_named_as_failure(GStrv lines, const char *api)
{
    g_autofree char *message = g_strconcat(MESSAGE, api, NULL);
    bool is_named = false;
    for (; *lines; lines++) {
        bool is_error = strstr(*lines, "Error") && !is_frame(*lines);
        if (strstr(*lines, message) && is_error)
            return true;
        is_named = strstr(*lines, message) || (is_named && !is_error);
    }
    return is_named;
}

/* Whether the innermost frame of the program, in some stack, is in that package. */
static bool has_thrown(GStrv lines, const char *package)
{
    g_autofree char *folder = g_strconcat("node_modules/", package, "/", NULL);
    for (bool is_innermost = true; *lines; lines++) {
        /* Some reporters leave out the "at". */
        bool is_place = is_frame(*lines) || strstr(*lines, "node_modules/");
        if (is_place && (strstr(*lines, "(node:") || !strchr(*lines, ':') ||
                         g_str_has_prefix(*lines, "at node:")))
            continue;
        if (is_place && is_innermost && strstr(*lines, folder))
            return true;
        is_innermost = !is_place;
    }
    return false;
}

static bool is_known(const GArray *found, const char *text)
{
    for (guint i = 0; i < found->len; i++)
        if (g_str_has_prefix(text, g_array_index(found, missing_api, i).asked.detail))
            return true;
    return false;
}

/* A child writes no notes, so its words are all that there is. */
static void add_quoted(GArray *found, GStrv lines)
{
    for (; *lines && found->len < MAX_MISSING_APIS; lines++) {
        const char *api = strstr(*lines, MESSAGE);
        if (!api || is_known(found, api += strlen(MESSAGE)))
            continue;
        missing_api next = {{.kind = NOTE_MISSING_API}, true};
        g_strlcpy(next.asked.detail, api, sizeof next.asked.detail);
        /* A reason may follow, or the end of the string that a reporter has put it in. */
        next.asked.detail[strcspn(api, "\"\\") % sizeof next.asked.detail] = '\0';
        char *reason = strstr(next.asked.detail, ": ");
        if (reason)
            *reason = '\0';
        if (*next.asked.detail)
            g_array_append_val(found, next);
    }
}

GArray *missing_apis_of(const run_result *failed)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(missing_api));
    g_auto(GStrv) lines = lines_of(failed);
    for (size_t i = 0; i < failed->note_count; i++) {
        const run_note *note = &failed->notes[i];
        if (note->kind != NOTE_MISSING_API)
            continue;
        missing_api next = {*note, is_named_as_failure(lines, note->detail) ||
                                       (*note->package && has_thrown(lines, note->package))};
        g_array_append_val(found, next);
    }
    if (run_result_has_note(failed, NOTE_CHILD) ||
        run_result_has_note(failed, NOTE_TESTS_ELSEWHERE))
        add_quoted(found, lines);
    return found;
}

bool fails_for_missing_api(const run_result *failed)
{
    g_autoptr(GArray) found = missing_apis_of(failed);
    for (guint i = 0; i < found->len; i++)
        if (g_array_index(found, missing_api, i).is_cause)
            return true;
    return false;
}
