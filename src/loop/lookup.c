#include <rondo/lookup.h>

#include <errno.h>
#include <string.h>

static int status_of(int result)
{
    static const struct {
        int result, status;
    } failures[] = {
        {EAI_ADDRFAMILY, RONDO_EAI_ADDRFAMILY}, {EAI_AGAIN, RONDO_EAI_AGAIN},
        {EAI_BADFLAGS, RONDO_EAI_BADFLAGS},     {EAI_FAMILY, RONDO_EAI_FAMILY},
        {EAI_MEMORY, RONDO_EAI_MEMORY},         {EAI_NODATA, RONDO_EAI_NODATA},
        {EAI_NONAME, RONDO_EAI_NONAME},         {EAI_OVERFLOW, RONDO_EAI_OVERFLOW},
        {EAI_SERVICE, RONDO_EAI_SERVICE},       {EAI_SOCKTYPE, RONDO_EAI_SOCKTYPE},
    };
    if (result == EAI_SYSTEM && errno != 0)
        return -errno;
    for (size_t i = 0; i < sizeof failures / sizeof *failures; i++) {
        if (failures[i].result == result)
            return failures[i].status;
    }
    return result == 0 ? 0 : RONDO_EAI_FAIL;
}

static bool find_addresses(rondo_work *work)
{
    rondo_address_lookup *lookup = (rondo_address_lookup *)work;
    struct addrinfo hints = {.ai_flags = lookup->flags,
                             .ai_family = lookup->family,
                             .ai_socktype = lookup->type,
                             .ai_protocol = lookup->protocol};
    lookup->status = status_of(getaddrinfo(lookup->host, lookup->service, &hints, &lookup->found));
    return false;
}

static void give_addresses(rondo_work *work, int status)
{
    rondo_address_lookup *lookup = (rondo_address_lookup *)work;
    status = status ? status : lookup->status;
    lookup->on_done(lookup, status, status ? NULL : lookup->found);
}

int rondo_look_up_addresses(rondo_loop *loop, rondo_address_lookup *lookup, const char *host,
                            const char *service, const struct addrinfo *hints,
                            rondo_addresses_fn *on_done)
{
    if (!on_done || (!host && !service))
        return -EINVAL;
    lookup->on_done = on_done;
    lookup->host = host;
    lookup->service = service;
    struct addrinfo wanted = hints ? *hints : (struct addrinfo){0};
    lookup->flags = wanted.ai_flags;
    lookup->family = wanted.ai_family;
    lookup->type = wanted.ai_socktype;
    lookup->protocol = wanted.ai_protocol;
    return rondo_work_submit_slow(loop, &lookup->work, "dns.lookup", find_addresses,
                                  give_addresses);
}

static bool find_name(rondo_work *work)
{
    rondo_name_lookup *lookup = (rondo_name_lookup *)work;
    lookup->status = status_of(getnameinfo((struct sockaddr *)&lookup->address, lookup->size,
                                           lookup->host, sizeof lookup->host, lookup->service,
                                           sizeof lookup->service, lookup->flags));
    return false;
}

static void give_name(rondo_work *work, int status)
{
    rondo_name_lookup *lookup = (rondo_name_lookup *)work;
    lookup->on_done(lookup, status ? status : lookup->status);
}

int rondo_look_up_name(rondo_loop *loop, rondo_name_lookup *lookup, const struct sockaddr *address,
                       socklen_t size, int flags, rondo_name_fn *on_done)
{
    if (!on_done || size > sizeof lookup->address)
        return -EINVAL;
    lookup->on_done = on_done;
    memcpy(&lookup->address, address, size);
    lookup->size = size;
    lookup->flags = flags;
    return rondo_work_submit_slow(loop, &lookup->work, "dns.lookupService", find_name, give_name);
}
