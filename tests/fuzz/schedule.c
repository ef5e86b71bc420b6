/* Any bytes are refused with a reason, or are a schedule that is the same when written and read. */
#include "target.h"

#include "schedule/schedule_file.h"

#include <string.h>

/* NULL if it is refused. */
static char *read_and_write(const char *bytes, size_t size)
{
    schedule_file file;
    g_autofree char *problem = NULL;
    bool is_read = schedule_file_parse(&file, bytes, size, &problem);
    char *text = is_read ? schedule_file_to_text(&file) : NULL;
    g_assert(is_read ? text && !problem : problem != NULL);
    schedule_file_close(&file);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree char *text = read_and_write((const char *)bytes, size);
    g_autofree char *again = text ? read_and_write(text, strlen(text)) : NULL;
    g_assert(g_strcmp0(text, again) == 0);
    return 0;
}
