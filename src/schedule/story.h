/*
 * The story of a run: each operation of the program, with its lines, what it touches and what led
 * to it. Only the runs that explain a failure keep one, in memory that their schedule names.
 */
#ifndef RONDO_STORY_H
#define RONDO_STORY_H

#include "record/record.h"
#include "run_log.h"

enum { MAX_STORY_OPERATIONS = 1 << 18, STORY_TEXT_SIZE = 32 << 20 };
enum { MAX_STORY_FRAMES = 6, MAX_STORY_PACKAGES = 3 };

/* An offset in the story's texts. 0 is the empty one. */
typedef uint32_t story_text;

typedef struct {
    story_text file, function;
    int line, column;
} story_frame;

typedef struct {
    uint32_t id;      /* of its record; 0 for a synchronous call */
    uint32_t made_in; /* the id of the one whose callback, or the drain after that, made it */
    uint32_t made_at; /* how many entries the log had */
    /* Of a request to a server, which is told anew at each entry: the same, when it was written. */
    uint32_t written_at;
    bool is_written_in_runner; /* in a runner's callback, which the log does not have */
    uint32_t actor;            /* as in the log */
    story_text test;           /* the file or case that made it, for comparing within one actor */
    event_subject subject;

    resource_access access;
    story_text paths[2];  /* of a file; absolute */
    story_text touched;   /* anything else, in words */
    bool returns_promise; /* to `frames[0]` */

    uint32_t package_count, frame_count;
    /* If packages made the call: the innermost line of each, innermost first. */
    story_frame packages[MAX_STORY_PACKAGES];
    story_frame frames[MAX_STORY_FRAMES]; /* the user's, innermost first */
} story_operation;

typedef struct {
    atomic_uint count, text_size, actor_count;
    story_text own_folder;
    story_text messages[MAX_LOGGED_TESTS]; /* whole, in the order of the log's tests */
    story_operation operations[MAX_STORY_OPERATIONS];
    char texts[STORY_TEXT_SIZE];
} story;

/* On each thread of a run, before its runtime starts. The rest do nothing if there is no story. */
void story_start(const schedule *plan, run_log *log);
/* As the thread takes its first turn, and so gets its number in the log. */
void story_count_actor(void);
bool story_is_kept(void);
/* Only if it is: a synchronous call is about to begin. `file` may be NULL. */
void story_add_call(const char *name, const call_stack *stack, const source_resource *file);
/* The program writes to this socket. */
void story_note_write(const source_record *socket);
/* From the log's last entry on, this socket stands for the request last written to it. */
void story_add_request(const source_record *socket, const event_subject *about);
/* Gives a line to the socket's requests with no writer, between those entries of the log. */
void story_place_request(uint64_t socket_id, size_t from, size_t to, bool even_writers,
                         const call_stack *line);

#endif
