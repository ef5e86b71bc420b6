/*
 * Times the loop library beside libuv and libev: `bench-loop [RUNS [SCENARIO]]`. Each run is a
 * process of its own, the libraries take turns, and the figure is the median.
 */
#include "scenarios.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_RUNS = 7, MAX_RUNS = 101, LIBRARY_COUNT = 3 };

typedef enum { TIMERS, TURNS, ECHO, WAKE_UPS, JOBS } scenario_kind;

typedef struct {
    const char *name;
    scenario_kind kind;
    size_t idle, active;
} scenario;

static const scenario scenarios[] = {
    {"timers", TIMERS, 0, 0},          {"empty-turns", TURNS, 0, 0}, {"ping-pong", ECHO, 0, 1},
    {"mostly-idle", ECHO, 10000, 100}, {"wake-ups", WAKE_UPS, 0, 0}, {"pool-jobs", JOBS, 0, 0},
};
static const library *const libraries[LIBRARY_COUNT] = {&on_libuv, &on_libev, &on_rondo};

void require(bool holds, const char *what)
{
    if (holds)
        return;
    (void)fprintf(stderr, "bench-loop: %s failed (%s)\n", what, strerror(errno));
    _exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    require(memory, "an allocation");
    return memory;
}

static void make_quick(int fd)
{
    require(fd >= 0 && fcntl(fd, F_SETFL, O_NONBLOCK) == 0 &&
                setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) == 0,
            "a socket");
}

/* A reset at the end leaves no port waiting. */
static int connect_to(const struct sockaddr_in *address)
{
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    struct linger reset = {1, 0};
    require(fd >= 0 && connect(fd, (const struct sockaddr *)address, sizeof *address) == 0 &&
                setsockopt(fd, SOL_SOCKET, SO_LINGER, &reset, sizeof reset) == 0,
            "connecting");
    return fd;
}

/* The far ends of idle connections are in another process, which ends with this one. */
static void hold_connections(const struct sockaddr_in *address, size_t count)
{
    pid_t holder = fork();
    require(holder >= 0, "a fork");
    if (holder > 0)
        return;
    require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0, "prctl");
    for (size_t i = 0; i < count; i++)
        connect_to(address);
    for (;;)
        pause();
}

static sockets connect_all(const scenario *plan)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int server = socket(AF_INET, SOCK_STREAM, 0);
    require(server >= 0 && bind(server, (struct sockaddr *)&address, size) == 0 &&
                listen(server, (int)plan->idle + 1) == 0 &&
                getsockname(server, (struct sockaddr *)&address, &size) == 0,
            "listening");
    sockets all = {allocate(plan->idle + 2 * plan->active, sizeof(int)), 0};
    if (plan->idle > 0)
        hold_connections(&address, plan->idle);
    for (size_t i = 0; i < plan->idle; i++)
        make_quick(all.fds[all.count++] = accept(server, NULL, NULL));
    for (size_t i = 0; i < plan->active; i++) {
        int client = connect_to(&address);
        make_quick(all.fds[all.count++] = client);
        make_quick(all.fds[all.count++] = accept(server, NULL, NULL));
        require(send(client, (char[MESSAGE_SIZE]){0}, MESSAGE_SIZE, 0) == MESSAGE_SIZE, "sending");
    }
    return all;
}

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_here(const scenario *plan, const library *loop)
{
    void (*const plain[])(void) = {[TIMERS] = loop->timers,
                                   [TURNS] = loop->turns,
                                   [WAKE_UPS] = loop->wake_ups,
                                   [JOBS] = loop->jobs};
    sockets all = plan->kind == ECHO ? connect_all(plan) : (sockets){0};
    double start_ms = now_ms();
    if (plan->kind == ECHO)
        loop->echo(all);
    else if (plain[plan->kind])
        plain[plan->kind]();
    else
        return 0;
    double took_ms = now_ms() - start_ms;
    free(all.fds);
    return took_ms;
}

static double time_in_child(const scenario *plan, const library *loop)
{
    int ends[2], status = 0;
    double took_ms = 0;
    require(pipe(ends) == 0, "a pipe");
    pid_t child = fork();
    if (child == 0) {
        took_ms = time_here(plan, loop);
        _exit(write(ends[1], &took_ms, sizeof took_ms) != sizeof took_ms);
    }
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0 &&
                read(ends[0], &took_ms, sizeof took_ms) == sizeof took_ms,
            plan->name);
    close(ends[0]);
    close(ends[1]);
    return took_ms;
}

static int compare(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void print_row(const scenario *plan, size_t runs)
{
    double samples[LIBRARY_COUNT][MAX_RUNS], medians[LIBRARY_COUNT];
    for (size_t run = 0; run < runs; run++)
        for (size_t i = 0; i < LIBRARY_COUNT; i++)
            samples[i][run] = time_in_child(plan, libraries[i]);
    printf("| %s |", plan->name);
    for (size_t i = 0; i < LIBRARY_COUNT; i++) {
        qsort(samples[i], runs, sizeof(double), compare);
        medians[i] = samples[i][runs / 2];
        printf(medians[i] > 0 ? " %.0f |" : " |", medians[i]);
    }
    for (size_t i = 0; i < LIBRARY_COUNT - 1; i++)
        printf(medians[i] > 0 ? " %.2f |" : " |", medians[LIBRARY_COUNT - 1] / medians[i]);
    require(puts("") >= 0 && fflush(stdout) == 0, "printing");
}

int main(int argc, char **argv)
{
    size_t runs = argc > 1 ? strtoul(argv[1], NULL, 10) : DEFAULT_RUNS;
    if (runs < 1 || runs > MAX_RUNS) {
        (void)fprintf(stderr, "usage: %s [RUNS [SCENARIO]], with up to %d runs\n", argv[0],
                      MAX_RUNS);
        return 2;
    }
    struct rlimit files;
    require(getrlimit(RLIMIT_NOFILE, &files) == 0, "getrlimit");
    files.rlim_cur = files.rlim_max;
    require(setrlimit(RLIMIT_NOFILE, &files) == 0, "setrlimit");

    puts("| scenario (ms) | libuv | libev | rondo | to libuv | to libev "
         "|\n|---|---|---|---|---|---|");
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++)
        if (argc < 3 || strcmp(argv[2], scenarios[i].name) == 0)
            print_row(&scenarios[i], runs);
    return 0;
}
