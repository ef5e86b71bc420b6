/* The system's numbers for errors, signals and dlopen's flags. */
#include "runtime/binding.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>

typedef struct {
    const char *name;
    int value;
} constant;

// clang-format off
#define NAMED(name) {#name, name}
// clang-format on

static const constant errors[] = {
    NAMED(E2BIG),        NAMED(EACCES),       NAMED(EADDRINUSE),   NAMED(EADDRNOTAVAIL),
    NAMED(EAFNOSUPPORT), NAMED(EAGAIN),       NAMED(EALREADY),     NAMED(EBADF),
    NAMED(EBADMSG),      NAMED(EBUSY),        NAMED(ECANCELED),    NAMED(ECHILD),
    NAMED(ECONNABORTED), NAMED(ECONNREFUSED), NAMED(ECONNRESET),   NAMED(EDEADLK),
    NAMED(EDESTADDRREQ), NAMED(EDOM),         NAMED(EDQUOT),       NAMED(EEXIST),
    NAMED(EFAULT),       NAMED(EFBIG),        NAMED(EHOSTUNREACH), NAMED(EIDRM),
    NAMED(EILSEQ),       NAMED(EINPROGRESS),  NAMED(EINTR),        NAMED(EINVAL),
    NAMED(EIO),          NAMED(EISCONN),      NAMED(EISDIR),       NAMED(ELOOP),
    NAMED(EMFILE),       NAMED(EMLINK),       NAMED(EMSGSIZE),     NAMED(EMULTIHOP),
    NAMED(ENAMETOOLONG), NAMED(ENETDOWN),     NAMED(ENETRESET),    NAMED(ENETUNREACH),
    NAMED(ENFILE),       NAMED(ENOBUFS),      NAMED(ENODATA),      NAMED(ENODEV),
    NAMED(ENOENT),       NAMED(ENOEXEC),      NAMED(ENOLCK),       NAMED(ENOLINK),
    NAMED(ENOMEM),       NAMED(ENOMSG),       NAMED(ENOPROTOOPT),  NAMED(ENOSPC),
    NAMED(ENOSR),        NAMED(ENOSTR),       NAMED(ENOSYS),       NAMED(ENOTCONN),
    NAMED(ENOTDIR),      NAMED(ENOTEMPTY),    NAMED(ENOTSOCK),     NAMED(ENOTSUP),
    NAMED(ENOTTY),       NAMED(ENXIO),        NAMED(EOPNOTSUPP),   NAMED(EOVERFLOW),
    NAMED(EPERM),        NAMED(EPIPE),        NAMED(EPROTO),       NAMED(EPROTONOSUPPORT),
    NAMED(EPROTOTYPE),   NAMED(ERANGE),       NAMED(EROFS),        NAMED(ESPIPE),
    NAMED(ESRCH),        NAMED(ESTALE),       NAMED(ETIME),        NAMED(ETIMEDOUT),
    NAMED(ETXTBSY),      NAMED(EWOULDBLOCK),  NAMED(EXDEV),        {0},
};

static const constant signals[] = {
    NAMED(SIGHUP),    NAMED(SIGINT),
    NAMED(SIGQUIT),   NAMED(SIGILL),
    NAMED(SIGTRAP),   NAMED(SIGABRT),
    NAMED(SIGIOT),    NAMED(SIGBUS),
    NAMED(SIGFPE),    NAMED(SIGKILL),
    NAMED(SIGUSR1),   NAMED(SIGSEGV),
    NAMED(SIGUSR2),   NAMED(SIGPIPE),
    NAMED(SIGALRM),   NAMED(SIGTERM),
    NAMED(SIGCHLD),   NAMED(SIGSTKFLT),
    NAMED(SIGCONT),   NAMED(SIGSTOP),
    NAMED(SIGTSTP),   NAMED(SIGTTIN),
    NAMED(SIGTTOU),   NAMED(SIGURG),
    NAMED(SIGXCPU),   NAMED(SIGXFSZ),
    NAMED(SIGVTALRM), NAMED(SIGPROF),
    NAMED(SIGWINCH),  NAMED(SIGIO),
    NAMED(SIGPOLL),   NAMED(SIGPWR),
    NAMED(SIGSYS),    {0},
};

static const constant dlopen_flags[] = {
    NAMED(RTLD_LAZY),  NAMED(RTLD_NOW),      NAMED(RTLD_GLOBAL),
    NAMED(RTLD_LOCAL), NAMED(RTLD_DEEPBIND), {0},
};

static js_value object_of(const constant *table)
{
    js_value object = js_object();
    for (; table->name; table++) {
        if (!js_set(object, table->name, js_int(table->value)))
            return NULL;
    }
    return object;
}

static bool add_tables(js_value exports)
{
    return js_set(exports, "errno", object_of(errors)) &&
           js_set(exports, "signals", object_of(signals)) &&
           js_set(exports, "dlopen", object_of(dlopen_flags));
}

static const binding_function functions[] = {{0}};

BINDING("constants", functions, add_tables);
