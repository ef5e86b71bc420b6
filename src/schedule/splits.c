#include "splits.h"

#include "departures.h"
#include "gaps.h"
#include "peers.h"
#include "record/thread_owned.h"
#include "record/traffic.h"
#include "sources.h"
#include "tree.h"
#include "virtual_clock.h"
#include "writes.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    /* In one test, one line's streams offer each sort of cut so often. Suites have thousands. */
    MAX_OFFERS = 4,
    /* About what Linux takes for a new connection over Ethernet. On loopback it takes megabytes. */
    SEND_BUFFER_SIZE = 64 * 1024,
    /* Saved schedules have keys that were made from these. */
    READ_KEY_SEED = 100,
    WRITE_KEY_SEED = 200,
};

static _Thread_local struct {
    GHashTable *offer_counts;
    /* Of the running callback, if it reads the head of an HTTP message. */
    rondo_source *head_reader;
    log_entry *head_choice;
} splits;

static bool is_wanted(departure_kind kind)
{
    const schedule *plan = tree_plan();
    for (size_t i = 0; !tree_log() && i < plan->departure_count; i++)
        if (plan->departures[i].kind == kind)
            return true;
    return tree_log();
}

static bool has_offers_left(rondo_source *source, cut_place place)
{
    if (!splits.offer_counts)
        splits.offer_counts = thread_owned_table(g_hash_table_new(NULL, NULL));
    event_subject about = subject_of(source);
    uint64_t site = hash_add(identity_scope_of(source)->key, g_str_hash(about.file));
    gpointer key =
        GSIZE_TO_POINTER(hash_add(hash_add(hash_add(site, about.line), about.role), place));
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(splits.offer_counts, key));
    g_hash_table_insert(splits.offer_counts, key, GUINT_TO_POINTER(count + 1));
    return count < MAX_OFFERS;
}

/* NULL if it is not offered. */
static log_entry *offer(departure_kind kind, uint64_t key, rondo_source *source, byte_cut where)
{
    log_entry *choice = tree_log() && has_offers_left(source, where.place)
                            ? departures_add_choice(kind, key, source)
                            : NULL;
    if (choice) {
        choice->size = where.offset;
        choice->cut = where.place;
    }
    return choice;
}

/* ---- Reads ---- */

/* What a pipe holds can be copied only to another. */
static ssize_t peek(int fd, uint8_t *bytes, size_t size)
{
    ssize_t copied = recv(fd, bytes, size, MSG_PEEK | MSG_DONTWAIT);
    int ends[2];
    if (copied >= 0 || pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
        return copied;
    copied = tee(fd, ends[1], size, SPLICE_F_NONBLOCK) > 0 ? read(ends[0], bytes, size) : -1;
    close(ends[0]);
    close(ends[1]);
    return copied;
}

/* The IPC channel hands over whole messages, however they were read. */
static bool shows_its_reads(const source_record *record)
{
    return record && (record->kind == KIND_TCP || record->kind == KIND_PIPE) &&
           record->role != ROLE_CHILD_IPC && record->role != ROLE_PARENT_IPC;
}

static uint64_t key_of_cut(rondo_source *source, size_t index)
{
    return hash_add(identity_next_key(source, LOG_EVENT), READ_KEY_SEED + index);
}

/* Where only some cuts are possible, these may have moved since the schedule was made. */
static uint32_t take_cut(rondo_source *source, const cut_list *list)
{
    bool is_free = source_has(source, TRAIT_CUT_ANYWHERE) && !list->is_tls;
    for (size_t i = 0; i < (is_free ? MAX_CUTS : list->count); i++) {
        const departure *taken = departures_take(SPLIT_READ, key_of_cut(source, i), source);
        if (taken)
            return is_free ? MIN(taken->bytes, list->size - 1) : list->cuts[i].offset;
    }
    return 0;
}

static void offer_cuts(rondo_source *source, const cut_list *list)
{
    bool has_more = list->has_more;
    for (size_t i = 0; i < list->count; i++) {
        log_entry *choice = offer(SPLIT_READ, key_of_cut(source, i), source, list->cuts[i]);
        if (list->cuts[i].place == CUT_IN_HEAD)
            splits.head_choice = choice;
        else
            has_more |= !choice;
    }
    splits.head_reader = list->has_http_head ? source : NULL;
    if (has_more)
        gaps_note_untried_cuts(NOTE_READ, source);
}

/* The size of the first part; 0 if the read is left whole. */
static uint32_t choose_cut(rondo_source *source, size_t limit)
{
    int unread = peers_unread_size(source);
    if (unread < 2 || limit < 2 || !shows_its_reads(watch_find(source)) || !is_wanted(SPLIT_READ))
        return 0;
    size_t size = MIN((size_t)unread, limit);
    g_autofree uint8_t *bytes = g_malloc(size);
    ssize_t copied = peek(rondo_stream_fd(rondo_source_as_stream(source)), bytes, size);
    if (copied < 2) {
        gaps_note_untried_cuts(NOTE_READ, source);
        return 0;
    }
    cut_list list = {.bytes = bytes, .size = (size_t)copied};
    if (source_has(source, TRAIT_CUT_ANYWHERE)) {
        list.first_write_size = list.size <= SHORT_READ_SIZE ? writes_first_size(&list) : 0;
        cuts_add_anywhere(&list);
    } else if (!writes_add_cuts(&list)) {
        cuts_add_in_unknown_writes(&list);
    }
    list.has_more |= (size_t)unread > limit;
    uint32_t offset = take_cut(source, &list);
    if (!offset)
        offer_cuts(source, &list);
    return offset;
}

void splits_note_event(rondo_source *source)
{
    state_of(source)->reading = READING_BEGINS;
    state_of(source)->write_count = 0;
}

size_t splits_limit_read(rondo_source *source, size_t limit)
{
    source_state *state = state_of(source);
    reading_state before = state->reading;
    state->reading = READING_GOES_ON;
    if (before != READING_BEGINS)
        return before == READING_IS_CUT ? 0 : limit;
    /* An answer acknowledges what was sent. */
    state->unacknowledged_size = 0;
    uint32_t offset = choose_cut(source, limit);
    state->reading = offset ? READING_IS_CUT : READING_GOES_ON;
    return offset ? offset : limit;
}

/* A parser hides from the program how a head was cut. */
static void on_http(void)
{
    if (splits.head_choice)
        splits.head_choice->is_moot = true;
    splits.head_reader = NULL;
}

void splits_start(void)
{
    static const traffic_listener listener = {writes_note, on_http};
    traffic_listen(&listener);
}

void splits_note_leave(void)
{
    if (splits.head_reader)
        gaps_note_untried_cuts(NOTE_READ, splits.head_reader);
    splits.head_reader = NULL;
    splits.head_choice = NULL;
}

/* ---- Writes ---- */

/*
 * How much a pipe or a Unix socket takes depends on its reader alone, which can be held. TCP also
 * keeps what the network has yet to acknowledge, which takes no longer than the longest delay.
 */
ssize_t splits_take_write(rondo_stream *stream, const struct iovec *parts, size_t count)
{
    rondo_source *source = &stream->handle.source;
    if (count != 1 || identity_is_runners(source))
        return -1;
    bool is_tcp = source_has(source, TRAIT_CUT_ANYWHERE);
    if (!is_tcp || parts->iov_len <= SHORT_READ_SIZE)
        writes_note(rondo_stream_fd(stream), parts->iov_base, parts->iov_len);
    if (!is_tcp)
        return -1;
    source_state *state = state_of(source);
    if (virtual_now_ns() - state->written_ns > tree_plan()->max_delay_ms * NS_PER_MS)
        state->unacknowledged_size = 0;
    size_t room = SEND_BUFFER_SIZE - MIN(state->unacknowledged_size, SEND_BUFFER_SIZE);
    state->unacknowledged_size += parts->iov_len;
    state->written_ns = virtual_now_ns();
    state->has_short_write = false;
    if (parts->iov_len <= room)
        return -1;

    uint64_t key = hash_add(identity_next_key(source, LOG_EVENT), WRITE_KEY_SEED);
    key = hash_add(key, state->write_count++);
    if (departures_take(SHORT_WRITE, key, source)) {
        state->has_short_write = true;
        /* A failure shows when the rest is written. */
        ssize_t sent =
            send(rondo_stream_fd(stream), parts->iov_base, room, MSG_DONTWAIT | MSG_NOSIGNAL);
        return MAX(sent, 0);
    }
    if (!offer(SHORT_WRITE, key, source, (byte_cut){(uint32_t)room, CUT_AT_FULL_BUFFER}))
        gaps_note_untried_cuts(NOTE_WRITE, source);
    return -1;
}
