#include "peers.h"

#include "actors.h"
#include "gaps.h"
#include "sources.h"
#include "tree.h"

#include <netinet/tcp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/un.h>
#include <unistd.h>

enum { LANDING_PAUSE_US = 100, MAX_LANDING_PAUSES = 10000 };

static _Thread_local struct {
    bool is_in_flight;
    peer_survey survey;
} peers;

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_un local;
} address;

/* A bit for each port of this socket's protocol that an actor has used. */
static guint8 *own_ports(int fd)
{
    int type = SOCK_STREAM;
    (void)getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type});
    return (guint8 *)tree_part(PART_PORTS) + (type == SOCK_DGRAM ? (UINT16_MAX + 1) / 8 : 0);
}

static bool is_network(const address *end)
{
    return end->any.sa_family == AF_INET || end->any.sa_family == AF_INET6;
}

static bool have_one_host(const address *a, const address *b)
{
    if (a->any.sa_family == AF_INET)
        return a->v4.sin_addr.s_addr == b->v4.sin_addr.s_addr ||
               ntohl(b->v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    return IN6_ARE_ADDR_EQUAL(&a->v6.sin6_addr, &b->v6.sin6_addr);
}

static int tcp_state_of(int fd, uint32_t *unacknowledged)
{
    struct tcp_info info;
    if (getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info}) != 0)
        return -1;
    *unacknowledged = info.tcpi_unacked;
    return info.tcpi_state;
}

static bool listens(int fd)
{
    int is_on = 0;
    return getsockopt(fd, SOL_SOCKET, SO_ACCEPTCONN, &is_on, &(socklen_t){sizeof is_on}) == 0 &&
           is_on;
}

bool peers_lead_outside(int fd)
{
    address own = {0}, peer = {0};
    socklen_t own_size = sizeof own, peer_size = sizeof peer;
    if (getsockname(fd, &own.any, &own_size) != 0)
        return true; /* a pipe or a terminal */
    if (getpeername(fd, &peer.any, &peer_size) != 0)
        return tcp_state_of(fd, &(uint32_t){0}) == TCP_SYN_SENT;
    if (is_network(&own)) {
        in_port_t port = peer.v4.sin_port;
        return !have_one_host(&own, &peer) || !(own_ports(fd)[port / 8] & 1 << port % 8);
    }
    struct ucred maker;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &maker, &(socklen_t){sizeof maker}) != 0)
        return true;
    /* A pair with no name at either end was made by a parent for its child. */
    bool is_for_child = MAX(own_size, peer_size) <= sizeof(sa_family_t) && maker.pid == getpid();
    return is_for_child || !actors_have_included_process(maker.pid);
}

static int fd_of(rondo_source *source)
{
    const rondo_stream *stream = rondo_source_as_stream(source);
    return stream ? rondo_stream_fd(stream) : -1;
}

/* Of a source that has one peer. */
static int connection_of(rondo_source *source)
{
    return kind_of_source(source) == KIND_DNS_QUERY ? ((rondo_watcher *)source)->io.fd
                                                    : fd_of(source);
}

static bool is_woken_by_workers(rondo_source *source)
{
    const source_record *record = watch_find(source);
    return record &&
           (record->hears_outside ? *record->hears_outside : kind_has(record->kind, TRAIT_THREAD));
}

bool peers_is_outside(rondo_source *source)
{
    const source_record *record = watch_find(source);
    if (record && record->is == CLASS_HANDLE && record->resource.type == RESOURCE_PROCESS)
        return !launches_is_inside(record->resource.pid);
    int fd = connection_of(source);
    if (fd >= 0)
        return peers_lead_outside(fd);
    return source_has(source, TRAIT_PROCESS) ||
           (is_woken_by_workers(source) &&
            (tree_plan()->is_flat || source_has(source, TRAIT_ADDON)));
}

/* A message to a port of this thread is never late, nor is a signal that it sent itself. */
bool peers_can_be_late(rondo_source *source)
{
    return source_has(source, TRAIT_PORT) ? is_woken_by_workers(source)
                                          : !source_has(source, TRAIT_NEVER_LATE);
}

bool peers_has_said_all(rondo_source *source)
{
    struct pollfd stream = {fd_of(source), POLLRDHUP, 0};
    return stream.fd < 0 || poll(&stream, 1, 0) == 1;
}

int peers_unread_size(rondo_source *source)
{
    int size, fd = fd_of(source);
    return fd >= 0 && ioctl(fd, FIONREAD, &size) == 0 ? size : -1;
}

/* Nagle's delay and delayed acknowledgements run on the kernel's clock, so both are turned off. */
void peers_note_own(rondo_source *source)
{
    address own = {0};
    int fd = kind_of_source(source) == KIND_UDP ? rondo_udp_fd((rondo_udp *)source)
                                                : connection_of(source);
    if (fd < 0 || getsockname(fd, &own.any, &(socklen_t){sizeof own}) != 0 || !is_network(&own))
        return;
    own_ports(fd)[own.v4.sin_port / 8] |= 1 << own.v4.sin_port % 8;
    (void)setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    (void)setsockopt(fd, IPPROTO_TCP, TCP_QUICKACK, &(int){1}, sizeof(int));
}

static void note_own(rondo_source *source, void *data)
{
    (void)data;
    peers_note_own(source);
}

static void note_peer(rondo_source *source, void *data)
{
    (void)data;
    if (!rondo_source_is_handle(source))
        return;
    bool is_active = rondo_is_active((rondo_handle *)source);
    int fd = connection_of(source);
    uint32_t unacknowledged = 0;
    /* A port can hear something only for as long as its worker lives, and that is counted. */
    if (source_has(source, TRAIT_PORT))
        return;
    peers.survey.has_addon |= source_has(source, TRAIT_ADDON);
    /* Addons keep these for life, and reference one while they owe an answer. */
    if (kind_of_source(source) == KIND_ADDON_FUNCTION && !rondo_has_ref((rondo_handle *)source))
        return;
    if (peers_is_outside(source)) {
        const rondo_stream *stream = rondo_source_as_stream(source);
        bool is_sending = stream && (rondo_stream_queued_size(stream) > 0 ||
                                     tcp_state_of(fd, &unacknowledged) == TCP_SYN_SENT);
        *(identity_is_runners(source) ? &peers.survey.runners_outside_count
                                      : &peers.survey.outside_count) += is_active || is_sending;
        if (source_has(source, TRAIT_PROCESS))
            gaps_note_outside_child(source);
    } else if (fd >= 0 && !listens(fd)) {
        peers.survey.has_own_peers |= !identity_is_runners(source);
        peers.is_in_flight |= tcp_state_of(fd, &unacknowledged) >= 0 && unacknowledged > 0;
    } else if (!source_has(source, TRAIT_PROCESS | TRAIT_THREAD)) {
        peers.survey.is_listening |= is_active && !identity_is_runners(source);
    }
}

peer_survey peers_survey(rondo_loop *loop)
{
    for (int pauses = 0; pauses < MAX_LANDING_PAUSES; pauses++) {
        peers.survey = (peer_survey){0};
        peers.is_in_flight = false;
        rondo_loop_walk(loop, note_own, NULL);
        rondo_loop_walk(loop, note_peer, NULL);
        if (!peers.is_in_flight)
            break;
        g_usleep(LANDING_PAUSE_US);
    }
    return peers.survey;
}
