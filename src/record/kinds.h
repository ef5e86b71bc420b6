/*
 * Every kind of source of callbacks, and what the tools need to know of it. To add a kind, add a
 * row and give the source that name: trace, doctor, explore and compare need nothing more. This
 * knows neither the engine nor the loop, so the readers of saved files use it too. For any thread.
 */
#ifndef RONDO_KINDS_H
#define RONDO_KINDS_H

#include <stdbool.h>

typedef enum {
    CLASS_MAIN,
    CLASS_TASK,
    CLASS_HANDLE,
    CLASS_REQUEST,
    CLASS_TICK,
    CLASS_MICROTASK,
    CLASS_UNKNOWN,
} source_class;

typedef enum {
    TRAIT_ENDING = 1 << 0,       /* runs once the loop has nothing left, or the program exits */
    TRAIT_DRAIN = 1 << 1,        /* runs in the drain after a callback */
    TRAIT_STREAM = 1 << 2,       /* carries bytes */
    TRAIT_CUT_ANYWHERE = 1 << 3, /* even a small write may arrive in parts */
    TRAIT_LISTENS = 1 << 4,      /* accepts connections */
    TRAIT_SERVES = 1 << 5,       /* strangers may speak to it first */
    TRAIT_PORT = 1 << 6,         /* its other end may be on this thread or on another */
    TRAIT_THREAD = 1 << 7,       /* another thread wakes it */
    TRAIT_PROCESS = 1 << 8,      /* another process wakes it */
    TRAIT_ADDON = 1 << 9,        /* a native addon made it */
    TRAIT_NEVER_LATE = 1 << 10,  /* no schedule may hold its event back */
    TRAIT_GATHERS = 1 << 11,     /* the loop's stand-in for several sources; it has no record */
    TRAIT_FAMILY = 1 << 12,      /* its name is how theirs begin, as "fs." is for "fs.readFile" */
    TRAIT_WHOLE_FILE = 1 << 13,  /* one request of several system calls */
} source_trait;

/*
 * Of the families that a name fits, it has the first.
 * ROW(enum, name on the loop and in traces, class, traits, label, event). The label is its name in
 * schedules, where that differs. The event goes before the label, to speak of its callback.
 */
/* clang-format off */
#define SOURCE_KINDS(ROW) \
    ROW(TIMER, "timer", TASK, 0, NULL, "") \
    ROW(IMMEDIATE, "immediate", TASK, 0, NULL, "") \
    ROW(ANIMATION_FRAME, "animation frame", TASK, 0, NULL, "") \
    ROW(IDLE_CALLBACK, "idle callback", TASK, 0, NULL, "") \
    ROW(MESSAGE, "message", TASK, 0, NULL, "") \
    ROW(POST_TASK, "postTask", TASK, 0, NULL, "") \
    ROW(SIGNAL_TIMEOUT, "signal timeout", TASK, 0, NULL, "") \
    ROW(YIELD, "yield", TASK, 0, NULL, "") \
    ROW(CLICK, "click", TASK, 0, NULL, "") \
    ROW(FETCH, "fetch", TASK, 0, NULL, "the response to ") \
    ROW(UNHANDLED_REJECTION, "unhandledrejection", TASK, 0, NULL, "") \
    ROW(SCRIPT, "script", MAIN, 0, NULL, "") \
    ROW(BEFORE_EXIT, "beforeExit", MAIN, TRAIT_ENDING, NULL, "") \
    ROW(EXIT, "exit", MAIN, TRAIT_ENDING, NULL, "") \
    ROW(REJECTIONS, "rejections", MAIN, TRAIT_DRAIN, NULL, "") \
    ROW(UNCAUGHT, "uncaughtException", MAIN, 0, NULL, "") \
    ROW(CALLBACK, "callback", MAIN, 0, NULL, "") \
    ROW(TICK, "nextTick", TICK, TRAIT_DRAIN, NULL, "") \
    ROW(THEN, "then", MICROTASK, TRAIT_DRAIN, NULL, "") \
    ROW(AWAIT, "await", MICROTASK, TRAIT_DRAIN, NULL, "") \
    ROW(QUEUE_MICROTASK, "queueMicrotask", MICROTASK, TRAIT_DRAIN, NULL, "") \
    ROW(MUTATION_OBSERVER, "MutationObserver", MICROTASK, TRAIT_DRAIN, NULL, "") \
    ROW(JOB, "job", MICROTASK, TRAIT_DRAIN, NULL, "") \
    ROW(TCP, "tcp", HANDLE, TRAIT_STREAM | TRAIT_CUT_ANYWHERE, NULL, "I/O on ") \
    ROW(PIPE, "pipe", HANDLE, TRAIT_STREAM, NULL, "I/O on ") \
    ROW(TERMINAL, "terminal", HANDLE, TRAIT_STREAM, NULL, "") \
    ROW(TCP_SERVER, "tcp server", HANDLE, TRAIT_LISTENS | TRAIT_SERVES, NULL, "a connection to ") \
    ROW(PIPE_SERVER, "pipe server", HANDLE, TRAIT_LISTENS | TRAIT_SERVES, NULL, "a connection to ") \
    ROW(UDP, "udp", HANDLE, TRAIT_SERVES, "UDP socket", "a datagram on ") \
    ROW(DNS_QUERY, "dns query", HANDLE, 0, "DNS query", "the answer to ") \
    ROW(STDOUT, "stdout", HANDLE, 0, NULL, "") \
    ROW(STDERR, "stderr", HANDLE, 0, NULL, "") \
    ROW(CHILD, "child", HANDLE, TRAIT_PROCESS, NULL, "the exit of ") \
    ROW(SIGNAL, "signal", HANDLE, 0, NULL, "") \
    ROW(FILE_WATCHER, "file watcher", HANDLE, 0, NULL, "a change for ") \
    ROW(FILE_POLLER, "file poller", HANDLE, 0, NULL, "") \
    ROW(WORKER, "Worker", HANDLE, TRAIT_THREAD, NULL, "the end of ") \
    ROW(MESSAGE_PORT, "MessagePort", HANDLE, TRAIT_PORT, NULL, "a message on ") \
    ROW(BROADCAST_CHANNEL, "BroadcastChannel", HANDLE, TRAIT_PORT, NULL, "") \
    ROW(WAIT_ASYNC, "Atomics.waitAsync", HANDLE, 0, NULL, "") \
    ROW(ADDON_FUNCTION, "thread-safe function", HANDLE, TRAIT_ADDON | TRAIT_THREAD, NULL, "a call of ") \
    ROW(ADDON_THREAD, "addon thread", HANDLE, TRAIT_ADDON | TRAIT_THREAD, NULL, "the end of ") \
    ROW(WAKE_UPS, "wake-ups", HANDLE, TRAIT_GATHERS, NULL, "") \
    ROW(SIGNALS, "signals", HANDLE, TRAIT_GATHERS | TRAIT_NEVER_LATE, NULL, "") \
    ROW(FILE_CHANGES, "file changes", HANDLE, TRAIT_GATHERS, "file watcher", "a change for ") \
    ROW(CONNECT, "connect", REQUEST, 0, NULL, "") \
    ROW(WRITE, "write", REQUEST, 0, NULL, "") \
    ROW(SHUTDOWN, "shutdown", REQUEST, 0, NULL, "") \
    ROW(SEND, "send", REQUEST, 0, NULL, "") \
    ROW(ADDON_WORK, "addon work", REQUEST, TRAIT_ADDON, NULL, "") \
    ROW(READ_FILE, "fs.readFile", REQUEST, TRAIT_FAMILY | TRAIT_WHOLE_FILE, NULL, "") \
    ROW(WRITE_FILE, "fs.writeFile", REQUEST, TRAIT_FAMILY | TRAIT_WHOLE_FILE, NULL, "") \
    ROW(APPEND_FILE, "fs.appendFile", REQUEST, TRAIT_FAMILY | TRAIT_WHOLE_FILE, NULL, "") \
    ROW(FS, "fs.", REQUEST, TRAIT_FAMILY, NULL, "") \
    ROW(DNS, "dns.", REQUEST, TRAIT_FAMILY, NULL, "") \
    ROW(SQLITE, "sqlite.", REQUEST, TRAIT_FAMILY, NULL, "") \
    ROW(CRYPTO, "crypto.", REQUEST, TRAIT_FAMILY, NULL, "") \
    ROW(ZLIB, "zlib.", REQUEST, TRAIT_FAMILY, NULL, "")
/* clang-format on */

typedef enum {
    KIND_OTHER, /* a name with no row, as a later release may write. It has no traits */
#define KIND_ENUM(id, ...) KIND_##id,
    SOURCE_KINDS(KIND_ENUM)
#undef KIND_ENUM
        KIND_COUNT
} source_kind;

/* What a handle is to its program, where the kind does not tell. Its requests have the same. */
typedef enum {
    ROLE_NONE,
    ROLE_CLIENT,   /* it connected to its address */
    ROLE_ACCEPTED, /* its address connected to it */
    ROLE_BOUND,    /* it was opened from a descriptor, and its address is its own */
    ROLE_CHILD_STDIN,
    ROLE_CHILD_STDOUT,
    ROLE_CHILD_STDERR,
    ROLE_CHILD_STDIO, /* a further descriptor of the child's */
    ROLE_CHILD_IPC,
    ROLE_PARENT_IPC,
    ROLE_TO_WORKER,
} source_role;

typedef struct {
    const char *name;
    source_class is;
    unsigned traits;
    const char *label, *event;
} kind_row;

extern const kind_row source_kinds[KIND_COUNT];

source_kind kind_named(const char *name);

/* Whether it has any of the traits. */
static inline bool kind_has(source_kind kind, unsigned traits)
{
    return source_kinds[kind].traits & traits;
}

/* What schedules call a source of this name: "client socket", "fs.readFile". */
const char *kind_label(const char *name, source_role role);
/* The reverse. For a label that no row has, the name is the label. */
const char *kind_name_of_label(const char *label, source_role *role);
/* Whether the role has a label of its own. */
bool kind_tells_role(source_kind kind, source_role role);
/* The words that go before a label to speak of its callback, such as "I/O on ", or "". */
const char *kind_event(source_kind kind, source_role role);

/* A class as traces write it, in `is`. */
const char *class_name(source_class is);
source_class class_named(const char *name);

#endif
