/* Copies a database, some pages at a time, on the pool. */
#include "bindings/pool_call.h"
#include "record/effects.h"
#include "sqlite.h"

enum { BUSY_PAUSE_US = 1000 };

typedef struct {
    sqlite3 *target;
    sqlite3_backup *backup;
} copy;

typedef struct {
    pool_call call;
    sqlite3_backup *backup;
    int pages, status;
} backup_step;

static void end_copy(void *data)
{
    copy *self = data;
    sql.sqlite3_backup_finish(self->backup);
    sql.sqlite3_close_v2(self->target);
    g_free(self);
}

static const js_box_class copy_class = {"backup", end_copy, 0};

static js_value begin_backup(js_args args)
{
    sqlite3 *source = sql_handle(args, SQL_DATABASE);
    g_autofree char *path = source ? js_to_c_string(js_arg(args, 1), NULL) : NULL;
    g_autofree char *from = path ? js_to_c_string(js_arg(args, 2), NULL) : NULL;
    g_autofree char *to = from ? js_to_c_string(js_arg(args, 3), NULL) : NULL;
    if (!to)
        return NULL;
    copy *self = g_new0(copy, 1);
    int status = sql.sqlite3_open_v2(
        path, &self->target, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI, NULL);
    if (status == SQLITE_OK) {
        effect_report(EFFECT_WRITE, sql.sqlite3_db_filename(self->target, "main"), 0);
        self->backup = sql.sqlite3_backup_init(self->target, to, source, from);
        status = self->backup ? SQLITE_OK : sql.sqlite3_extended_errcode(self->target);
    }
    js_value box = sql_check(self->target, status) ? js_box(&copy_class, self) : NULL;
    if (!box)
        end_copy(self);
    return box;
}

static bool copy_pages(pool_call *call)
{
    backup_step *step = (backup_step *)call;
    step->status = sql.sqlite3_backup_step(step->backup, step->pages);
    if (step->status == SQLITE_BUSY || step->status == SQLITE_LOCKED) {
        step->status = SQLITE_OK;
        g_usleep(BUSY_PAUSE_US);
    }
    return false;
}

static js_value progress_of(pool_call *call)
{
    backup_step *step = (backup_step *)call;
    if (!sql_check(NULL, step->status))
        return js_take_exception();
    return js_array((js_value[]){js_boolean(step->status == SQLITE_DONE),
                                 js_int(sql.sqlite3_backup_pagecount(step->backup)),
                                 js_int(sql.sqlite3_backup_remaining(step->backup))},
                    3);
}

static void free_step(pool_call *call)
{
    g_free(call);
}

static js_value step_backup(js_args args)
{
    static const pool_call_kind kind = {copy_pages, progress_of, free_step};
    const copy *self = js_unbox(js_arg(args, 0), &copy_class);
    if (!self)
        return js_throw_error("Error", "This backup has ended");
    backup_step *step = g_new(backup_step, 1);
    *step = (backup_step){
        {.kind = &kind,
         .name = "sqlite.backup",
         .callback = js_arg(args, 2),
         .kept = js_arg(args, 0)},
        self->backup,
        js_to_int(js_arg(args, 1)),
        SQLITE_OK,
    };
    if (pool_call_is_watched(&step->call))
        step->call.touches =
            (source_resource){.type = RESOURCE_FILE,
                              .access = ACCESS_WRITE,
                              .path = g_strdup(sql.sqlite3_db_filename(self->target, "main"))};
    return pool_call_run(&step->call);
}

static js_value end_backup(js_args args)
{
    copy *self = js_unbox(js_arg(args, 0), &copy_class);
    if (self) {
        js_empty_box(js_arg(args, 0));
        end_copy(self);
    }
    return js_undefined();
}

const binding_function sql_backup_natives[] = {
    {"beginBackup", begin_backup},
    {"stepBackup", step_backup},
    {"endBackup", end_backup},
    {0},
};
