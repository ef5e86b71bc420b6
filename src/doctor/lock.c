/*
 * The main thread takes the lock several times for each callback, and the monitor a hundred times a
 * second. So the monitor pays for both: each raises its flag and then reads the other's, and the
 * barrier that this needs on the main thread is one that the monitor has the kernel put there.
 */
#include "lock.h"

#include "patient.h"

#include <glib.h>
#include <linux/membarrier.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { RETRY_US = 50 };

typedef struct {
    pthread_mutex_t mutex;
    atomic_bool is_main_inside, is_mutex_held;
    bool has_barrier;
} lock_state;
PER_PATIENT(lock_state)
#define lock (*own_lock_state())

static _Thread_local bool is_favoured;

void doctor_lock_favour_this_thread(void)
{
    pthread_mutex_init(&lock.mutex, NULL);
    /* Where the kernel refuses, both threads use the mutex. */
    is_favoured = lock.has_barrier =
        syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0;
}

G_GNUC_NO_INLINE static void lock_mutex(void)
{
    pthread_mutex_lock(&lock.mutex);
    if (is_favoured || !lock.has_barrier)
        return;
    lock.is_mutex_held = true;
    if (syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0) != 0)
        g_error("membarrier failed, though the kernel had offered it");
    while (lock.is_main_inside)
        g_usleep(RETRY_US);
}

void doctor_lock(void)
{
    if (is_favoured) {
        atomic_store_explicit(&lock.is_main_inside, true, memory_order_relaxed);
        atomic_signal_fence(memory_order_seq_cst);
        if (!atomic_load_explicit(&lock.is_mutex_held, memory_order_acquire))
            return;
        atomic_store_explicit(&lock.is_main_inside, false, memory_order_release);
    }
    lock_mutex();
}

void doctor_unlock(void)
{
    if (is_favoured && atomic_load_explicit(&lock.is_main_inside, memory_order_relaxed)) {
        atomic_store_explicit(&lock.is_main_inside, false, memory_order_release);
        return;
    }
    lock.is_mutex_held = false;
    pthread_mutex_unlock(&lock.mutex);
}
