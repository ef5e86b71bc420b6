/* What the random driver asks of the real loop and of the model alike. */
#ifndef RONDO_TEST_SUBJECT_H
#define RONDO_TEST_SUBJECT_H

#include "loop/embedding.h"

enum { SLOT_COUNT = 96, NS_PER_MS = 1000000 };

typedef enum { IDLE_HOOK, PREPARE_HOOK, CHECK_HOOK, WAKEUP, WORK, TIMER } slot_kind;

/* A slot holds one handle or request from `open` until the driver hears that it has ended. */
typedef struct {
    void (*create)(rondo_turn_order order);
    void (*destroy)(void);
    int (*run)(rondo_run_mode mode);
    void (*stop_run)(void);
    void (*update_time)(void);
    uint64_t (*now_ms)(void);
    bool (*is_alive)(void);

    void (*open)(int slot, slot_kind kind); /* submits work */
    int (*close)(int slot);                 /* cancels work */
    /* The rest are for handles. */
    int (*start)(int slot, uint64_t delay_ms, uint64_t repeat_ms); /* sends a wake-up */
    void (*stop)(int slot);
    void (*set_ref)(int slot, bool has_ref);
    bool (*is_active)(int slot);
} subject;

extern const subject real_loop, model_loop;

/* The driver's side. */
extern uint64_t clock_ms;
void driver_called(int slot);
void driver_ended(int slot, int status);
void driver_waits(int timeout_ms);

#endif
