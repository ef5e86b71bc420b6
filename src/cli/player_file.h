/* A player's page as it is written: open it, add runs, which it shows side by side, and close it.
 */
#ifndef RONDO_CLI_PLAYER_FILE_H
#define RONDO_CLI_PLAYER_FILE_H

#include "compare/transcript.h"
#include "report/whole_file.h"
#include "traced_run.h"

typedef struct {
    const char *path;
    whole_file file;
    GPtrArray *runs; /* of transcripts */
    bool has_failed;
} player_file;

/* All of these complain of what fails. If this one succeeds, player_file_close must follow. */
bool player_file_open(player_file *self, const char *path);
/*
 * As traced_run_wait, but the trace goes to `result` and not to `on_line`. That is NULL for a run
 * that is alone on its page, which spares parsing it.
 */
int player_file_add_run(player_file *self, const char *label, const traced_run *run,
                        transcript *result);
bool player_file_add_saved(player_file *self, const char *label, const char *trace_path);
/* Keeps the page only if nothing has failed, and says whether it did. */
bool player_file_close(player_file *self);

/* Says where the page is and, if `may_open` and there is a display, opens it in a browser. */
void player_file_announce(const char *path, bool may_open);

/* A page that tools/viewer-page.mjs has bundled, by its embedded id. */
const char *page_template(const char *id);

#endif
