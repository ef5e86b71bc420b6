/* A binding is a native module. JavaScript in lib/ gets it by binding('name'). */
#ifndef RONDO_BINDING_H
#define RONDO_BINDING_H

#include "engine/engine.h"

typedef struct {
    const char *name;
    js_native *native;
} binding_function;

typedef struct {
    const char *name;
    const binding_function *functions; /* ends with {0} */
    bool (*extend)(js_value exports);  /* adds the rest; may be NULL; false if it threw */
} binding;

/* Registers a binding at link time, so that no list of them has to be kept. */
#define BINDING(name, functions, extend)                                                           \
    static const binding binding_definition = {name, functions, extend};                           \
    __attribute__((used, section("rondo_bindings"))) static const binding *binding_entry =         \
        &binding_definition

/* The native behind binding(). */
js_value binding_load(js_args args);

/* The other way: the exports of a module of lib/, by the `require` that was set at start. */
void binding_set_require(js_value require);
js_value binding_require(const char *id);

#endif
