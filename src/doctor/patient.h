/*
 * A patient is a thread that the doctor watches: a process's first, or a worker. Each has a monitor
 * thread of its own, and the two share the patient's state. So no file of this folder keeps state
 * in a plain static. It writes:
 *
 *     typedef struct { ... } timing_state;
 *     PER_PATIENT(timing_state)
 *     #define timing (*own_timing_state())
 */
#ifndef RONDO_DOCTOR_PATIENT_H
#define RONDO_DOCTOR_PATIENT_H

#include <glib.h>

typedef struct patient patient;

/* Makes the calling thread one. Its state is freed as the thread ends. */
void patient_admit(void);
patient *patient_current(void);
/* The first thing that a monitor does. */
void patient_attend(patient *attended);

/* Zeroed on first use. `key` is any address that stands for the part. */
void *patient_part(const void *key, size_t size);

#define PER_PATIENT(type)                                                                          \
    static inline type *own_##type(void)                                                           \
    {                                                                                              \
        static char key;                                                                           \
        static _Thread_local void *known;                                                          \
        return G_LIKELY(known) ? known : (known = patient_part(&key, sizeof(type)));               \
    }

#endif
