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
    "jest-runtime", "jest-snapshot", "jest-util", "jest-worker",
    /* They turn source into JavaScript. */
    "tsx", "ts-node", "ts-jest", "babel-jest", "@babel/", "@swc/", "@swc-node/", "esbuild",
    "esbuild-register", "jiti", NULL};

/* A call that passes through these is still the program's. */
static const char *const go_betweens[] = {"vitest/dist/chunks/spy.",
                                          "@jest/fake-timers",
                                          "@vitest/spy",
                                          "@babel/runtime",
                                          "@swc/helpers",
                                          "@jest/expect",
                                          "@vitest/expect",
                                          NULL};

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

bool is_runners_file(const char *file)
{
    const char *rest = package_path_of(file);
    return rest && is_among(runners, rest) && !is_among(go_betweens, rest);
}

bool is_go_betweens_file(const char *file)
{
    const char *rest = package_path_of(file);
    return rest && is_among(go_betweens, rest);
}

bool is_test_runners_file(const char *file)
{
    static const char *const followed[] = {"mocha", "jest", "jest-cli", "vitest", "ava", NULL};
    const char *rest = package_path_of(file);
    return rest && is_among(followed, rest);
}

bool is_runners_stack(const call_stack *stack)
{
    for (size_t i = 0; stack && i < stack->count && !stack->frames[i].is_users; i++)
        if (is_runners_file(stack->frames[i].file))
            return true;
    return false;
}
