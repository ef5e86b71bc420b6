#include "fixture.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>

static rondo_child child;

static void note_exit(rondo_child *exited, int status, int signal_number)
{
    char text[32];
    snprintf(text, sizeof text, "exit:%d/%d", status, signal_number);
    note(text);
    assert_int_equal(rondo_child_kill(exited, SIGTERM), -ESRCH);
}

static int spawn_script(char *script, rondo_child_options options)
{
    char *args[] = {"sh", "-c", script, NULL};
    options.file = "sh";
    options.args = args;
    return rondo_child_spawn(loop, &child, &options, note_exit);
}

/* Runs a script to its end, and logs its output after its exit. */
static void run_script(char *script, rondo_child_options options)
{
    int fds[2];
    char output[256] = {0};
    assert_ok(pipe(fds));
    int given[] = {-1, fds[1]};
    options.fds = given;
    options.fd_count = 2;
    assert_ok(spawn_script(script, options));
    assert_ok(close(fds[1]));
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_true(read(fds[0], output, sizeof output - 1) > 0);
    assert_ok(close(fds[0]));
    note(output);
}

/* qemu-user turns vfork into fork, so posix_spawn neither waits for the exec nor hears it fail. */
static void skip_without_vfork(void)
{
#ifdef EMULATED
    skip();
#endif
}

TEST(a_child_gets_its_folder_and_environment_and_is_reaped)
{
    run_script("printf '%s in %s' \"$WORD\" \"$PWD\"; exit 3",
               (rondo_child_options){.cwd = "/", .env = (char *[]){"WORD=here", NULL}});
    assert_log("exit:3/0 here in /");
    assert_int_equal(waitpid(child.pid, NULL, WNOHANG), -1);
}

TEST(the_search_uses_the_path_of_the_child)
{
    skip_without_vfork();
    rondo_child_options options = {.env = (char *[]){"PATH=/no/such/folder", NULL}};
    assert_int_equal(spawn_script("true", options), -ENOENT);
    assert_false(rondo_loop_is_alive(loop));
    run_script("printf found",
               (rondo_child_options){.cwd = "/", .env = (char *[]){"PATH=none:bin", NULL}});
    assert_log("exit:0/0 found");
}

TEST(a_missing_folder_is_an_error)
{
    skip_without_vfork();
    assert_int_equal(spawn_script("true", (rondo_child_options){.cwd = "/no/such/folder"}),
                     -ENOENT);
}

TEST(signals_start_at_their_defaults)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTERM);
    assert_ok(sigprocmask(SIG_BLOCK, &blocked, NULL));
    assert_true(signal(SIGTERM, SIG_IGN) != SIG_ERR);
    run_script("printf before; kill $$; printf after", (rondo_child_options){0});
    assert_true(signal(SIGTERM, SIG_DFL) != SIG_ERR);
    assert_ok(sigprocmask(SIG_UNBLOCK, &blocked, NULL));
    assert_log("exit:0/15 before");
}

TEST(descriptors_can_be_swapped_and_no_other_is_inherited)
{
    int fds[2], given[8] = {-1, -1, -1, -1, -1, -1, -1, -1};
    char output[16] = {0};
    assert_ok(pipe2(fds, O_NONBLOCK));
    int stray = fcntl(fds[1], F_DUPFD, 100), saved = dup(STDIN_FILENO);
    assert_int_equal(stray, 100);
    assert_int_equal(dup2(fds[1], STDIN_FILENO), STDIN_FILENO);
    given[1] = given[7] = STDIN_FILENO;
    assert_ok(spawn_script("printf a; printf b >&7; test ! -e /dev/fd/100 -a ! -e /dev/fd/5",
                           (rondo_child_options){.fds = given, .fd_count = 8}));
    assert_int_equal(dup2(saved, STDIN_FILENO), STDIN_FILENO);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_int_equal(read(fds[0], output, sizeof output), 2);
    note(output);
    assert_log("exit:0/0 ab");
    assert_false(fcntl(fds[1], F_GETFL) & O_NONBLOCK);
}

TEST(a_detached_child_leads_a_session_and_can_be_killed)
{
    skip_without_vfork();
    assert_ok(spawn_script("exec sleep 60", (rondo_child_options){.flags = RONDO_CHILD_DETACHED}));
    assert_int_equal(getsid(child.pid), child.pid);
    assert_ok(rondo_child_kill(&child, SIGKILL));
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("exit:0/9");
}

TEST(another_user_takes_privilege_and_leaves_this_process_as_it_was)
{
    uid_t own = geteuid();
    rondo_child_options options = {
        .flags = RONDO_CHILD_SET_UID | RONDO_CHILD_SET_GID, .uid = 54321, .gid = 54322};
#ifdef RONDO_BACKEND_POSIX
    assert_int_equal(spawn_script("true", options), -ENOTSUP);
#else
    if (own == 0) {
        run_script("printf '%s:%s' $(id -u) $(id -G)", options);
        assert_log("exit:0/0 54321:54322");
    } else {
        assert_int_equal(spawn_script("true", options), -EPERM);
    }
#endif
    assert_int_equal(geteuid(), own);
}

static void note_readable(rondo_watcher *watcher, int events)
{
    (void)events;
    note("readable");
    rondo_watcher_stop(watcher);
}

TEST(an_exit_comes_after_the_rest_of_its_batch)
{
    static rondo_watcher watcher;
    int fds[2];
    siginfo_t info;
    assert_ok(spawn_script("true", (rondo_child_options){0}));
    assert_ok(waitid(P_PID, child.pid, &info, WEXITED | WNOWAIT));
    assert_ok(pipe(fds));
    assert_int_equal(write(fds[1], "x", 1), 1);
    assert_ok(rondo_watcher_init(loop, &watcher, fds[0]));
    assert_ok(rondo_watcher_start(&watcher, note_readable, RONDO_READABLE));
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_log("readable exit:0/0");
}

TEST(a_child_whose_handle_was_closed_leaves_no_zombie)
{
    assert_ok(spawn_script("exec sleep 60", (rondo_child_options){0}));
    rondo_close(&child.handle, NULL);
    assert_ok(rondo_loop_run(loop, RONDO_RUN_DEFAULT));
    assert_ok(kill(child.pid, SIGKILL));
    /* A zombie would take signals for ever. */
    for (int waited_ms = 0; kill(child.pid, 0) == 0; waited_ms++) {
        assert_true(waited_ms < 30000);
        usleep(1000);
    }
    assert_log("");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(a_child_gets_its_folder_and_environment_and_is_reaped),
        LOOP_TEST(the_search_uses_the_path_of_the_child),
        LOOP_TEST(a_missing_folder_is_an_error),
        LOOP_TEST(signals_start_at_their_defaults),
        LOOP_TEST(descriptors_can_be_swapped_and_no_other_is_inherited),
        LOOP_TEST(a_detached_child_leads_a_session_and_can_be_killed),
        LOOP_TEST(another_user_takes_privilege_and_leaves_this_process_as_it_was),
        LOOP_TEST(an_exit_comes_after_the_rest_of_its_batch),
        LOOP_TEST(a_child_whose_handle_was_closed_leaves_no_zombie),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
