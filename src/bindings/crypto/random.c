/* Random bytes. They come from the kernel, so that making an id does not load OpenSSL. */
#include "bindings/pool_call.h"
#include "record/steer.h"
#include "runtime/binding.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>

typedef struct {
    pool_call call;
    js_bytes rest;
    int status;
} fill_call;

static bool fill_step(pool_call *call)
{
    fill_call *fill = (fill_call *)call;
    ssize_t size = getrandom(fill->rest.data, fill->rest.size, 0);
    if (size < 0) {
        fill->status = errno == EINTR ? 0 : -errno;
        return fill->status == 0;
    }
    fill->rest.data += size;
    fill->rest.size -= (size_t)size;
    return fill->rest.size > 0;
}

static js_value fill_result(pool_call *call)
{
    return js_int(((fill_call *)call)->status);
}

static void fill_release(pool_call *call)
{
    free(call);
}

static js_value fill(js_args args)
{
    static const pool_call_kind kind = {fill_step, fill_result, fill_release};
    js_value target = js_arg(args, 0);
    steer_note_random_bytes();
    fill_call *request = calloc(1, sizeof *request);
    if (!request)
        return js_throw_out_of_memory();
    request->call =
        (pool_call){.kind = &kind, .name = "crypto.randomBytes", .callback = js_arg(args, 1)};
    bool is_async = pool_call_is_async(&request->call);
    request->call.kept = is_async ? target : NULL;
    request->rest = is_async ? js_pin_bytes(target) : js_bytes_of(target);
    if (pool_call_is_watched(&request->call))
        request->call.touches =
            (source_resource){.type = RESOURCE_BYTES, .number = request->rest.size};
    return pool_call_run(&request->call);
}

static const binding_function functions[] = {{"fill", fill}, {0}};

BINDING("random", functions, NULL);
