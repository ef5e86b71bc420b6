/*
 * The engine brings GLib into the process, where Node has none. An addon that carries its own, as
 * sharp does, would be bound to a mixture of the two.
 */
#ifndef RONDO_NAPI_OWN_GLIB_H
#define RONDO_NAPI_OWN_GLIB_H

/* The flags for dlopen under which that file's own libraries come first, or 0 if it needs none. */
int own_glib_flags(const char *path);

#endif
