/* The exports of lib/internal/addon_operations.js. */
#ifndef RONDO_NAPI_OPERATIONS_H
#define RONDO_NAPI_OPERATIONS_H

#include "engine/engine.h"

/* clang-format off */
#define EACH_OPERATION(X) \
    X(call) X(Array) X(Symbol) X(SharedArrayBuffer) X(Error) X(TypeError) X(RangeError) \
    X(SyntaxError) X(sampleError) X(views) X(symbolFor) X(getTime) X(hasOwn) X(freeze) X(seal) \
    X(setPrototype) X(transfer) X(listKeys) X(defineValue) X(defineAccessor) X(addPrototype) \
    X(toNumber) X(toText) X(isInstance) X(bigintFromHex) X(bigintToHex) X(runScript) \
    X(keepInThread)
/* clang-format on */

#define OPERATION_FIELD(name) js_value name;

typedef struct {
    EACH_OPERATION(OPERATION_FIELD)
    bool are_loaded;
} operation_table;

/* Filled in before the thread's first environment is made. */
extern _Thread_local operation_table operations;

bool operations_load(void); /* false if it threw */

#define OPERATE(name, ...) js_call(operations.name, JS_ARGS(__VA_ARGS__))

#endif
