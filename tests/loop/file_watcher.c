#include "fixture.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

static rondo_file_watcher watchers[3];
static char folder[32];

#define FOLDER_TEST(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_folder)

static void append_to(const char *path)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    assert_int_equal(write(fd, "x", 1), 1);
    assert_ok(close(fd));
}

static int enter_folder(void **state)
{
    snprintf(folder, sizeof folder, "/tmp/rondo-watch-XXXXXX");
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return -1;
    append_to("a");
    append_to("b");
    return open_loop(state);
}

static int leave_folder(void **state)
{
    (void)unlink("a");
    (void)unlink("b");
    return close_loop(state) || rmdir(folder);
}

static void note_change(rondo_file_watcher *watcher, const char *name, int events)
{
    char word[64];
    snprintf(word, sizeof word, "%s:%s%s%s%s%s", (char *)watcher->handle.source.data, name,
             events & RONDO_FILE_RENAMED ? ",renamed" : "",
             events & RONDO_FILE_CHANGED ? ",changed" : "",
             events & RONDO_FILE_FOLDER ? ",folder" : "", events & RONDO_FILE_SELF ? ",self" : "");
    note(word);
}

static void watch(int index, const char *path, rondo_file_watcher_fn *on_change)
{
    static char *const words[] = {"0", "1", "2"};
    rondo_file_watcher_init(loop, &watchers[index]);
    watchers[index].handle.source.data = words[index];
    assert_ok(rondo_file_watcher_start(&watchers[index], on_change, path));
}

static void run_turn(void)
{
    assert_true(rondo_loop_run(loop, RONDO_RUN_NO_WAIT) >= 0);
}

TEST(a_folder_reports_each_change_at_the_next_turn)
{
    watch(0, ".", note_change);
    append_to("a");
    run_turn();
    assert_ok(mkdir("d", 0700));
    run_turn();
    assert_ok(rmdir("d"));
    run_turn();
    assert_ok(rename("a", "b"));
    run_turn();
    append_to("a");
    run_turn();
    assert_log("0:a,changed 0:d,renamed,folder 0:d,renamed,folder 0:a,renamed 0:b,renamed "
               "0:a,renamed 0:a,changed");
}

TEST(a_new_file_in_the_place_of_a_moved_one_is_not_heard)
{
    watch(0, "a", note_change);
    assert_ok(rename("a", "b"));
    append_to("a");
    run_turn();
    append_to("a");
    run_turn();
    assert_log("0:a,renamed,self");
}

TEST(a_folder_reports_its_entries_in_order)
{
    watch(0, ".", note_change);
    append_to("a");
    assert_ok(mkdir("d", 0700));
    assert_ok(rmdir("d"));
    assert_ok(rename("a", "b"));
    run_turn();
#ifdef RONDO_BACKEND_POSIX
    assert_log("0:a,renamed 0:b,renamed"); /* the net change */
#else
    assert_log("0:a,changed 0:d,renamed,folder 0:d,renamed,folder 0:a,renamed 0:b,renamed");
#endif
}

TEST(watchers_of_one_file_hear_oldest_first_and_outlast_each_other)
{
    watch(0, "./a", note_change);
    watch(1, "a", note_change);
    append_to("a");
    run_turn();
    rondo_file_watcher_stop(&watchers[0]);
    append_to("a");
    run_turn();
    assert_log("0:a,changed,self 1:a,changed,self 1:a,changed,self");
}

static void replace_the_second(rondo_file_watcher *watcher, const char *name, int events)
{
    note_change(watcher, name, events);
    rondo_close(&watcher->handle, NULL);
    rondo_close(&watchers[1].handle, NULL);
    watch(2, "a", note_change);
}

TEST(an_event_skips_watchers_closed_or_started_during_its_delivery)
{
    watch(0, "a", replace_the_second);
    watch(1, "a", note_change);
    append_to("a");
    run_turn();
    assert_log("0:a,changed,self");
}

static int change_count;

static void change_again(__attribute__((unused)) rondo_file_watcher *watcher, const char *name,
                         __attribute__((unused)) int events)
{
    assert_true(++change_count < 1000);
    append_to(name);
}

TEST(a_callback_that_feeds_itself_lets_the_turn_end)
{
    watch(0, "a", change_again);
    append_to("a");
    run_turn();
    assert_true(change_count > 0);
}

/* Only inotify has a queue that can overflow. */
#ifndef RONDO_BACKEND_POSIX
static int overflow_count;

static void count_overflow(__attribute__((unused)) rondo_file_watcher *watcher,
                           __attribute__((unused)) const char *name, int events)
{
    overflow_count += !!(events & RONDO_FILE_OVERFLOW);
}

static long kernel_queue_size(void)
{
    char text[32];
    FILE *file = fopen("/proc/sys/fs/inotify/max_queued_events", "r");
    if (!file)
        return 0;
    long size = fgets(text, sizeof text, file) ? strtol(text, NULL, 10) : 0;
    assert_ok(fclose(file));
    return size;
}

TEST(every_watcher_hears_of_dropped_events)
{
    long size = kernel_queue_size();
    if (size == 0 || size > 100000)
        skip();
    watch(0, "a", count_overflow);
    watch(1, "b", count_overflow);
    /* The kernel merges an event with an equal one just before it. */
    for (long i = 0; i <= size; i++)
        assert_ok(chmod(i % 2 ? "a" : "b", 0600));
    for (long i = 0; i < size && overflow_count == 0; i++)
        run_turn();
    assert_int_equal(overflow_count, 2);
}
#endif

TEST(it_holds_the_loop_only_while_active_and_referenced)
{
    rondo_file_watcher *watcher = &watchers[0];
    rondo_file_watcher_init(loop, watcher);
    assert_int_equal(rondo_file_watcher_start(watcher, note_change, "missing"), -ENOENT);
    assert_false(rondo_loop_is_alive(loop));
    assert_ok(rondo_file_watcher_start(watcher, note_change, "a"));
    assert_int_equal(rondo_file_watcher_start(watcher, note_change, "b"), -EINVAL);
    assert_true(rondo_loop_is_alive(loop));
    rondo_unref(&watcher->handle);
    assert_false(rondo_loop_is_alive(loop));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_folder_reports_each_change_at_the_next_turn),
        FOLDER_TEST(a_new_file_in_the_place_of_a_moved_one_is_not_heard),
        FOLDER_TEST(a_folder_reports_its_entries_in_order),
        FOLDER_TEST(watchers_of_one_file_hear_oldest_first_and_outlast_each_other),
        FOLDER_TEST(an_event_skips_watchers_closed_or_started_during_its_delivery),
        FOLDER_TEST(a_callback_that_feeds_itself_lets_the_turn_end),
#ifndef RONDO_BACKEND_POSIX
        FOLDER_TEST(every_watcher_hears_of_dropped_events),
#endif
        FOLDER_TEST(it_holds_the_loop_only_while_active_and_referenced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
