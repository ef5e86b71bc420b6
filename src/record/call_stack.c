/*
 * Stacks are kept in a tree that branches at each caller. A walk steps down it frame by frame, so
 * one that has been taken before makes no text, allocates nothing and calls no JavaScript. Most
 * need no walk at all, as the engine recalls the calls.
 */
#include "call_stack_source.h"

#include "frames.h"
#include "runners.h"
#include "thread_owned.h"

#include <stdatomic.h>

/* A walk ends here, unless it is asked for more. */
enum { KEPT_FRAMES = 64 };

/*
 * Reading the clock costs as much as a short walk, so one walk stands for several. One that seems
 * to take very long was without the processor, or was locating, which is timed apart.
 */
enum { TIMED_STRIDE = 17, LONGEST_WALK_US = 20 };

typedef struct node {
    const struct node *callee;
    const call_frame *frame;
    struct node *last_caller;
    const call_stack *stack; /* once a walk has ended here */
    size_t count;            /* of the frames up to here that have a file */
    bool has_user;
} node;

typedef struct {
    stack_reach reach;
    node *at; /* NULL if a frame could not be located */
    int depth, most;
    GPtrArray *all;
    js_kept_frame *passed; /* the last of lib/'s, if the next may be the program's call of it */
    bool has_passed;
} walk;

/* Remembered of a walk that met only lib/, as most of a server's ticks do. */
static const char no_stack;

static _Thread_local node root;
static _Thread_local GHashTable *nodes;
static _Thread_local GPtrArray *by_number;
static _Thread_local _Atomic uint64_t spent_ns;

static guint hash_node(gconstpointer key)
{
    const node *self = key;
    return (guint)(((uintptr_t)self->callee * 31 + (uintptr_t)self->frame) >> 4);
}

static gboolean is_same_node(gconstpointer first, gconstpointer second)
{
    const node *a = first, *b = second;
    return a->callee == b->callee && a->frame == b->frame;
}

static node *caller_of(node *callee, const call_frame *frame)
{
    if (callee->last_caller && callee->last_caller->frame == frame)
        return callee->last_caller;
    if (!nodes)
        nodes = thread_owned_table(g_hash_table_new_full(hash_node, is_same_node, g_free, NULL));
    node wanted = {.callee = callee,
                   .frame = frame,
                   .count = callee->count + (frame->file != NULL),
                   .has_user = callee->has_user || frame->is_users};
    node *found = g_hash_table_lookup(nodes, &wanted);
    if (!found)
        g_hash_table_add(nodes, found = g_memdup2(&wanted, sizeof wanted));
    return callee->last_caller = found;
}

static call_stack *new_stack(size_t count)
{
    call_stack *stack = g_malloc0(sizeof *stack + count * sizeof(call_frame));
    if (!by_number)
        by_number =
            thread_owned(g_ptr_array_new_with_free_func(g_free), (GDestroyNotify)g_ptr_array_unref);
    g_ptr_array_add(by_number, stack);
    stack->number = (int)by_number->len;
    stack->count = count;
    stack->own = stack->frames;
    stack->callee = "";
    return stack;
}

/* The engine has no name for a function that lib/ makes from a table, as most of fs are. */
static void name_callee(call_stack *stack, const call_frame *callee, const call_frame *caller)
{
    bool takes_written = !callee->function[0] && callee->module && caller->called;
    stack->callee = takes_written ? caller->called : callee->function;
    stack->callee_role = callee->role;
}

static const call_stack *stack_of(const node *outermost)
{
    call_stack *stack = new_stack(outermost->count);
    for (const node *at = outermost; at != &root; at = at->callee) {
        if (!at->frame->file)
            continue;
        stack->frames[at->count - 1] = *at->frame;
        if (at->frame->is_users)
            stack->own = &stack->frames[at->count - 1];
        if (at->count == 1 && at->callee != &root)
            name_callee(stack, at->callee->frame, at->frame);
    }
    runners_classify(stack);
    return stack;
}

static bool add_frame(walk *self, const js_frame *live)
{
    const call_frame *frame = call_frame_of(live);
    if (!frame) {
        self->at = NULL;
        return false;
    }
    if (frame->is_private)
        return true;
    if (self->reach == TO_USERS_CALLERS && self->at->has_user && frame->module)
        return false;
    if (self->all)
        g_ptr_array_add(self->all, (gpointer)frame);
    /* What only parts two frames of the program is in no stack, so it makes no branch. */
    if ((frame->file || self->at->count == 0) &&
        (self->depth <= KEPT_FRAMES || !self->at->has_user))
        self->at = caller_of(self->at, frame);
    return self->depth < self->most && !(self->reach == TO_USERS_LINE && self->at->has_user);
}

/* Finding a frame's place is most of a walk's cost, and few of lib/'s are of any use. */
static bool pass_lib_frame(walk *self, const js_frame *live)
{
    if (self->reach == TO_USERS_CALLERS && self->at->has_user)
        return false;
    self->has_passed = self->reach == TO_USERS_CALLERS && self->at->count == 0;
    if (self->has_passed)
        js_frame_keep(live, self->passed);
    return self->depth < self->most;
}

static bool take_frame(const js_frame *live, void *data)
{
    walk *self = data;
    /* Naming a native is slow, and it can only be the callee of the program's innermost frame. */
    bool is_binding = self->depth++ == 0;
    bool has_no_use = self->reach == TO_USERS_LINE || is_binding || self->at->count > 0;
    if (self->reach != TO_ALL_CALLERS && live->source == 0 && has_no_use)
        return self->depth < self->most;
    if (self->reach != TO_ALL_CALLERS && live->source != 0 && call_frame_is_known_lib(live))
        return pass_lib_frame(self, live);
    if (self->has_passed && !add_frame(self, &self->passed->frame) && !self->at)
        return false;
    self->has_passed = false;
    return add_frame(self, live);
}

static const call_stack *take(stack_reach reach, int most, GPtrArray *all)
{
    js_kept_frame passed;
    walk self = {.reach = reach, .at = &root, .most = most, .all = all, .passed = &passed};
    static _Thread_local unsigned count;
    int64_t start_us = ++count % TIMED_STRIDE == 0 ? g_get_monotonic_time() : 0;
    js_walked walked = js_frames_walk(take_frame, &self);
    int64_t taken_us = start_us ? g_get_monotonic_time() - start_us : 0;
    if (taken_us > 0 && taken_us < LONGEST_WALK_US)
        spent_ns += (uint64_t)taken_us * 1000 * TIMED_STRIDE;
    if (!self.at)
        return NULL;
    if (!self.at->stack && self.at->count > 0)
        self.at->stack = stack_of(self.at);
    if (!all)
        js_frames_remember(reach, walked,
                           self.at->stack ? (const void *)self.at->stack : &no_stack);
    return self.at->stack;
}

_Atomic uint64_t *call_stack_spent_ns(void)
{
    return &spent_ns;
}

const call_stack *call_stack_capture_to(stack_reach reach)
{
    if (call_stack_is_busy())
        return NULL;
    const void *known = js_frames_recall(reach);
    return known == &no_stack ? NULL : known ? known : take(reach, KEPT_FRAMES, NULL);
}

const call_stack *call_stack_capture(void)
{
    return call_stack_capture_to(TO_ALL_CALLERS);
}

const call_stack *call_stack_survey(int count, GPtrArray *all)
{
    return call_stack_is_busy() ? NULL : take(TO_ALL_CALLERS, count, all);
}

const call_stack *call_stack_at(const char *function, js_value place)
{
    call_frame frame = {.function = g_intern_string(function)};
    if (!call_frame_read_place(place, &frame))
        return NULL;
    call_stack *stack = new_stack(1);
    stack->frames[0] = frame;
    return stack;
}

const call_stack *call_stack_as_tests(const call_stack *stack)
{
    if (!stack->as_tests) {
        call_stack *twin = new_stack(stack->count);
        memcpy(twin->frames, stack->frames, stack->count * sizeof(call_frame));
        twin->callee = stack->callee;
        twin->callee_role = stack->callee_role;
        twin->is_tests = true;
        ((call_stack *)stack)->as_tests = twin;
    }
    return stack->as_tests;
}

int call_stack_number(const call_stack *stack)
{
    return stack ? stack->number : 0;
}

const call_stack *call_stack_by_number(int number)
{
    bool is_known = by_number && number > 0 && (guint)number <= by_number->len;
    return is_known ? by_number->pdata[number - 1] : NULL;
}

bool call_stack_is_users(const call_stack *stack)
{
    return stack && stack->own->is_users;
}

bool call_stack_same_line(const call_stack *a, const call_stack *b)
{
    return a == b || (a && b && a->own->file == b->own->file && a->own->line == b->own->line);
}
