/*
 * Plays each scene with its first call to libc failing, then its second, and so on. The scene must
 * reach its goals or hear of that very error, and then end with nothing left behind.
 */
#include "../loop/fixture.h"
#include "failing_calls.h"
#include "loop/embedding.h"
#include "scenes.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>

enum { HANG_SECONDS = 30, MAX_KEPT = 4, RETRIES_AT_ONCE = 16, MAX_SWEEPS = 8 };

static struct {
    char title[128];
    int goals_left, first_error;
    int kept[MAX_KEPT], kept_count;
} play;
static long fault_count;

bool scene_ok(long status)
{
    if (status < 0 && !play.first_error)
        play.first_error = (int)-status;
    if (play.first_error)
        rondo_loop_walk(loop, close_if_handle, NULL);
    return !play.first_error;
}

void scene_goal(void)
{
    if (--play.goals_left == 0)
        rondo_loop_walk(loop, close_if_handle, NULL);
}

int scene_keep(int fd)
{
    assert_true(fd >= 0 && play.kept_count < MAX_KEPT);
    return play.kept[play.kept_count++] = fd;
}

static int descriptor_count(void)
{
    DIR *folder = opendir("/proc/self/fd");
    int count = 0;
    while (folder && readdir(folder))
        count++;
    assert_true(folder && closedir(folder) == 0);
    return count;
}

static long now_ms(void)
{
    struct timespec now;
    assert_ok(clock_gettime(CLOCK_MONOTONIC, &now));
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void report_hang(__attribute__((unused)) int number)
{
    /* NOLINTNEXTLINE(bugprone-signal-handler): the test is lost anyway */
    dprintf(STDERR_FILENO, "%s (%s): it hangs\n", play.title, fault_function());
    _exit(EXIT_FAILURE);
}

static void expect(bool holds, const char *problem)
{
    if (!holds)
        fail_msg("%s (%s): %s; the scene heard \"%s\"", play.title, fault_function(), problem,
                 strerror(play.first_error));
}

static void play_scene(const scene *played, rondo_turn_order order)
{
    if ((play.first_error = -rondo_loop_create(&loop)))
        return;
    rondo_loop_set_turn_order(loop, order);
    played->begin(loop);
    int status = rondo_loop_run(loop, RONDO_RUN_DEFAULT);
    if (status < 0) {
        scene_ok(status);
        fault_lift();
        status = rondo_loop_run(loop, RONDO_RUN_DEFAULT);
    }
    expect(status == 0, "the loop cannot be run to its end");
    expect(play.first_error || play.goals_left == 0, "it ended early, with no error");
    expect(rondo_loop_destroy(loop) == 0, "a handle or a request is left");
}

/* False if the scene has fewer calls than that. */
static bool play_with_fault(const scene *played, rondo_turn_order order, fault_kind kind,
                            long call_number)
{
    memset(&play, 0, sizeof play);
    play.goals_left = played->goal_count;
    snprintf(play.title, sizeof play.title, "%s, order %d, call %ld", played->name, order,
             call_number);
    int descriptors = descriptor_count();
    long unfreed = unfreed_count();

    long began_ms = now_ms();
    alarm(HANG_SECONDS);
    fault_arm(kind, call_number);
    play_scene(played, order);
    fault_lift();
    while (play.kept_count > 0)
        close(play.kept[--play.kept_count]);
    while (wait(NULL) > 0)
        continue;
    alarm(0);

    bool may_be_heard = kind == FAULT_ONCE || kind == FAULT_LASTING;
    expect(!play.first_error || (may_be_heard && play.first_error == fault_error()),
           "that is not the fault's error");
    expect(failure_count() <= RETRIES_AT_ONCE + 2 * (now_ms() - began_ms), "it spins");
    expect(descriptor_count() == descriptors, "a descriptor is left");
    expect(unfreed_count() == unfreed, "memory is left");
    fault_count += fault_function() != NULL;
    return fault_function() != NULL;
}

static void play_all(fault_kind kind)
{
    fault_count = 0;
    for (const scene *each = scenes; each->name; each++)
        for (int order = RONDO_TIMERS_LAST; order <= RONDO_TIMERS_FIRST; order++)
            for (long call = 1; play_with_fault(each, order, kind, call); call++)
                continue;
    assert_true(fault_count > 0);
    print_message("%ld faults\n", fault_count);
}

TEST(each_call_fails_once)
{
    /* Calls are numbered across threads, so one can slip between two plays of a sweep. */
    int sweeps = 0;
    do
        play_all(FAULT_ONCE);
    while (function_never_failed() && ++sweeps < MAX_SWEEPS);
    if (function_never_failed())
        fail_msg("no scene calls %s", function_never_failed());
}

TEST(each_call_fails_from_then_on)
{
    play_all(FAULT_LASTING);
}

TEST(each_call_is_interrupted)
{
    play_all(FAULT_INTERRUPTED);
}

TEST(each_call_is_not_ready)
{
    play_all(FAULT_NOT_READY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_call_fails_once),
        cmocka_unit_test(each_call_fails_from_then_on),
        cmocka_unit_test(each_call_is_interrupted),
        cmocka_unit_test(each_call_is_not_ready),
    };
    char folder[] = "/tmp/rondo-faults-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0 || signal(SIGALRM, report_hang) == SIG_ERR)
        return EXIT_FAILURE;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    unlink("socket");
    unlink("script");
    unlink("watched");
    return failures || rmdir(folder) != 0;
}
