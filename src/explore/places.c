#include "places.h"

#include "record/draft.h"
#include "schedule/wording.h"

#include <string.h>

/* NULL unless it lies in that folder. */
static const char *path_within(const char *path, const char *folder)
{
    size_t size = strlen(folder);
    return size > 0 && g_str_has_prefix(path, folder) && path[size] == '/' ? path + size + 1 : NULL;
}

char *shown_path(const char *path)
{
    g_autofree char *here = g_get_current_dir();
    const char *within = path_within(path, here);
    return g_utf8_make_valid(within ? within : path, -1);
}

char *frame_to_text(const account *self, const story_frame *frame)
{
    g_autofree char *path = shown_path(account_text(self, frame->file));
    return g_strdup_printf("%s:%d", path, frame->line);
}

char *frame_source(const account *self, const story_frame *frame, int offset)
{
    static const char mark[] = "\xef\xbb\xbf";
    const char *path = draft_or_file(account_text(self, frame->file));
    g_autofree char *text = NULL;
    if (frame->line + offset < 1 || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &text, NULL, NULL))
        return NULL;
    const char *start = text + (g_str_has_prefix(text, mark) ? strlen(mark) : 0);
    for (int line = 1; line < frame->line + offset; line++) {
        if (!(start = strchr(start, '\n')))
            return NULL;
        start++;
    }
    return g_strchomp(g_utf8_make_valid(start, strchrnul(start, '\n') - start));
}

const story_frame *package_frame_of(const operation *of)
{
    return of->told->package_count ? &of->told->packages[of->told->package_count - 1] : NULL;
}

const story_frame *frame_of_operation(const operation *of)
{
    return of->told->frame_count ? of->told->frames : package_frame_of(of);
}

char *operation_name(const operation *of)
{
    event_subject about = of->subject;
    about.line = 0;
    if (of->is_cut) {
        g_autofree char *label = subject_to_label(&about);
        return g_strconcat("the ", label, NULL);
    }
    if (about.part != EXCHANGE_NONE && about.whose_line == LINE_OF_OPENER)
        return g_strdup(about.part == EXCHANGE_REQUEST ? "a request on the connection"
                                                       : "a reply on the connection");
    if (about.part != EXCHANGE_NONE)
        return g_strdup(about.part == EXCHANGE_REQUEST ? "the request" : "the reply");
    g_autofree char *name = subject_to_text(&about, 0);
    return g_utf8_make_valid(name, -1);
}

char *operation_to_text(const account *self, const operation *of)
{
    const story_frame *frame = frame_of_operation(of);
    g_autofree char *name = operation_name(of), *place = frame ? frame_to_text(self, frame) : NULL;
    return place ? g_strdup_printf("%s (%s)", name, place) : g_steal_pointer(&name);
}

/* Each run has a temporary folder of its own, whose name means nothing. */
static char *touched_path(const account *self, story_text text)
{
    const char *path = account_text(self, text);
    const char *within = path_within(path, account_text(self, self->told->own_folder));
    g_autofree char *temporary = within ? g_strconcat("$TMPDIR/", within, NULL) : NULL;
    return shown_path(temporary ? temporary : path);
}

char *operation_touches(const account *self, const operation *of)
{
    const story_operation *told = of->told;
    if (!told->paths[0])
        return told->touched ? g_utf8_make_valid(account_text(self, told->touched), -1) : NULL;
    g_autofree char *first = touched_path(self, told->paths[0]),
                    *second = told->paths[1] ? touched_path(self, told->paths[1]) : NULL;
    return g_strjoin(" to ", first, second, NULL);
}
