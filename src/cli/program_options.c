#include "commands.h"

#define SWITCH(name_, help_)                                                                       \
    {                                                                                              \
        .name = (name_), .help = (help_)                                                           \
    }
#define VALUED(name_, kind_, value_name_, help_)                                                   \
    {                                                                                              \
        .name = (name_), .kind = (kind_), .value_name = (value_name_), .help = (help_)             \
    }
#define OF_PROCESS(name_, kind_, value_name_, help_)                                               \
    {                                                                                              \
        .name = (name_), .kind = (kind_), .value_name = (value_name_), .help = (help_),            \
        .scope = OPTION_OF_PROCESS                                                                 \
    }

const option program_options[] = {
    OF_PROCESS("loop", OPTION_CHOICE, "node|node10|browser",
               "whose order callbacks run in (default node)"),
    {"click", "SELECTOR", "click that element of a page; may be repeated", OPTION_LIST, 0, true,
     OPTION_OF_PROCESS},
    {"require", "MODULE", "load MODULE first; may be repeated", OPTION_LIST, 'r', false,
     OPTION_OF_THREAD},
    VALUED("import", OPTION_LIST, "MODULE", "import MODULE first; may be repeated"),
    VALUED("experimental-loader", OPTION_LIST, "MODULE", "register MODULE's loader hooks"),
    VALUED("loader", OPTION_LIST, "MODULE", NULL),
    VALUED("input-type", OPTION_CHOICE, "commonjs|module|commonjs-typescript|module-typescript",
           "what -e or standard input is"),
    SWITCH("no-strip-types", "do not run TypeScript"),
    SWITCH("no-experimental-strip-types", NULL),
    SWITCH("strip-types", NULL),
    SWITCH("experimental-strip-types", NULL),
    {"conditions", "NAME", "match NAME in packages' exports and imports", OPTION_LIST, 'C', false,
     OPTION_OF_THREAD},
    {"env-file", "FILE", "add FILE's variables to the environment", OPTION_LIST, 0, true,
     OPTION_OF_THREAD},
    {"env-file-if-exists", "FILE", "the same, if FILE is there", OPTION_LIST, 0, true,
     OPTION_OF_THREAD},
    SWITCH("preserve-symlinks", "name modules by their links, not their real paths"),
    SWITCH("preserve-symlinks-main", "the same for FILE"),
    OF_PROCESS("expose-gc", OPTION_SWITCH, NULL, "define gc(), which collects garbage"),
    OF_PROCESS("max-old-space-size", OPTION_NUMBER, "MB",
               "end a program that holds more than this"),
    OF_PROCESS("stack-size", OPTION_NUMBER, "KB", "give calls this much stack (default 4096)"),
    OF_PROCESS("stack-trace-limit", OPTION_NUMBER, "N", "keep N frames in a stack (default 10)"),
    VALUED("unhandled-rejections", OPTION_CHOICE, "throw|strict|warn|warn-with-error-code|none",
           "what a rejection that nothing handles does"),
    VALUED("dns-result-order", OPTION_CHOICE, "verbatim|ipv4first|ipv6first",
           "the order of a name's addresses"),
    SWITCH("no-network-family-autoselection", "connect to a name's first address alone"),
    VALUED("network-family-autoselection-attempt-timeout", OPTION_NUMBER, "MS", NULL),
    VALUED("max-http-header-size", OPTION_NUMBER, "BYTES", "limit an HTTP head (default 16384)"),
    SWITCH("insecure-http-parser", "accept malformed HTTP headers"),
    SWITCH("use-env-proxy", "obey HTTP_PROXY, HTTPS_PROXY and NO_PROXY"),
    SWITCH("no-use-env-proxy", NULL),
    {"test", NULL, "run the test files that are named, or all found", OPTION_SWITCH, 0, true,
     OPTION_OF_THREAD},
    VALUED("test-isolation", OPTION_CHOICE, "process|none", "a process for each file, or not"),
    VALUED("test-concurrency", OPTION_NUMBER, "N", "run N test files at a time"),
    VALUED("test-shard", OPTION_TEXT, "I/N", "run the Ith of N parts of the test files"),
    SWITCH("test-only", "run only the tests marked `only`"),
    VALUED("test-name-pattern", OPTION_LIST, "REGEXP", "run only the tests that match"),
    VALUED("test-skip-pattern", OPTION_LIST, "REGEXP", "leave out the tests that match"),
    VALUED("test-timeout", OPTION_NUMBER, "MS", "fail a test that takes longer"),
    SWITCH("test-force-exit", "exit once the tests have finished"),
    SWITCH("test-update-snapshots", "store snapshots in place of comparing them"),
    VALUED("test-global-setup", OPTION_TEXT, "FILE", "a module to run before and after all tests"),
    VALUED("test-reporter", OPTION_LIST, "NAME", "spec (default), tap, dot, junit or a module"),
    VALUED("test-reporter-destination", OPTION_LIST, "TO", "stdout, stderr or a file"),
    SWITCH("experimental-test-coverage", NULL),
    SWITCH("enable-source-maps", "follow source maps in stacks"),
    SWITCH("experimental-vm-modules", "add vm.SourceTextModule and vm.SyntheticModule"),
    SWITCH("no-warnings", "print no warnings"),
    VALUED("disable-warning", OPTION_LIST, "CODE", "print no warnings of this code or type"),
    SWITCH("trace-warnings", "print a stack with each warning"),
    VALUED("redirect-warnings", OPTION_TEXT, "FILE", "add warnings to FILE, and do not print them"),
    SWITCH("no-deprecation", "print no deprecation warnings"),
    SWITCH("trace-deprecation", "print a stack with each deprecation warning"),
    SWITCH("throw-deprecation", "throw deprecation warnings"),
    SWITCH("trace-uncaught", "say where an uncaught value was thrown"),
    SWITCH("pending-deprecation", NULL),
    OF_PROCESS("harmony", OPTION_SWITCH, NULL, NULL),
    SWITCH("no-addons", "load no native addons"),
    SWITCH("force-node-api-uncaught-exceptions-policy", NULL),

    /* Programs pass these to the Nodes that they start. None changes what a program computes. */
    OF_PROCESS("max-semi-space-size", OPTION_NUMBER, "MB", NULL),
    SWITCH("experimental-wasm-modules", NULL),
    {0},
};
