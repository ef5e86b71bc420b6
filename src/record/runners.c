#include "runners.h"

#include "packages.h"

/* One that ends in a dash, a dot or a slash stands for all that begin so. */
static const char *const runners[] = {
    /* They start other programs. */
    "npm", "@npmcli/", "pnpm", "yarn", "corepack", "cross-env", "npm-run-all", "npm-run-all2",
    "concurrently", "dotenv-cli", "nyc",
    /* They run tests. */
    "mocha", "jest", "@jest/", "vitest", "@vitest/", "vite-node", "tinypool", "ava", "@ava/",
    "jasmine", "jasmine-core", "tape",
    /* Not all that begin with "jest-": many are helpers that a test calls. */
    "jest-changed-files", "jest-circus", "jest-cli", "jest-config", "jest-environment-node",
    "jest-haste-map", "jest-jasmine2", "jest-leak-detector", "jest-resolve", "jest-runner",
    "jest-message-util", "jest-runtime", "jest-snapshot", "jest-util", "jest-worker",
    /* They turn source into JavaScript. */
    "tsx", "ts-node", "ts-jest", "babel-jest", "@babel/", "@swc/", "@swc-node/", "esbuild",
    "esbuild-register", "jiti", "source-map-support", NULL};

/* A call that passes through these is still the program's. */
static const char *const go_betweens[] = {"vitest/dist/chunks/spy.",
                                          "@jest/fake-timers",
                                          "@vitest/spy",
                                          "@babel/runtime",
                                          "@swc/helpers",
                                          "@jest/expect",
                                          "@vitest/expect",
                                          NULL};

/* The parts of runners that call a test or a hook, and the `then` of what it returns. */
static const char *const test_callers[] = {"mocha/lib/runnable.",
                                           "jest-circus",
                                           "jest-jasmine2",
                                           "@vitest/runner",
                                           "vitest/dist/chunks/run.",
                                           "ava/lib/test.",
                                           "jasmine-core",
                                           "tape/lib/test.",
                                           NULL};

/* They replace the timers, so a runner sets its time limits through them. */
static const char *const environments[] = {"jsdom", "happy-dom", "zone.js", NULL};

static bool is_among(const char *const *packages, const char *rest)
{
    for (; *packages; packages++) {
        size_t length = strlen(*packages);
        if (strncmp(rest, *packages, length) == 0 &&
            (rest[length] == '/' || strchr("-./", rest[length - 1])))
            return true;
    }
    return false;
}

static bool is_file_of(const char *const *packages, const char *file)
{
    const char *rest = package_path_of(file);
    return rest && is_among(packages, rest);
}

bool is_runners_file(const char *file)
{
    return is_file_of(runners, file) && !is_go_betweens_file(file);
}

bool is_go_betweens_file(const char *file)
{
    return is_file_of(go_betweens, file);
}

bool is_test_runners_file(const char *file)
{
    static const char *const followed[] = {"mocha", "jest", "jest-cli", "vitest", "ava", NULL};
    return is_file_of(followed, file);
}

void runners_classify(call_stack *stack)
{
    for (size_t i = 0; i < stack->count && !stack->frames[i].is_users; i++) {
        if (!is_runners_file(stack->frames[i].file))
            continue;
        bool calls_tests = is_file_of(test_callers, stack->frames[i].file);
        stack->calls_tests = calls_tests && i == 0;
        stack->is_tests =
            calls_tests && i > 0 && !is_file_of(environments, stack->frames[i - 1].file);
        stack->is_runners = !stack->is_tests;
        return;
    }
}
