/* A patient's one lock. It is nearly free for one thread. */
#ifndef RONDO_DOCTOR_LOCK_H
#define RONDO_DOCTOR_LOCK_H

/* Once, before any thread takes it. */
void doctor_lock_favour_this_thread(void);
void doctor_lock(void);
void doctor_unlock(void);

#endif
