/*
 * A page's scheduler. Its turns and phases stand in a trace for the loop's. No error ends a page,
 * and it has no beforeExit or exit.
 */
#ifndef RONDO_PAGE_H
#define RONDO_PAGE_H

#include "loop/embedding.h"

typedef struct {
    int (*open)(rondo_loop *loop);
    void (*close)(void);
} page_rules;

extern const page_rules browser_rules;

#endif
