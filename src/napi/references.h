/* A reference is also the record of a finalizer, so that deleting one cancels the other. */
#ifndef RONDO_NAPI_REFERENCES_H
#define RONDO_NAPI_REFERENCES_H

#include "engine/attachments.h"
#include "env.h"

typedef struct {
    napi_finalize finalize; /* may be NULL */
    void *data, *hint;
} finalizer;

struct napi_ref__ {
    js_attachment attachment;
    napi_env env;
    GQueue *queue; /* that of the environment's three which it is on */
    GList link;
    js_value held; /* while the count is above 0 */
    js_weak weak;  /* once it has been 0 */
    uint32_t count;
    bool is_addons; /* the addon deletes it; otherwise it goes as its finalizer runs */
    finalizer end;
};

/* A finalizer that runs once it is made due, or at the environment's end. NULL if it threw. */
napi_ref reference_for_finalizer(napi_env env, finalizer end);
/* One that runs after an object is collected. If `result` is given, the addon gets the reference.
 */
napi_status reference_attach(napi_env env, js_value object, const js_attachment_kind *kind,
                             finalizer end, napi_ref *result);
/* The `on_collected` of such a kind. It does not touch the engine. */
void reference_make_due(js_attachment *attachment);
/* Its finalizer will not run. */
void reference_cancel(napi_ref ref);

void references_open(napi_env env);
/* Runs the finalizers that are due, for an experimental addon, whose finalizers use no values. */
void references_run_basic_finalizers(napi_env env);
void references_run_all_finalizers(napi_env env);
/* Lets go of the engine and the loop. The addon may still delete its references. */
void references_close(napi_env env);
void references_free(napi_env env);

#endif
