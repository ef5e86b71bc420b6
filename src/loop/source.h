/* What each kind of handle and request is built on. Using these puts it through the seams. */
#ifndef RONDO_LOOP_SOURCE_H
#define RONDO_LOOP_SOURCE_H

#include "state.h"

enum {
    SOURCE_HANDLE = 1 << 0,
    SOURCE_ACTIVE = 1 << 1,
    SOURCE_REFERENCED = 1 << 2,
    SOURCE_CLOSING = 1 << 3,
    SOURCE_HIDDEN = 1 << 4,
    SOURCE_WORK = 1 << 5,
    SOURCE_FOREIGN = 1 << 6, /* see rondo_source_begin */
};

typedef struct rondo_handle_kind {
    const char *name;
    void (*stop)(rondo_handle *handle); /* called by rondo_close */
    /* May be NULL. Settles what is left before the close callback; false puts that off a turn. */
    bool (*finish)(rondo_handle *handle);
} handle_kind;

void handle_init(rondo_loop *loop, rondo_handle *handle, const handle_kind *kind);
void handle_set_active(rondo_handle *handle, bool active);

/* A request keeps the loop alive from here until request_enter_last. */
void request_begin(rondo_loop *loop, rondo_source *request, const char *name);
/* Ends the request and enters its callback. */
void request_enter_last(rondo_source *request);

static inline void source_notify(rondo_source *source, rondo_notice notice, int64_t value)
{
    if (__builtin_expect(source->loop->observer.notice != NULL, 0) &&
        !(source->flags & SOURCE_HIDDEN))
        notify(source->loop, notice, source, value);
}

/* Every call of a user's callback stands between these two. */
void callback_enter(rondo_source *source);

static inline void callback_leave(rondo_loop *loop)
{
    if (loop->in_visible_callback)
        notify(loop, RONDO_NOTICE_LEAVE, NULL, 0);
    loop->in_visible_callback = false;
}

/* How many bytes the source's next read may take. */
size_t source_read_limit(rondo_source *source, size_t capacity);

#endif
