/* Words for actors, tests and what was out of reach. The caller frees each text. */
#ifndef RONDO_DOCTOR_TREE_WORDS_H
#define RONDO_DOCTOR_TREE_WORDS_H

#include "doctor/diagnosis.h"

/* "process 2 (server.js, pid 71)", "worker 3 (hash.js)". */
char *words_actor(doctor_actor actor);
/* A further sentence for its message, if it has a test or is not the first process's. */
void words_add_whose(GString *message, const finding *found);
/* A whole sentence on one of the diagnosis's gaps. */
char *words_gap(const diagnosis *found, guint index);

#endif
