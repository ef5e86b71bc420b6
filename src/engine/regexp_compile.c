/* Turns a valid pattern into a graph of steps. Inside a lookbehind they are linked right to left.
 */
#include "regexp_reader.h"

enum { MAX_DEPTH = 250, LONGEST_EMOJI_UNITS = 32 };

typedef struct {
    regexp_program *program;
    regexp_reader text;
    int32_t groups_opened, depth;
    bool is_unicode, has_names, is_too_deep;
} parser;

/* What a group can change for its contents. */
typedef struct {
    uint16_t flags;
    bool is_backward;
} mode;

/* A part of the graph. The `next` of its last step is still to be set. */
typedef struct {
    int32_t first, last;
} piece;

/* ---- Reading ---- */

static GQuark take_name(parser *p)
{
    GString *name = g_string_new(NULL);
    while (has_more(&p->text) && !take(&p->text, ">"))
        g_string_append_unichar(name, take(&p->text, "\\u") ? take_unicode_escape(&p->text)
                                                            : take_character(&p->text, true));
    GQuark quark = g_quark_from_string(name->str);
    g_string_free(name, true);
    return quark;
}

/* What follows `[`. True if the class may hold strings. */
static bool skip_class(parser *p)
{
    bool has_sets = p->program->flags & REGEXP_SETS, has_strings = false;
    for (int32_t depth = 1; depth > 0 && has_more(&p->text); p->text.at++) {
        if (take(&p->text, "\\"))
            has_strings |= has_sets && is_one_of(peek(&p->text, 0), "pq");
        else if (peek(&p->text, 0) == ']')
            depth--;
        else if (peek(&p->text, 0) == '[' && has_sets)
            depth++;
    }
    return has_strings;
}

/* What follows the `\` of a character or a class. True if it may match strings. */
static bool skip_escape(parser *p)
{
    uint32_t letter = peek(&p->text, 0);
    if (take_number(&p->text, 8, 1, letter <= '3' ? 3 : 2) >= 0)
        return false;
    p->text.at++;
    if (letter == 'c')
        p->text.at++;
    else if (letter == 'x')
        take_number(&p->text, 16, 2, 2);
    else if (letter == 'u' && p->is_unicode)
        take_unicode_escape(&p->text);
    else if (letter == 'u')
        take_number(&p->text, 16, 4, 4);
    else if (is_one_of(letter, "pP") && p->is_unicode)
        skip_past(&p->text, '}');
    return letter == 'p' && p->program->flags & REGEXP_SETS;
}

/* A reference may come before its group, and what `\1` and `\k` mean depends on the groups. */
static void list_groups(parser *p)
{
    GArray *names = p->program->names;
    g_array_set_size(names, 1);
    while (has_more(&p->text)) {
        if (take(&p->text, "[")) {
            skip_class(p);
        } else if (take(&p->text, "(?<=") || take(&p->text, "(?<!")) {
            continue;
        } else if (take(&p->text, "(?<")) {
            g_array_append_vals(names, &(GQuark){take_name(p)}, 1);
            p->has_names = true;
        } else if (take(&p->text, "(")) {
            g_array_set_size(names, names->len + (peek(&p->text, 0) != '?'));
        } else {
            p->text.at += peek(&p->text, 0) == '\\' ? 2 : 1;
        }
    }
    p->text.at = 0;
}

int32_t regexp_count_groups(regexp_text source, uint16_t flags)
{
    g_autoptr(GArray) names = g_array_new(false, true, sizeof(GQuark));
    list_groups(&(parser){&(regexp_program){.names = names, .flags = flags}, .text = {source, 0}});
    return (int32_t)names->len - 1;
}

static bool take_quantifier(parser *p, regexp_step *repeat)
{
    int32_t start = p->text.at;
    if (is_one_of(peek(&p->text, 0), "*+?")) {
        repeat->min = peek(&p->text, 0) == '+';
        repeat->max = peek(&p->text, 0) == '?' ? 1 : REGEXP_UNBOUNDED;
        p->text.at++;
    } else if (take(&p->text, "{")) {
        repeat->min = take_number(&p->text, 10, 1, INT32_MAX);
        repeat->max = take(&p->text, ",") ? take_number(&p->text, 10, 1, INT32_MAX) : repeat->min;
        if (repeat->max < 0)
            repeat->max = REGEXP_UNBOUNDED;
        if (repeat->min < 0 || !take(&p->text, "}"))
            p->text.at = start;
    }
    repeat->is_lazy = p->text.at > start && take(&p->text, "?");
    return p->text.at > start;
}

/* ---- Building ---- */

static regexp_step *step_at(parser *p, int32_t index)
{
    return &g_array_index(p->program->steps, regexp_step, index);
}

static piece add(parser *p, regexp_step step)
{
    int32_t index = (int32_t)p->program->steps->len;
    g_array_append_val(p->program->steps, step);
    return (piece){index, index};
}

static piece join(parser *p, piece earlier, piece later)
{
    step_at(p, earlier.last)->next = later.first;
    return (piece){earlier.first, later.last};
}

static int32_t add_slots(parser *p, int32_t count)
{
    p->program->slot_count += count;
    return p->program->slot_count - count;
}

/* The atom's body is the source from `start` to here. */
static regexp_atom *add_atom(parser *p, const char *before, int32_t start, const char *after,
                             uint16_t flags)
{
    regexp_text body = p->text.source;
    body.chars = (const char *)body.chars + (size_t)start * (body.is_latin1 ? 1 : 2);
    body.length = p->text.at - start;
    regexp_atom *atom = regexp_atom_new(before, body, after, flags);
    g_ptr_array_add(p->program->atoms, atom);
    return atom;
}

static piece parse_alternatives(parser *p, mode in);

static piece parse_look(parser *p, mode in, bool is_backward)
{
    regexp_step look = {STEP_LOOK, .is_negated = peek(&p->text, -1) == '!',
                        .slot = add_slots(p, 1)};
    piece body = parse_alternatives(p, (mode){in.flags, is_backward});
    look.other = body.first;
    piece start = add(p, look);
    look.kind = STEP_LOOK_END;
    look.other = start.first;
    join(p, body, add(p, look));
    return start;
}

/* What follows `(`. */
static piece parse_group(parser *p, mode in)
{
    if (take(&p->text, "?=") || take(&p->text, "?!"))
        return parse_look(p, in, false);
    if (take(&p->text, "?<=") || take(&p->text, "?<!"))
        return parse_look(p, in, true);
    if (take(&p->text, "?<")) {
        skip_past(&p->text, '>');
    } else if (take(&p->text, "?")) {
        in.flags = take_group_flags(&p->text, in.flags);
        p->text.at++;
        return parse_alternatives(p, in);
    }
    regexp_step step = {STEP_OPEN, .min = ++p->groups_opened, .slot = add_slots(p, 1)};
    piece open = add(p, step);
    piece opened = join(p, open, parse_alternatives(p, in));
    step.kind = STEP_CLOSE;
    return join(p, opened, add(p, step));
}

static bool take_reference(parser *p, regexp_step *step)
{
    int32_t start = p->text.at, groups = (int32_t)p->program->names->len - 1;
    if (p->has_names && take(&p->text, "\\k<")) {
        step->name = take_name(p);
        step->min = 1;
        step->max = groups;
        return true;
    }
    int32_t group = take(&p->text, "\\") && peek(&p->text, 0) != '0'
                        ? take_number(&p->text, 10, 1, INT32_MAX)
                        : -1;
    if (group < 1 || group > groups) {
        p->text.at = start;
        return false;
    }
    step->min = step->max = group;
    return true;
}

static piece parse_atom(parser *p, mode in)
{
    int32_t start = p->text.at;
    regexp_step step = {STEP_CHARACTERS, .min = 1, .max = 1, .is_backward = in.is_backward,
                        .is_multiline = in.flags & REGEXP_MULTILINE};
    if (take(&p->text, "("))
        return parse_group(p, in);
    if (take(&p->text, "^") || take(&p->text, "$")) {
        step.kind = peek(&p->text, -1) == '^' ? STEP_LINE_START : STEP_LINE_END;
    } else if (take(&p->text, "\\b") || take(&p->text, "\\B")) {
        step.kind = STEP_BOUNDARY;
        step.is_negated = peek(&p->text, -1) == 'B';
        step.atom = add_atom(p, "\\w", p->text.at, "", in.flags);
    } else if (take_reference(p, &step)) {
        step.kind = STEP_REFERENCE;
        if (in.flags & REGEXP_IGNORE_CASE)
            step.atom = add_atom(p, "^([^])\\1$", p->text.at, "", in.flags);
    } else if (peek(&p->text, 0) == '\\' && peek(&p->text, 1) == 'c' &&
               !(peek(&p->text, 2) < 0x80 && g_ascii_isalpha(peek(&p->text, 2)))) {
        /* With no letter after `\c`, the backslash stands for itself. */
        p->text.at++;
        step.atom = add_atom(p, "\\", start, "", in.flags);
    } else {
        bool has_strings = false;
        if (take(&p->text, "["))
            has_strings = skip_class(p);
        else if (take(&p->text, "\\"))
            has_strings = skip_escape(p);
        else
            take_character(&p->text, p->is_unicode);
        if (has_strings) {
            step.kind = STEP_STRINGS;
            step.max = p->text.at - start + LONGEST_EMOJI_UNITS;
        }
        if (has_strings && in.is_backward)
            step.atom = add_atom(p, "", start, "$", in.flags);
        else if (!p->is_unicode && regexp_unit(p->text.source, start) == '\\')
            /* Outside a class, a lone `\1` or `\k` could be taken for a reference. */
            step.atom = add_atom(p, "^[", start, "]", in.flags);
        else
            step.atom = add_atom(p, "^", start, "", in.flags);
    }
    return add(p, step);
}

static piece parse_term(parser *p, mode in)
{
    int32_t first_group = p->groups_opened + 1;
    piece body = parse_atom(p, in);
    regexp_step loop = {.kind = STEP_LOOP};
    if (!take_quantifier(p, &loop))
        return body;
    regexp_step *only = step_at(p, body.first);
    if (body.first == body.last && only->kind == STEP_CHARACTERS) {
        only->min = loop.min;
        only->max = loop.max;
        only->is_lazy = loop.is_lazy;
        return body;
    }
    loop.slot = add_slots(p, 2);
    piece round = add(p, (regexp_step){STEP_ROUND, .min = first_group, .max = p->groups_opened,
                                       .slot = loop.slot});
    loop.other = round.first;
    piece choice = add(p, loop);
    loop.kind = STEP_ROUND_END;
    join(p, join(p, round, body), join(p, add(p, loop), choice));
    return join(p, add(p, (regexp_step){STEP_LOOP_START, .slot = loop.slot}), choice);
}

static piece parse_sequence(parser *p, mode in)
{
    if (!has_more(&p->text) || is_one_of(peek(&p->text, 0), "|)"))
        return add(p, (regexp_step){.kind = STEP_NOTHING});
    piece all = parse_term(p, in);
    while (has_more(&p->text) && !is_one_of(peek(&p->text, 0), "|)")) {
        piece term = parse_term(p, in);
        all = in.is_backward ? join(p, term, all) : join(p, all, term);
    }
    return all;
}

/* Takes the closing parenthesis too. */
static piece parse_alternatives(parser *p, mode in)
{
    if (++p->depth > MAX_DEPTH) {
        p->is_too_deep = true;
        p->text.at = (int32_t)p->text.source.length;
    }
    piece end = add(p, (regexp_step){.kind = STEP_NOTHING});
    int32_t first = -1, last_choice = -1;
    for (bool has_another = true; has_another;) {
        int32_t start = join(p, parse_sequence(p, in), end).first;
        has_another = take(&p->text, "|");
        if (has_another)
            start = add(p, (regexp_step){STEP_EITHER, .next = start}).first;
        if (last_choice < 0)
            first = start;
        else
            step_at(p, last_choice)->other = start;
        last_choice = start;
    }
    take(&p->text, ")");
    p->depth--;
    return (piece){first, end.last};
}

bool regexp_compile(regexp_program *program, regexp_text source, uint16_t flags)
{
    *program = (regexp_program){.steps = g_array_new(false, false, sizeof(regexp_step)),
                                .names = g_array_new(false, true, sizeof(GQuark)),
                                .atoms = g_ptr_array_new_with_free_func(regexp_atom_free),
                                .flags = flags};
    parser p = {program, {source, 0}, .is_unicode = flags & (REGEXP_UNICODE | REGEXP_SETS)};
    list_groups(&p);
    add_slots(&p, 2 * (int32_t)program->names->len);
    piece body = parse_alternatives(&p, (mode){flags, false});
    program->entry = join(&p, body, add(&p, (regexp_step){.kind = STEP_MATCH})).first;
    return !p.is_too_deep;
}

void regexp_program_free(regexp_program *program)
{
    g_array_unref(program->steps);
    g_array_unref(program->names);
    g_ptr_array_unref(program->atoms);
}
