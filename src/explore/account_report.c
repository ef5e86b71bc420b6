#include "account_report.h"

#include "places.h"
#include "report/terminal.h"

enum { SHOWN_LINKS = 6, LISTED_LINKS = 100, SOURCE_CHARACTERS = 120 };

static bool are_one_line(const story_frame *a, const story_frame *b)
{
    return a == b || (a && b && a->file == b->file && a->line == b->line);
}

static bool are_at_one_place(const operation *a, const operation *b)
{
    return subjects_are_alike(&a->subject, &b->subject) &&
           are_one_line(frame_of_operation(a), frame_of_operation(b)) &&
           are_one_line(package_frame_of(a), package_frame_of(b));
}

/* Moves `*link` past its causes that are like it, as in a loop, and returns how many they are with
 * it. */
static int pass_repeats(const operation **link, const operation *end)
{
    const operation *first = *link;
    int count = 1;
    for (*link = first->cause; *link && *link != end && are_at_one_place(first, *link);
         *link = (*link)->cause)
        count++;
    return count;
}

/* NULL if the file cannot be read. */
static char *excerpt_of(const account *self, const story_frame *frame)
{
    g_autofree char *line = frame_source(self, frame, 0);
    if (!line || g_utf8_strlen(g_strchug(line), -1) <= SOURCE_CHARACTERS)
        return g_steal_pointer(&line);
    g_autofree char *start = g_utf8_substring(line, 0, SOURCE_CHARACTERS);
    return g_strconcat(start, "…", NULL);
}

/* ---- Text ---- */

typedef struct {
    GString *out;
    bool has_colour;
    const account *of;
} writer;

static void tell_line(const writer *to, const char *lead, const char *what,
                      const story_frame *frame)
{
    terminal_paint(to->out, to->has_colour, STYLE_PLAIN, "  %-6s%s", lead, what);
    g_autofree char *source = frame ? excerpt_of(to->of, frame) : NULL;
    if (source)
        terminal_paint(to->out, to->has_colour, STYLE_DIM, "   %s",
                       g_strdelimit(source, "\t", ' '));
    g_string_append_c(to->out, '\n');
}

static void tell_frame(const writer *to, const char *lead, const story_frame *frame)
{
    g_autofree char *place = frame_to_text(to->of, frame);
    tell_line(to, lead, place, frame);
}

static void tell_callers(const writer *to, const story_operation *told)
{
    for (const story_frame *frame = told->frames + 1; frame < told->frames + told->frame_count;
         frame++)
        if (!are_one_line(frame, frame - 1))
            tell_frame(to, "from", frame);
}

static void tell_chain(const writer *to, const operation *side, const operation *end)
{
    const operation *link = side->cause;
    const story_frame *last_line = frame_of_operation(side);
    for (int shown = 0; link && link != end; shown++) {
        const operation *first = link;
        int count = pass_repeats(&link, end);
        /* The last shows how this side began. */
        if (shown == SHOWN_LINKS - 1 && link && link != end)
            tell_line(to, "", "…", NULL);
        if ((shown >= SHOWN_LINKS - 1 && link && link != end) || !frame_of_operation(first))
            continue;
        /* The steps of one call into a package all have the same line of the user's. */
        bool is_within =
            package_frame_of(first) && are_one_line(last_line, frame_of_operation(first));
        last_line = frame_of_operation(first);
        const story_frame *frame = is_within ? package_frame_of(first) : last_line;
        g_autofree char *name = operation_name(first), *place = frame_to_text(to->of, frame);
        g_autofree char *times = count > 1 ? g_strdup_printf(", %d times", count) : g_strdup("");
        g_autofree char *text = g_strdup_printf("%s (%s)%s", name, place, times);
        tell_line(to, "after", text, frame);
        if (count == 1 && !is_within)
            tell_callers(to, first->told);
    }
}

static const char *link_to_touched(const operation *side)
{
    const story_operation *told = side->told;
    if (side->subject.part != EXCHANGE_NONE && !side->is_cut)
        return side->subject.part == EXCHANGE_REPLY && side->subject.whose_line != LINE_OF_OPENER
                   ? " from "
                   : " to ";
    if (!told->paths[0])
        return ", ";
    if (told->paths[1] || !told->access)
        return ", on ";
    return told->access == ACCESS_WRITE ? ", which writes " : ", which reads ";
}

static const char *link_to_line(const operation *side)
{
    if (side->subject.part == EXCHANGE_NONE || side->is_cut ||
        side->subject.whose_line == LINE_OF_WRITER || !side->told->frame_count)
        return "";
    return side->subject.whose_line == LINE_OF_OPENER ? ", opened" : ", awaited";
}

static void tell_side(const writer *to, const char *title, const operation *side,
                      const operation *parting)
{
    if (!side)
        return;
    const story_operation *told = side->told;
    g_autofree char *name = operation_name(side), *touched = operation_touches(to->of, side);
    terminal_paint(to->out, to->has_colour, STYLE_BOLD, "%s: %s%s%s%s", title, name,
                   touched ? link_to_touched(side) : "", touched ? touched : "",
                   link_to_line(side));
    g_string_append_c(to->out, '\n');
    for (size_t i = 0; i < told->package_count; i++)
        tell_frame(to, "in", &told->packages[i]);
    if (told->frame_count)
        tell_frame(to, "at", told->frames);
    tell_callers(to, told);
    tell_chain(to, side, parting);
}

void account_append_text(GString *out, bool has_colour, const account *self)
{
    const writer to = {out, has_colour, self};
    for (size_t i = 0; self && i < self->race_count; i++) {
        const race_sides *race = &self->races[i];
        if (race->late || race->early)
            g_string_append_c(out, '\n');
        tell_side(&to, race->is_cut ? "In parts" : "Late", race->late, race->parting);
        tell_side(&to, "Ahead of it", race->early, race->parting);
        if (race->is_parting_earlier && race->late && race->early) {
            g_string_append(out, race->late->told->test == race->early->told->test
                                     ? "The two part in this test.\n"
                                     : "The two come from different tests or hooks.\n");
        } else if (race->parting) {
            g_autofree char *name = operation_to_text(self, race->parting);
            terminal_paint(out, has_colour, STYLE_PLAIN, "The two part %s %s.",
                           race->parting->subject.kind == KIND_SCRIPT &&
                                   !race->parting->subject.actor_ordinal
                               ? "in"
                               : "after",
                           name);
            g_string_append_c(out, '\n');
        }
        if (race->advice) {
            g_string_append_c(out, '\n');
            terminal_paint(out, has_colour, STYLE_YELLOW, "%s", race->advice);
            g_string_append_c(out, '\n');
        }
    }
}

/* ---- JSON ---- */

/* Takes `item`. */
static void append(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) != 0)
        g_error("out of memory");
}

static json_t *frame_to_json(const account *self, const story_frame *frame)
{
    g_autofree char *file = shown_path(account_text(self, frame->file)),
                    *source = excerpt_of(self, frame);
    return json_pack("{s:s,s:i,s:s?}", "file", file, "line", frame->line, "source", source);
}

static json_t *frames_to_json(const account *self, const story_frame *frames, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        append(list, frame_to_json(self, &frames[i]));
    return list;
}

static json_t *operation_to_json(const account *self, const operation *of)
{
    static const char *const accesses[] = {NULL, "read", "write"};
    if (!of)
        return json_null();
    g_autofree char *name = operation_name(of), *touched = operation_touches(self, of);
    return json_pack("{s:s,s:s?,s:s?,s:o,s:o}", "operation", name, "touches", touched, "access",
                     accesses[of->told->access], "packages",
                     frames_to_json(self, of->told->packages, of->told->package_count), "stack",
                     frames_to_json(self, of->told->frames, of->told->frame_count));
}

static json_t *side_to_json(const account *self, const operation *side, const operation *parting)
{
    json_t *json = operation_to_json(self, side), *chain = side ? json_array() : NULL;
    for (const operation *link = side ? side->cause : NULL;
         link && link != parting && json_array_size(chain) < LISTED_LINKS; link = link->cause)
        append(chain, operation_to_json(self, link));
    if (side && json_object_set_new(json, "after", chain) != 0)
        g_error("out of memory");
    return json;
}

json_t *account_to_json(const account *self)
{
    static const char *const patterns[] = {
        [PATTERN_UNAWAITED] = "unawaited-promise", [PATTERN_CHECK_THEN_ACT] = "check-then-act",
        [PATTERN_LOST_UPDATE] = "lost-update",     [PATTERN_SLEEP] = "sleep",
        [PATTERN_TIME_OUT] = "time-out",           [PATTERN_READ_AS_MESSAGE] = "read-as-message",
        [PATTERN_WRITE_AS_SENT] = "write-as-sent",
    };
    json_t *list = json_array();
    for (size_t i = 0; self && i < self->race_count; i++) {
        const race_sides *race = &self->races[i];
        append(list,
               json_pack("{s:o,s:o,s:o,s:s?,s:s?}", "late",
                         side_to_json(self, race->late, race->parting), "early",
                         side_to_json(self, race->early, race->parting), "parting",
                         operation_to_json(self, race->is_parting_earlier ? NULL : race->parting),
                         "pattern", patterns[race->pattern], "advice", race->advice));
    }
    return list;
}
