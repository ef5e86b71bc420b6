/* SQLite asks a connection's file system what 'now' is. In virtual time it must agree with Date. */
#include "record/steer.h"
#include "sqlite.h"

/* The start of 1970, counted from the first Julian day. */
#define UNIX_EPOCH_MS INT64_C(210866760000000)

static int current_time(sqlite3_vfs *system, sqlite3_int64 *julian_ms)
{
    (void)system;
    steer_note_clock_read();
    const steerer *steered = steer_current();
    *julian_ms =
        UNIX_EPOCH_MS + (steered ? steered->date_ns() / 1000000 : g_get_real_time() / 1000);
    return SQLITE_OK;
}

void sql_share_clock(void)
{
    /* A URI may name any of them. */
    for (sqlite3_vfs *each = sql.sqlite3_vfs_find(NULL); each; each = each->pNext)
        if (each->iVersion >= 2 && each->xCurrentTimeInt64 != current_time)
            each->xCurrentTimeInt64 = current_time;
}
