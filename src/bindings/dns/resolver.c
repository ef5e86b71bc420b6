/*
 * Questions to name servers, for lib/internal/dns/. c-ares reads the kernel's clock, so it gets no
 * time-outs to keep. An exchange is a socket to one server, on which each question is tried once.
 * JavaScript tries again by the loop's timers.
 */
#include "answers.h"
#include "ares_library.h"
#include "bindings/address.h"
#include "bindings/handle.h"
#include "record/watch.h"
#include "runtime/binding.h"

#include <arpa/inet.h>
#include <arpa/nameser.h>
#include <netdb.h>
#include <rondo/watcher.h>

enum { NEVER_MS = 1 << 30, TRUNCATED_BIT = 2 };

ares_table cares;
SHARED_LIBRARY(ares_library, "libcares.so.2", cares, ARES_FUNCTIONS);

typedef struct {
    owned_handle owned;
    rondo_watcher watcher;
    ares_channel channel;
    int fd, events;
    GQueue answered; /* of question */
} exchange;

typedef struct {
    exchange *asked_on;
    int number, status;
    uint8_t *reply;
    size_t reply_size;
} question;

static void free_question(void *data)
{
    question *asked = data;
    g_free(asked->reply);
    g_free(asked);
}

static void release_exchange(owned_handle *owned)
{
    exchange *self = (exchange *)owned;
    owned->handle = NULL;
    /* This answers every question that is still open. */
    if (self->channel)
        cares.ares_destroy(self->channel);
    g_queue_clear_full(&self->answered, free_question);
}

static const owned_handle_kind exchange_kind = {sizeof(exchange), release_exchange};

static void on_reply(void *data, int status, int timeouts, unsigned char *reply, int size)
{
    (void)timeouts;
    question *asked = data;
    asked->status = status;
    asked->reply_size = reply ? size : 0;
    asked->reply = g_memdup2(reply, asked->reply_size);
    g_queue_push_tail(&asked->asked_on->answered, asked);
}

static void report(exchange *self, const question *asked)
{
    js_value records = js_undefined();
    if (asked->status == ARES_SUCCESS)
        records = dns_read_answers(asked->reply, asked->reply_size);
    bool is_damaged = asked->status == ARES_SUCCESS && records && js_is_undefined(records);
    /* c-ares 1.18 cuts a longer datagram to this size. */
    bool is_cut = (is_damaged && asked->reply_size == NS_PACKETSZ) ||
                  (asked->reply_size >= NS_HFIXEDSZ && asked->reply[2] & TRUNCATED_BIT);
    owned_handle_callback(&self->owned, js_get(self->owned.owner, "onReply"),
                          JS_ARGS(js_int(is_damaged ? ARES_EBADRESP : asked->status),
                                  js_int(asked->number), js_boolean(is_cut), records));
}

static void on_ready(rondo_watcher *watcher, int events)
{
    exchange *self = watcher->handle.source.data;
    if (events < 0) {
        report(self, &(question){.status = ARES_ECONNREFUSED});
        return;
    }
    cares.ares_process_fd(self->channel, events & RONDO_READABLE ? self->fd : ARES_SOCKET_BAD,
                          events & RONDO_WRITABLE ? self->fd : ARES_SOCKET_BAD);
    for (question *asked; !js_is_halted() && (asked = g_queue_pop_head(&self->answered));) {
        report(self, asked);
        free_question(asked);
    }
}

/* With no events, c-ares is about to close the socket. */
static void on_socket_state(void *data, ares_socket_t fd, int is_read, int is_written)
{
    exchange *self = data;
    self->fd = fd;
    self->events = (is_read ? RONDO_READABLE : 0) | (is_written ? RONDO_WRITABLE : 0);
    if (self->owned.handle && rondo_watcher_start(&self->watcher, on_ready, self->events) != 0)
        owned_handle_close(&self->owned);
}

static void set_local_address(ares_channel channel, js_value host)
{
    socket_address local;
    if (!js_is_string(host) || address_from_js(&local, host, js_int(0)) != 0)
        return;
    if (local.any.sa_family == AF_INET)
        cares.ares_set_local_ip4(channel, ntohl(local.v4.sin_addr.s_addr));
    else
        cares.ares_set_local_ip6(channel, local.v6.sin6_addr.s6_addr);
}

static int open_channel(exchange *self, const char *server, bool is_by_tcp)
{
    struct ares_options options = {
        .flags = ARES_FLAG_NOCHECKRESP | ARES_FLAG_IGNTC | ARES_FLAG_STAYOPEN |
                 (is_by_tcp ? ARES_FLAG_USEVC : 0),
        .timeout = NEVER_MS,
        .tries = 1,
        .sock_state_cb = on_socket_state,
        .sock_state_cb_data = self,
    };
    int status = cares.ares_init_options(&self->channel, &options,
                                         ARES_OPT_FLAGS | ARES_OPT_TIMEOUTMS | ARES_OPT_TRIES |
                                             ARES_OPT_SOCK_STATE_CB);
    return status ? status : cares.ares_set_servers_ports_csv(self->channel, server);
}

/* `args` holds its type and its number. Returns c-ares' status. */
static int send_question(exchange *self, const char *name, js_args args)
{
    question *asked = g_new(question, 1);
    *asked = (question){.asked_on = self, .number = js_to_int(js_arg(args, 3))};
    cares.ares_query(self->channel, name, ns_c_in, js_to_int(js_arg(args, 2)), on_reply, asked);
    if (!g_queue_remove(&self->answered, asked))
        return ARES_SUCCESS;
    int status = asked->status;
    free_question(asked);
    return status;
}

static js_value ask_more(js_args args)
{
    exchange *self = owned_handle_of(js_arg(args, 0), &exchange_kind);
    g_autofree char *name = js_to_c_string(js_arg(args, 1), NULL);
    if (!name)
        return NULL;
    if (!self)
        return js_int(ARES_ECONNREFUSED);
    /* It no longer stands for one host. */
    watch_set_resource(&self->watcher.handle.source, ROLE_NONE, &(source_resource){0});
    return js_int(send_question(self, name, args));
}

static js_value ask(js_args args)
{
    g_autofree char *name = js_to_c_string(js_arg(args, 1), NULL);
    g_autofree char *server = name ? js_to_c_string(js_arg(args, 4), NULL) : NULL;
    exchange *self = server ? owned_handle_new(&exchange_kind, js_arg(args, 0)) : NULL;
    if (!self)
        return NULL;
    int status = open_channel(self, server, js_is_true(js_arg(args, 5)));
    if (status == ARES_SUCCESS) {
        set_local_address(self->channel, js_arg(args, 6));
        status = send_question(self, name, args);
    }
    if (status == ARES_SUCCESS && rondo_watcher_init(runtime_loop(), &self->watcher, self->fd) != 0)
        status = ARES_ENOMEM;
    if (status != ARES_SUCCESS) {
        owned_handle_discard(&self->owned);
        return js_int(status);
    }
    js_value box = owned_handle_adopt(&self->owned, &self->watcher.handle, "dns query");
    watch_set_resource(&self->watcher.handle.source, ROLE_NONE,
                       &(source_resource){.type = RESOURCE_HOST, .host = name});
    (void)rondo_watcher_start(&self->watcher, on_ready, self->events);
    return box;
}

static js_value system_servers(js_args args)
{
    (void)args;
    ares_channel channel;
    struct ares_addr_port_node *servers = NULL;
    js_value list = js_array(NULL, 0);
    if (!list || cares.ares_init_options(&channel, &(struct ares_options){0}, 0) != ARES_SUCCESS)
        return list;
    if (cares.ares_get_servers_ports(channel, &servers) != ARES_SUCCESS)
        list = js_throw_out_of_memory();
    uint32_t count = 0;
    for (const struct ares_addr_port_node *one = servers; list && one; one = one->next) {
        char text[INET6_ADDRSTRLEN];
        js_value server = js_object();
        if (!server || !js_set_index(list, count++, server) ||
            !js_set(server, "port", js_int(one->udp_port ? one->udp_port : NS_DEFAULTPORT)) ||
            !js_set(server, "host",
                    js_string(inet_ntop(one->family, &one->addr, text, sizeof text))))
            list = NULL;
    }
    cares.ares_free_data(servers);
    cares.ares_destroy(channel);
    return list;
}

static void on_host(void *data, int status, int timeouts, struct hostent *host)
{
    (void)timeouts;
    js_value *list = data;
    const char *name = status == ARES_SUCCESS ? host->h_name : NULL;
    for (uint32_t i = 0; *list && name; name = host->h_aliases[i++])
        if (!js_set_index(*list, i, js_string(name)))
            *list = NULL;
}

static js_value names_in_hosts_file(js_args args)
{
    socket_address of;
    ares_channel channel;
    char file_only[] = "f";
    js_value list = js_array(NULL, 0);
    if (!list || address_from_js(&of, js_arg(args, 0), js_int(0)) != 0 ||
        cares.ares_init_options(&channel, &(struct ares_options){.lookups = file_only},
                                ARES_OPT_LOOKUPS) != ARES_SUCCESS)
        return list;
    if (of.any.sa_family == AF_INET)
        cares.ares_gethostbyaddr(channel, &of.v4.sin_addr, NS_INADDRSZ, AF_INET, on_host, &list);
    else
        cares.ares_gethostbyaddr(channel, &of.v6.sin6_addr, NS_IN6ADDRSZ, AF_INET6, on_host, &list);
    cares.ares_destroy(channel);
    return list;
}

static js_value pointer_name(js_args args)
{
    socket_address of;
    if (address_from_js(&of, js_arg(args, 0), js_int(0)) != 0)
        return js_undefined();
    g_autoptr(GString) name = g_string_new(NULL);
    bool is_v4 = of.any.sa_family == AF_INET;
    for (int i = NS_INADDRSZ - 1; is_v4 && i >= 0; i--)
        g_string_append_printf(name, "%d.", ((const uint8_t *)&of.v4.sin_addr)[i]);
    for (int i = NS_IN6ADDRSZ - 1; !is_v4 && i >= 0; i--)
        g_string_append_printf(name, "%x.%x.", of.v6.sin6_addr.s6_addr[i] & 15,
                               of.v6.sin6_addr.s6_addr[i] >> 4);
    return js_string(g_string_append(name, is_v4 ? "in-addr.arpa" : "ip6.arpa")->str);
}

static js_value canonical(js_args args)
{
    socket_address of;
    if (address_from_js(&of, js_arg(args, 0), js_int(0)) != 0)
        return js_undefined();
    js_value address = address_to_js(&of.any);
    return address ? js_get(address, "address") : NULL;
}

static bool extend(js_value exports)
{
    (void)exports;
    return shared_library_open(&ares_library);
}

static const binding_function functions[] = {
    {"ask", ask},
    {"askMore", ask_more},
    {"systemServers", system_servers},
    {"namesInHostsFile", names_in_hosts_file},
    {"pointerName", pointer_name},
    {"canonical", canonical},
    {0},
};

BINDING("resolver", functions, extend);
