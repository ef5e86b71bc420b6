/* Name look-up, for lib/internal/dns/lookup.js. */
#include "address.h"
#include "record/watch.h"
#include "runtime/binding.h"
#include "runtime/runtime.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    rondo_address_lookup lookup;
    js_value callback;
    cause cause;
    char host[];
} address_request;

typedef struct {
    rondo_name_lookup lookup;
    js_value callback;
    cause cause;
} name_request;

/* Only a runtime that is shutting down cancels a request, and nothing is left to hear of it. */
static void call_back(cause *source, js_value callback, int status, js_value answer)
{
    if (status != -ECANCELED)
        runtime_callback_for(*source, callback, js_undefined(),
                             JS_ARGS(status ? js_int(status) : answer));
    cause_end(source);
    js_release(callback);
}

static js_value addresses_to_js(const struct addrinfo *found)
{
    js_value list = js_array(NULL, 0);
    for (uint32_t i = 0; list && found; found = found->ai_next) {
        if (!js_set_index(list, i++, address_to_js(found->ai_addr)))
            return NULL;
    }
    return list;
}

static void on_addresses(rondo_address_lookup *lookup, int status, struct addrinfo *found)
{
    address_request *request = (address_request *)lookup;
    js_value list = addresses_to_js(found);
    if (found)
        freeaddrinfo(found);
    call_back(&request->cause, request->callback, status, list);
    free(request);
}

static js_value look_up_addresses(js_args args)
{
    js_text host = js_text_of(js_arg(args, 0));
    size_t size = js_text_utf8_size(host);
    address_request *request = calloc(1, sizeof *request + size + 1);
    if (!request)
        return js_int(-ENOMEM);
    js_text_write_utf8(host, request->host, size, NULL);
    int family = js_to_int(js_arg(args, 1));
    struct addrinfo hints = {.ai_flags = js_to_int(js_arg(args, 2)), .ai_socktype = SOCK_STREAM};
    if (family != 0)
        hints.ai_family = family == 6 ? AF_INET6 : AF_INET;
    int status = rondo_look_up_addresses(runtime_loop(), &request->lookup, request->host, NULL,
                                         &hints, on_addresses);
    if (status) {
        free(request);
    } else {
        request->callback = js_hold(js_arg(args, 3));
        watch_set_resource(&request->lookup.work.source, ROLE_NONE,
                           &(source_resource){.type = RESOURCE_HOST, .host = request->host});
        request->cause = cause_begin(request->lookup.work.source.name, NULL);
    }
    return js_int(status);
}

static void on_name(rondo_name_lookup *lookup, int status)
{
    name_request *request = (name_request *)lookup;
    js_value names[] = {js_string(lookup->host), js_string(lookup->service)};
    call_back(&request->cause, request->callback, status,
              names[0] && names[1] ? js_array(names, 2) : NULL);
    free(request);
}

static js_value look_up_name(js_args args)
{
    socket_address address;
    int status = address_from_js(&address, js_arg(args, 0), js_arg(args, 1));
    name_request *request = status ? NULL : calloc(1, sizeof *request);
    if (!request)
        return js_int(status ? status : -ENOMEM);
    status = rondo_look_up_name(runtime_loop(), &request->lookup, &address.any, address.size,
                                NI_NAMEREQD, on_name);
    if (status) {
        free(request);
    } else {
        request->callback = js_hold(js_arg(args, 2));
        address_describe(&request->lookup.work.source, ROLE_NONE, &address);
        request->cause = cause_begin(request->lookup.work.source.name, NULL);
    }
    return js_int(status);
}

static const binding_function functions[] = {
    {"addresses", look_up_addresses},
    {"name", look_up_name},
    {0},
};

BINDING("lookup", functions, NULL);
