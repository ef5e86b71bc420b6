/* C data that belongs to any object, even a frozen one or a proxy, where no program can see it. */
#ifndef RONDO_ENGINE_ATTACHMENTS_H
#define RONDO_ENGINE_ATTACHMENTS_H

#include "engine.h"

typedef struct js_attachment js_attachment;

typedef struct {
    /* On the engine's thread, when it is already detached. It must not touch the engine. */
    void (*on_collected)(js_attachment *attachment);
} js_attachment_kind;

/* Part of a struct of the caller's. It does not keep its owner alive. */
struct js_attachment {
    const js_attachment_kind *kind;
    js_value owner; /* NULL while detached */
    js_attachment *next;
};

/* False if it threw. */
bool js_attach(js_value object, js_attachment *attachment, const js_attachment_kind *kind);
void js_detach(js_attachment *attachment); /* accepts a detached one */
/* The latest of that kind, or NULL. It takes any value. */
js_attachment *js_attachment_of(js_value value, const js_attachment_kind *kind);

#endif
