/* Reads a time zone from one of the system's TZif files (RFC 9636). */
#ifndef RONDO_ENGINE_ZONE_FILE_H
#define RONDO_ENGINE_ZONE_FILE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t start_s;
    int32_t offset_s; /* east of UTC */
    bool is_summer;
} zone_period;

/* On the nth such weekday of the month, where 5 is the last. The time may lie outside that day. */
typedef struct {
    int month, nth, weekday; /* January is 1, and Sunday 0 */
    int32_t time_s;
} yearly_change;

typedef struct {
    GArray *periods; /* in order. The first has no start. */
    /* From this year on the clocks change yearly. If it is 0, the last period lasts. */
    int final_year;
    int32_t winter_offset_s, summer_offset_s;
    yearly_change to_summer, to_winter;
} zone_file;

/* False if the file is missing, damaged, or has a form of rule that no zone uses. */
bool zone_file_read(zone_file *self, const char *path);
void zone_file_clear(zone_file *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(zone_file, zone_file_clear)

#endif
