/* The walks that the engine takes over the stack to make errors and exceptions. */
#ifndef RONDO_ENGINE_WALKS_H
#define RONDO_ENGINE_WALKS_H

#include "engine.h"

typedef enum {
    WALK_AS_USUAL,
    WALK_TO_LEARN,
    WALK_FROM_INSTRUCTION_BEFORE,
    WALK_FROM_FIRST_INSTRUCTION
} walk_manner;

/* Holds until it is changed. Learning needs a walk from a native that was called by cold code. */
void walks_set_manner(walk_manner manner);
/* Whether a walk can be made to start from another instruction. */
bool walks_can_be_moved(void);
/* Of the latest walk that was so made. */
bool walks_top_is_native(void);

/* The next walk is for this value, which is being thrown. NULL for none. */
void walks_note_throw(js_value thrown);

#endif
