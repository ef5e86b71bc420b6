/* An addon's memory that the engine uses in place, and gives back on whichever thread it likes. */
#ifndef RONDO_NAPI_LOANS_H
#define RONDO_NAPI_LOANS_H

#include "references.h"

typedef struct loan loan;

/* What happens to a loan that is still out as its environment ends. */
typedef enum {
    LOAN_ENDS_WITH_ENV, /* its finalizer runs then */
    LOAN_OUTLIVES_ENV   /* its finalizer runs as the memory comes back, with no environment */
} loan_term;

/* NULL if it threw. */
loan *loan_begin(napi_env env, finalizer end, loan_term term);
/* The engine's `release`, with the loan as its context. Any thread calls it, exactly once. */
void loan_return(void *data, void *context);

#endif
