/*
 * Where a schedule steers the runtime, beside the loop's own clock and chooser. Those who only
 * observe are in watch.h. On a thread that is not steered, each function gives the usual answer.
 */
#ifndef RONDO_STEER_H
#define RONDO_STEER_H

#include "record.h"

#include <rondo/loop.h>
#include <stdbool.h>
#include <stdint.h>

/* A synchronous call on a file or on shared memory, or one system call of that. */
typedef struct {
    const char *name;
    uint64_t mark; /* equal for calls that do the same to the same thing */
    const source_resource *touched;
    bool is_on_file, is_later_step;
} shared_call;

/* A system call of a pool request, which may wait for the other end of its file. */
typedef struct {
    void (*run)(void *data, int fd); /* on any thread. A read may be given a copy of `fd` */
    void *data;
    int fd; /* -1 if the request has a path */
    bool is_read;
} peer_call;

typedef struct {
    /* The loop's time, read so that a virtual clock does not move. */
    uint64_t (*now_ns)(void);
    /* The program is about to read the time. */
    void (*on_clock_read)(void);
    /* True spares the first turn its wait for a 1 ms timer. */
    bool (*hurries_first_turn)(void);
    /* How many milliseconds late a page's next frame is to be. */
    uint32_t (*frame_delay_ms)(uint64_t due_ms);
    /* In how many milliseconds a page's click or response, which is new, is to come. */
    uint32_t (*arrival_delay_ms)(rondo_source *source, uint32_t usual_ms);

    double (*random)(bool is_in_context); /* for Math.random; may be NULL */
    /* The program asks for random bytes, which no schedule decides. */
    void (*on_random_bytes)(void);

    /* Dates since 1970: the program's present, what a file's stamp is to it, and the reverse. */
    int64_t (*date_ns)(void);
    int64_t (*date_of_stamp_ns)(int64_t stamp_ns);
    int64_t (*stamp_of_date_ns)(int64_t date_ns);
    /* Another process is about to start, and may stamp files. */
    void (*on_spawn)(void);
    /* A file is about to change, and another process or thread may read its stamps. */
    void (*on_file_change)(void);
    /* A signal is about to be sent to a process. */
    void (*on_kill)(void);

    /* Other processes and threads may run before this returns. */
    void (*before_shared_call)(const shared_call *call);

    /* Around a synchronous call that may wait for something outside. `name` is a literal, and
     * `command` may be NULL. */
    void (*begin_wait)(const char *name, char *const *command);
    /* Whether the thread has slept since, and not merely lost its processor. */
    bool (*has_slept)(void);
    /* Moves the clock. A call that has not waited takes no time, unless it did in the run replayed.
     */
    void (*end_wait)(bool has_waited);
    /* Between those two, a loop of its own waits for this child. The rest of the run goes on. */
    void (*adopt_loop)(rondo_loop *loop, int pid);
    /* Waits until another thread has made `is_over` true, or the time has passed. */
    void (*wait_for_thread)(bool (*is_over)(void *data), void *data, double timeout_ms);
    /* False if the call has not returned. The request's next step is then to try it again. */
    bool (*try_peer_call)(rondo_source *request, const peer_call *call);
    /* A synchronous call may wait for the other end of its file, which a pool request may hold. */
    void (*before_peer_wait)(void);
} steerer;

/* For the calling thread, before its engine starts. It must outlive the run. */
void steer_by(const steerer *given);

/* NULL unless the calling thread is steered. */
const steerer *steer_current(void);

/* The loop's time, from any thread. */
uint64_t steer_now_ns(void);
/* Up to one tick of the kernel too early, and several times cheaper. */
uint64_t steer_about_now_ns(void);
void steer_note_clock_read(void);
void steer_note_random_bytes(void);
void steer_note_kill(void);
bool steer_hurries_first_turn(void);
uint32_t steer_frame_delay_ms(uint64_t due_ms);
uint32_t steer_arrival_delay_ms(rondo_source *source, uint32_t usual_ms);

#endif
