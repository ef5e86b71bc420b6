/* Runs a loop in virtual time, in the order that a schedule says. A process steers one loop, once.
 */
#ifndef RONDO_STEERING_H
#define RONDO_STEERING_H

#include "loop/embedding.h"
#include "run_log.h"

/* The names of a native addon's sources. The last two are wake-ups that other threads send. */
#define ADDON_WORK "addon work"
#define ADDON_FUNCTION "thread-safe function"
#define ADDON_THREAD "addon thread"

/* What steering needs from the layers above. */
typedef struct {
    /* Fills in a label, and returns whether the source is the user's own. */
    bool (*describe)(rondo_source *source, char label[LOG_LABEL_SIZE]);
    /* Sources in the order they were made have rising numbers. */
    uint64_t (*age_rank)(rondo_source *source);
    bool (*hears_a_worker)(rondo_source *source);
    void (*on_departure)(const departure *taken);
    /* A replay has waited in vain for this. It does not return. */
    void (*on_missing)(const arrival *awaited);
} steering_host;

/* Takes over the loop's clock and chooser. All must outlive the run; `log` may be NULL. */
void steering_start(rondo_loop *loop, const schedule *plan, run_log *log,
                    const steering_host *host);

/* The host passes on what the loop's observer is told, and when each timer is due. */
void steering_notice(rondo_notice notice, rondo_source *source, int64_t value);
void steering_note_deadline(rondo_source *timer, uint64_t deadline_ms);
/* The program has read the clock, which moves it a little. */
void steering_note_clock_read(void);

/* Asked once, if the first turn is about to wait for a timer. */
bool steering_hurries_first_turn(void);
/* Asked whenever a page begins to wait for a frame. */
uint32_t steering_frame_delay_ms(uint64_t due_ms);

/* The first departure that has not been taken as written, or NULL. */
const departure *steering_first_misfit(void);

#endif
