/* What a program is about to do to the world, by synchronous calls too. For a watched thread. */
#ifndef RONDO_EFFECTS_H
#define RONDO_EFFECTS_H

/* Set in a run that has a temporary folder of its own: the one that it would have had. */
#define CACHE_FOLDER_VARIABLE "RONDO_CACHE_TMPDIR"

typedef enum {
    EFFECT_NONE,
    EFFECT_WRITE,       /* makes, changes or removes a path */
    EFFECT_MAKE_FOLDER, /* which does nothing if it is there */
    EFFECT_PORT,        /* binds, connects or sends to it; 0 is any that is free */
    EFFECT_SOCKET,      /* the same for a Unix socket; "@" begins an abstract one */
    EFFECT_PROGRAM,     /* starts it */
    EFFECT_SCRIPT,      /* has a shell run this text */
    EFFECT_ADDON,       /* loads it */
    /* These two only help to judge the others. */
    EFFECT_HAS_PORT, /* a socket of the program's is bound to it */
    EFFECT_MODULE,   /* reads its source */
} effect_kind;

/* NULL unless a tool wants to know. `name` is a path or a command, and NULL for a port. */
extern _Thread_local void (*effect_listener)(effect_kind kind, const char *name, int port);

static inline void effect_report(effect_kind kind, const char *name, int port)
{
    if (effect_listener)
        effect_listener(kind, name, port);
}

/* The temporary folder that outlasts the run, if the caller keeps a cache there; else NULL. */
const char *effects_cache_folder(void);

#endif
