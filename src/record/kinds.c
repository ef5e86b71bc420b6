#include "kinds.h"

#include <glib.h>
#include <string.h>

#define KIND_ROW(id, name, is, traits, label, event)                                               \
    [KIND_##id] = {name, CLASS_##is, traits, label, event},

const kind_row source_kinds[KIND_COUNT] = {[KIND_OTHER] = {"", CLASS_UNKNOWN, 0, NULL, ""},
                                           SOURCE_KINDS(KIND_ROW)};

/* The sockets and pipes of one line of a program are told apart by these. */
static const struct role_row {
    source_kind kind;
    source_role role;
    const char *label, *event;
} roles[] = {
    {KIND_TCP, ROLE_CLIENT, "client socket", "I/O on "},
    {KIND_TCP, ROLE_ACCEPTED, "server socket", "I/O on "},
    {KIND_PIPE, ROLE_CHILD_STDIN, "child's stdin", "room in "},
    {KIND_PIPE, ROLE_CHILD_STDOUT, "child's stdout", "output on "},
    {KIND_PIPE, ROLE_CHILD_STDERR, "child's stderr", "output on "},
};

static const char *const class_names[] = {
    [CLASS_MAIN] = "main",       [CLASS_TASK] = "task", [CLASS_HANDLE] = "handle",
    [CLASS_REQUEST] = "request", [CLASS_TICK] = "tick", [CLASS_MICROTASK] = "microtask",
    [CLASS_UNKNOWN] = "",
};

source_kind kind_named(const char *name)
{
    for (source_kind kind = KIND_OTHER + 1; kind < KIND_COUNT; kind++) {
        const char *own = source_kinds[kind].name;
        if (own[0] == name[0] &&
            (kind_has(kind, TRAIT_FAMILY) ? g_str_has_prefix(name, own) : g_str_equal(name, own)))
            return kind;
    }
    return KIND_OTHER;
}

static const struct role_row *find_role(source_kind kind, source_role role)
{
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
        if (roles[i].kind == kind && roles[i].role == role)
            return &roles[i];
    return NULL;
}

bool kind_tells_role(source_kind kind, source_role role)
{
    return find_role(kind, role);
}

const char *kind_label(const char *name, source_role role)
{
    source_kind kind = kind_named(name);
    const struct role_row *row = find_role(kind, role);
    const char *label = row ? row->label : source_kinds[kind].label;
    return label ? label : name;
}

const char *kind_name_of_label(const char *label, source_role *role)
{
    *role = ROLE_NONE;
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
        if (g_str_equal(label, roles[i].label)) {
            *role = roles[i].role;
            return source_kinds[roles[i].kind].name;
        }
    for (const kind_row *row = source_kinds; row < source_kinds + KIND_COUNT; row++)
        if (g_strcmp0(label, row->label) == 0 && !(row->traits & TRAIT_GATHERS))
            return row->name;
    return label;
}

const char *kind_event(source_kind kind, source_role role)
{
    const struct role_row *row = find_role(kind, role);
    return row ? row->event : source_kinds[kind].event;
}

const char *class_name(source_class is)
{
    return class_names[is];
}

source_class class_named(const char *name)
{
    source_class is = CLASS_MAIN;
    while (is < CLASS_UNKNOWN && !g_str_equal(name, class_names[is]))
        is++;
    return is;
}
