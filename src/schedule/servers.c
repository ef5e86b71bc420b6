#include "servers.h"

#include "arrivals.h"
#include "departures.h"
#include "latencies.h"
#include "peers.h"
#include "sources.h"
#include "story.h"
#include "tree.h"
#include "turns.h"
#include "virtual_clock.h"
#include "waiters.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* A reply within PROMPT_MS is charged PROMPT_NS, and any other 35 ms, 45 ms and so on. */
    PROMPT_MS = 25,
    PROMPT_NS = 250000,
    STEP_MS = 10,
    /* How long a reply is waited for: if none is expected, if nothing is known, if one is sure. */
    HEAD_START_MS = 3,
    PATIENCE_MS = 50,
    LONG_PATIENCE_MS = 1000,
    /* The silence that ends a reply: of unknown size, or one that may well have more parts. */
    QUIET_MS = 2,
    LONG_QUIET_MS = 20,
    /* Load may stretch a reply's time this much. Beyond that, it has waited for something else. */
    MAX_LOAD_FACTOR = 3,
    MAX_LOAD_MS = 100,
    /* After so many requests in a row with no reply, the peer is taken only to listen. */
    MAX_UNANSWERED = 3,
    MAX_HELD_SIZE = 16384,
    SEND_TIMEOUT_MS = 20000,
    PAUSE_US = 100,
    US_PER_MS = 1000,
    EVENTS_OF_A_REPLY = 1 << 20,
};

typedef enum { IDLE, CONNECTED, SENT, OVERDUE, LANDED, PARTLY_READ } exchange_phase;

struct connection {
    rondo_source *source;
    exchange_phase phase;
    bool is_connecting;
    unsigned write_count, unanswered_count;
    int earlier_size; /* what is unread of earlier replies */
    uint64_t key, key_in_order;
    latency *known; /* `own`, unless the search has room for it */
    latency own;
    gint64 sent_us;
    uint64_t sent_ns, due_ns; /* the second is 0 until it is known */

    GByteArray *held;
    int held_fd; /* a copy, as the program may close its own */
    uint64_t held_key, held_since_ns;
};

static _Thread_local GQueue connections;
static _Thread_local uint64_t order_of_requests;

static int fd_of(const connection *self)
{
    return rondo_stream_fd(rondo_source_as_stream(self->source));
}

static bool has_events(int fd, short events, int timeout_ms)
{
    return poll(&(struct pollfd){fd, events, 0}, 1, timeout_ms) == 1;
}

static connection *connection_of(rondo_source *source)
{
    source_state *state = state_of(source);
    if (!state->connection) {
        state->connection = g_new0(connection, 1);
        state->connection->source = source;
        g_queue_push_tail(&connections, state->connection);
    }
    return state->connection;
}

/* ---- Waiting for a reply ---- */

static uint64_t due_after(const connection *self, uint32_t ms)
{
    return self->sent_ns + (ms ? ms * NS_PER_MS : PROMPT_NS);
}

static void expect_as(connection *self, latency *known)
{
    self->own = (latency){0};
    self->known = known ? known : &self->own;
    self->due_ns = self->known->state == LATENCY_TIMED ? due_after(self, self->known->ms) : 0;
}

static void begin_exchange(connection *self)
{
    const call_stack *writer = state_of(self->source)->writer;
    self->unanswered_count = self->phase == OVERDUE ? self->unanswered_count + 1 : 0;
    self->phase = SENT;
    self->write_count = 0;
    self->earlier_size = MAX(peers_unread_size(self->source), 0);
    self->key = hash_add(identity_next_key(self->source, LOG_STEP), writer ? writer->own->line : 0);
    self->key = hash_add(self->key, self->is_connecting);
    self->key_in_order = order_of_requests = hash_add(order_of_requests, self->key);
    self->sent_ns = virtual_now_ns();
    self->sent_us = g_get_monotonic_time();
    latency *in_order = latencies_find(self->key_in_order);
    expect_as(self, in_order ? in_order : latencies_add(self->key));
}

static int reply_size(const connection *self)
{
    return peers_unread_size(self->source) - self->earlier_size;
}

static bool has_last_word(const connection *self)
{
    return has_events(fd_of(self), self->is_connecting ? POLLOUT : POLLRDHUP, 0);
}

static bool await_reply(const connection *self, gint64 until_us)
{
    for (;; g_usleep(PAUSE_US)) {
        bool is_last_look = g_get_monotonic_time() >= until_us;
        if (reply_size(self) > 0 || has_last_word(self))
            return true;
        if (is_last_look)
            return false;
    }
}

/* So that it is read at once, however it was cut. A peer that never pauses is cut off. */
static void await_rest(const connection *self, int expected)
{
    gint64 quiet_ms = expected || self->write_count > 1 ? LONG_QUIET_MS : QUIET_MS;
    gint64 began_us = g_get_monotonic_time(), grew_us = began_us;
    for (int size = 0; !has_last_word(self); g_usleep(PAUSE_US)) {
        gint64 now_us = g_get_monotonic_time();
        int before = size;
        size = reply_size(self);
        grew_us = size > before ? now_us : grew_us;
        if (size >= (expected ? MIN(expected, FULL_READ_SIZE) : FULL_READ_SIZE) ||
            now_us - grew_us >= quiet_ms * US_PER_MS ||
            now_us - began_us >= PATIENCE_MS * US_PER_MS)
            return;
    }
}

/* The kernel knows when the reply came, though this thread was busy. */
static uint32_t measure_ms(const connection *self)
{
    struct tcp_info info;
    gint64 ms = (g_get_monotonic_time() - self->sent_us) / US_PER_MS;
    if (getsockopt(fd_of(self), IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info}) == 0)
        ms -= MIN(info.tcpi_last_data_recv, info.tcpi_last_ack_recv);
    return ms <= PROMPT_MS ? 0 : (uint32_t)((ms + STEP_MS / 2) / STEP_MS * STEP_MS + STEP_MS / 2);
}

static void land(connection *self)
{
    uint32_t ms = measure_ms(self);
    await_rest(self, (int)self->known->size);
    if (self->known->state == LATENCY_TIMED && self->known->ms > ms * MAX_LOAD_FACTOR + MAX_LOAD_MS)
        expect_as(self, latencies_add(self->key_in_order));
    if (self->known->state != LATENCY_TIMED) {
        self->known->ms = ms;
        self->known->size = (uint32_t)MAX(reply_size(self), 0);
        self->known->state = LATENCY_TIMED;
    }
    self->due_ns = due_after(self, self->known->ms);
    self->phase = LANDED;
}

/* What a request waits for can depend on those before it, so this is noted of their order. */
static void give_up(connection *self)
{
    if (self->known->state == LATENCY_TIMED) {
        self->known->varies = true;
        expect_as(self, latencies_add(self->key_in_order));
    }
    self->known->state = LATENCY_SILENT;
    self->due_ns = 0;
    self->phase = OVERDUE;
}

static bool is_known_slow(const connection *self)
{
    return self->known->state == LATENCY_TIMED && self->known->ms >= PATIENCE_MS;
}

static gint64 patience_ms(const connection *self)
{
    if (self->unanswered_count >= MAX_UNANSWERED)
        return 0;
    const arrival *reply = arrivals_find(identity_next_key(self->source, LOG_EVENT));
    if (reply && (arrival_time_ns(reply) < self->sent_ns + PROMPT_MS * NS_PER_MS ||
                  schedule_has(tree_plan(), LATE_EVENT, reply->key)))
        return is_known_slow(self) ? HEAD_START_MS : LONG_PATIENCE_MS;
    if (self->known->state == LATENCY_SILENT || is_known_slow(self))
        return HEAD_START_MS;
    return self->known->state == LATENCY_TIMED && !self->known->varies ? LONG_PATIENCE_MS
                                                                       : PATIENCE_MS;
}

static void settle(connection *self)
{
    if (self->phase == PARTLY_READ) {
        await_rest(self, FULL_READ_SIZE);
        self->phase = IDLE;
        return;
    }
    /* Some servers speak first. */
    if (self->phase == CONNECTED) {
        begin_exchange(self);
        self->earlier_size = 0;
    }
    bool is_fresh = self->phase == SENT;
    bool is_due =
        !is_fresh && self->due_ns && self->due_ns <= virtual_now_ns() && !arrivals_are_replayed();
    gint64 wait_ms = is_fresh ? patience_ms(self)
                     : is_due ? (gint64)self->known->ms * MAX_LOAD_FACTOR + MAX_LOAD_MS
                              : 0;
    /* The rest of a long request waits for the loop. */
    if (fd_of(self) < 0 || rondo_stream_queued_size(rondo_source_as_stream(self->source)) > 0 ||
        (is_fresh && !peers_is_outside(self->source)))
        self->phase = IDLE;
    else if (await_reply(self, self->sent_us + wait_ms * US_PER_MS))
        land(self);
    else if (is_due || (is_fresh && !is_known_slow(self)))
        give_up(self);
    else
        self->phase = OVERDUE;
}

/* `speaker` is about to write, or else poll is about to look. */
static void settle_others(const connection *speaker)
{
    actor *self = actors_self();
    for (GList *link = connections.head; link; link = link->next) {
        connection *each = link->data;
        if (speaker ? each == speaker || each->phase != SENT || each->is_connecting
                    : each->phase == IDLE || each->phase == LANDED)
            continue;
        /* Otherwise the other actors would take this for a blocked call, and go on. */
        turns_resume();
        self->state = ACTOR_CHOOSING;
        settle(each);
        self->state = ACTOR_RUNNING;
    }
}

/* ---- Requests ---- */

/* False if it is held. */
static bool pass_request(connection *self)
{
    source_state *state = state_of(self->source);
    state->is_requesting = true;
    bool is_held = departures_hold(self->held_key, self->source, &self->held_since_ns);
    log_entry *entry = is_held ? NULL : departures_pass(LOG_STEP, self->held_key, self->source);
    if (entry)
        entry->kind = LATE_START;
    state->is_requesting = false;
    return !is_held;
}

/* A failure shows in the stream's next read. */
static void send_held(connection *self)
{
    g_autoptr(GByteArray) bytes = g_steal_pointer(&self->held);
    for (size_t done = 0; done < bytes->len;) {
        ssize_t sent =
            send(self->held_fd, bytes->data + done, bytes->len - done, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent < 0 && (errno != EAGAIN || !has_events(self->held_fd, POLLOUT, SEND_TIMEOUT_MS)))
            break;
        done += (size_t)MAX(sent, 0);
    }
    close(self->held_fd);
}

static void release(connection *self)
{
    settle_others(self);
    begin_exchange(self);
    send_held(self);
}

static void send_all_held(void)
{
    for (GList *link = connections.head; link; link = link->next)
        if (((connection *)link->data)->held)
            send_held(link->data);
}

static void hold(connection *self)
{
    self->phase = self->phase == CONNECTED ? IDLE : self->phase;
    self->held = g_byte_array_new();
    if ((self->held_fd = fcntl(fd_of(self), F_DUPFD_CLOEXEC, 0)) < 0 ||
        at_quick_exit(send_all_held) != 0)
        g_error("cannot hold a request to a server: %s", g_strerror(errno));
}

/* The keys of a reply do not depend on how many parts the earlier ones came in. */
static void count_request(connection *self)
{
    self->held_key = identity_next_key(self->source, LOG_STEP);
    self->held_since_ns = 0;
    identity_count(self->source, LOG_STEP);
    uint64_t *counts = state_of(self->source)->counts;
    for (log_type type = LOG_EVENT; type <= LOG_CALLBACK; type++)
        counts[type] += -counts[type] % EVENTS_OF_A_REPLY;
}

static bool is_programs_client(const rondo_source *source)
{
    const source_record *record = watch_find(source);
    return record && record->role == ROLE_CLIENT && !tree_plan()->is_flat &&
           !identity_is_runners(source);
}

ssize_t servers_take_write(rondo_stream *stream, const struct iovec *parts, size_t count)
{
    rondo_source *source = &stream->handle.source;
    watch_flush();
    if (!is_programs_client(source))
        return -1;
    const call_stack *stack = call_stack_capture_to(TO_USERS_LINE),
                     *writer = watch_origin_of(stack);
    bool is_new_writer = waiters_note_write(source, stack, parts, count);
    identity_note_write(source,
                        call_stack_is_users(writer) && writer != watch_find(source)->origin);
    if (!peers_is_outside(source)) {
        if (is_new_writer)
            waiters_note_request(source);
        return -1;
    }
    connection *self = connection_of(source);
    story_note_write(watch_find(source));
    bool is_new_request = !self->held && self->phase != SENT;
    if (is_new_request || !state_of(source)->has_requested)
        waiters_note_request(source);
    if (is_new_request) {
        count_request(self);
        if (pass_request(self)) {
            settle_others(self);
            begin_exchange(self);
        } else {
            hold(self);
        }
    }
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += parts[i].iov_len;
    if (self->held && self->held->len + size > MAX_HELD_SIZE)
        release(self);
    for (size_t i = 0; self->held && i < count; i++)
        g_byte_array_append(self->held, parts[i].iov_base, (guint)parts[i].iov_len);
    self->write_count++;
    self->sent_us = g_get_monotonic_time();
    return self->held ? (ssize_t)size : -1;
}

void servers_notice(rondo_notice notice, const source_record *record)
{
    if (notice == RONDO_NOTICE_ENTER)
        waiters_note_callback(record);
    bool is_request = record->kind == KIND_CONNECT || record->kind == KIND_SHUTDOWN;
    if (notice != RONDO_NOTICE_ENDED && !(notice == RONDO_NOTICE_MADE && is_request))
        return;
    rondo_source *stream = is_request
                               ? &((rondo_stream_request *)record->source)->stream->handle.source
                               : record->source;
    bool connects = record->kind == KIND_CONNECT;
    connection *self = connects && is_programs_client(stream) ? connection_of(stream)
                                                              : state_of(stream)->connection;
    if (!self)
        return;
    if (connects) {
        self->phase = CONNECTED;
        if ((self->is_connecting = notice == RONDO_NOTICE_MADE))
            begin_exchange(self);
    } else if (self->held) {
        /* The end of a stream cannot overtake its bytes. */
        release(self);
    }
    if (!is_request) {
        g_queue_remove(&connections, self);
        g_free(g_steal_pointer(&state_of(stream)->connection));
    }
}

/* ---- For poll ---- */

void servers_settle(void)
{
    for (GList *link = connections.head; link; link = link->next)
        if (((connection *)link->data)->held && pass_request(link->data))
            release(link->data);
    settle_others(NULL);
}

bool servers_is_early(rondo_source *source)
{
    const connection *self = state_of(source)->connection;
    if (!self || self->phase == IDLE || self->phase == CONNECTED)
        return false;
    return self->phase == LANDED ? virtual_now_ns() < self->due_ns : self->earlier_size == 0;
}

uint64_t servers_next_due_ns(void)
{
    uint64_t next_ns = UINT64_MAX;
    for (GList *link = connections.head; link; link = link->next) {
        const connection *each = link->data;
        if (each->phase != IDLE && each->due_ns > virtual_now_ns())
            next_ns = MIN(next_ns, each->due_ns);
    }
    return next_ns;
}

void servers_note_event(rondo_source *source)
{
    connection *self = state_of(source)->connection;
    if (self && (self->phase == LANDED || self->earlier_size == 0))
        self->phase = IDLE;
}

void servers_note_read(rondo_source *source, size_t size)
{
    connection *self = state_of(source)->connection;
    if (!self)
        return;
    self->earlier_size -= (int)MIN((size_t)self->earlier_size, size);
    if (self->phase == IDLE && size == FULL_READ_SIZE && state_of(source)->is_outside)
        self->phase = PARTLY_READ;
}
