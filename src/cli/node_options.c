/*
 * Node's and V8's options that `rondo --help` leaves out. A switch also has the opposite spelling,
 * with or without "no-", which asks for the default. So a feature that is always on has one row,
 * which refuses to turn it off.
 */
#include "commands.h"

/* clang-format off */
#define ROW(name_, kind_, scope_) {.name = (name_), .kind = (kind_), .scope = (scope_)}
#define SWITCH(name)         ROW(name, OPTION_SWITCH, OPTION_OF_THREAD)
#define TEXT(name)           ROW(name, OPTION_TEXT, OPTION_OF_THREAD)
#define PROCESS_SWITCH(name) ROW(name, OPTION_SWITCH, OPTION_OF_PROCESS)
#define PROCESS_TEXT(name)   ROW(name, OPTION_TEXT, OPTION_OF_PROCESS)
#define ALIAS(name_, word)   {.name = (name_), .kind = OPTION_ALIAS, .value_name = (word)}
#define LACKING(name)        ROW(name, OPTION_LACKING_SWITCH, OPTION_OF_PROCESS)
#define LACKING_TEXT(name)   ROW(name, OPTION_LACKING_TEXT, OPTION_OF_PROCESS)

const option node_options[] = {
    /* These are carried out, most by lib/internal/process/start_options.js. */
    {.name = "disable-proto", .kind = OPTION_CHOICE, .value_name = "delete|throw",
     .scope = OPTION_OF_PROCESS},
    ALIAS("experimental-test-isolation", "--test-isolation"),
    ALIAS("enable-network-family-autoselection", "--network-family-autoselection"),
    ALIAS("max-heap-size", "--max-old-space-size"),
    PROCESS_TEXT("title"), PROCESS_SWITCH("openssl-legacy-provider"), SWITCH("trace-exit"),
    SWITCH("trace-env"), SWITCH("trace-env-js-stack"), SWITCH("trace-sync-io"),
    PROCESS_TEXT("tls-cipher-list"), SWITCH("tls-max-v1.2"), SWITCH("tls-max-v1.3"),
    SWITCH("tls-min-v1.0"), SWITCH("tls-min-v1.1"), SWITCH("tls-min-v1.2"), SWITCH("tls-min-v1.3"),
    SWITCH("no-experimental-global-navigator"), SWITCH("no-experimental-websocket"),
    SWITCH("experimental-import-meta-resolve"), SWITCH("no-experimental-detect-module"),
    SWITCH("no-require-module"), ALIAS("no-experimental-require-module", "--no-require-module"),
    ALIAS("experimental-require-module", "--require-module"),
    SWITCH("use-system-ca"), PROCESS_SWITCH("use-openssl-ca"), PROCESS_SWITCH("use-bundled-ca"),
    TEXT("report-dir"), ALIAS("report-directory", "--report-dir"), TEXT("report-filename"),
    TEXT("report-signal"), SWITCH("report-compact"), SWITCH("report-exclude-env"),
    SWITCH("report-exclude-network"), PROCESS_SWITCH("abort-on-uncaught-exception"),

    /* rondo does so anyway. */
    SWITCH("experimental-test-module-mocks"), SWITCH("experimental-test-snapshots"),
    PROCESS_SWITCH("openssl-shared-config"), PROCESS_SWITCH("zero-fill-buffers"),
    SWITCH("disable-sigusr1"), SWITCH("no-experimental-webstorage"), SWITCH("no-webstorage"),
    SWITCH("no-experimental-ffi"), SWITCH("no-experimental-sqlite"),
    SWITCH("no-force-async-hooks-checks"), SWITCH("no-async-context-frame"),
    SWITCH("no-extra-info-on-fatal-exception"),

    /* These offer an API that names itself as missing when it is used. */
    SWITCH("experimental-wasi-unstable-preview1"),

    /* Node ignores these too. */
    SWITCH("experimental-abortcontroller"), SWITCH("experimental-json-modules"),
    SWITCH("experimental-modules"), SWITCH("experimental-report"), SWITCH("napi-modules"),
    SWITCH("experimental-top-level-await"), SWITCH("experimental-worker"),
    TEXT("experimental-specifier-resolution"), TEXT("es-module-specifier-resolution"),
    TEXT("http-parser"), PROCESS_TEXT("use-largepages"),

    /* Settings of something that takes an option or an API of its own, which is refused. */
    TEXT("inspect-port"), TEXT("debug-port"), TEXT("inspect-publish-uid"), TEXT("diagnostic-dir"),
    TEXT("cpu-prof-dir"), TEXT("cpu-prof-interval"), TEXT("cpu-prof-name"),
    TEXT("heap-prof-dir"), TEXT("heap-prof-interval"), TEXT("heap-prof-name"),
    TEXT("trace-event-file-pattern"), TEXT("secure-heap-min"),
    TEXT("watch-kill-signal"), SWITCH("watch-preserve-output"),
    TEXT("test-coverage-branches"), TEXT("test-coverage-functions"), TEXT("test-coverage-lines"),
    TEXT("test-coverage-exclude"), TEXT("test-coverage-include"), SWITCH("test-coverage-include-all"),

    /* These tune V8 or Node's insides, and change nothing that a program computes. */
    PROCESS_TEXT("v8-pool-size"), PROCESS_TEXT("min-semi-space-size"), PROCESS_TEXT("gc-interval"),
    PROCESS_TEXT("initial-old-space-size"), PROCESS_TEXT("initial-heap-size"),
    PROCESS_SWITCH("optimize-for-size"), PROCESS_SWITCH("gc-global"),
    PROCESS_SWITCH("no-opt"), PROCESS_SWITCH("no-lazy"), PROCESS_SWITCH("no-maglev"),
    PROCESS_SWITCH("no-turbofan"), PROCESS_SWITCH("no-sparkplug"), PROCESS_SWITCH("no-use-ic"),
    PROCESS_SWITCH("no-compilation-cache"), PROCESS_SWITCH("no-flush-bytecode"),
    PROCESS_SWITCH("no-concurrent-array-buffer-sweeping"),
    PROCESS_SWITCH("no-concurrent-recompilation"), PROCESS_SWITCH("single-threaded-gc"),
    PROCESS_SWITCH("async-stack-traces"), PROCESS_SWITCH("interpreted-frames-native-stack"),
    PROCESS_SWITCH("disable-wasm-trap-handler"), PROCESS_SWITCH("enable-etw-stack-walking"),
    PROCESS_SWITCH("no-node-snapshot"), PROCESS_SWITCH("node-memory-debug"),
    PROCESS_SWITCH("debug-arraybuffer-allocations"), PROCESS_SWITCH("track-heap-objects"),
    SWITCH("no-worker-snapshot"), SWITCH("verify-base-objects"),

    /* The rest would change behaviour. Permissions and hardening: */
    LACKING("permission"), LACKING("permission-audit"), LACKING("allow-addons"),
    LACKING("allow-child-process"), LACKING("allow-ffi"), LACKING_TEXT("allow-fs-read"),
    LACKING_TEXT("allow-fs-write"), LACKING("allow-fs-vfs"), LACKING("allow-inspector"),
    LACKING("allow-net"), LACKING("allow-openssl-store"), LACKING("allow-wasi"),
    LACKING("allow-worker"), LACKING("frozen-intrinsics"), LACKING("force-context-aware"),
    LACKING("disallow-code-generation-from-strings"), LACKING("enable-fips"), LACKING("force-fips"),
    LACKING("enable-fips-indicator-events"), LACKING_TEXT("openssl-config"), LACKING_TEXT("secure-heap"),
    LACKING("jitless"),
    /* Debugging and profiling: */
    LACKING("inspect"), LACKING("inspect-brk"), LACKING("inspect-wait"), LACKING("cpu-prof"),
    LACKING("heap-prof"), LACKING("prof"), LACKING("prof-process"), LACKING("perf-prof"),
    LACKING("perf-basic-prof"), LACKING("perf-basic-prof-only-functions"),
    LACKING("perf-prof-unwinding-info"), LACKING_TEXT("heapsnapshot-near-heap-limit"),
    LACKING_TEXT("heapsnapshot-signal"), LACKING("report-on-fatalerror"), LACKING("report-on-signal"),
    LACKING("report-uncaught-exception"),
    LACKING("trace-env-native-stack"),
    LACKING_TEXT("trace-event-categories"), LACKING("trace-events-enabled"), LACKING("trace-promises"),
    LACKING_TEXT("trace-require-module"), LACKING("trace-sigint"),
    LACKING("trace-tls"), LACKING_TEXT("tls-keylog"), LACKING("trace-gc"), LACKING("trace-opt"),
    LACKING("trace-deopt"), LACKING("allow-natives-syntax"), LACKING("expose-internals"),
    LACKING("experimental-network-inspection"), LACKING("experimental-storage-inspection"),
    LACKING("experimental-worker-inspection"), LACKING("experimental-inspector-network-resource"),
    /* Tests and benchmarks: */
    LACKING("test-randomize"), LACKING_TEXT("test-random-seed"),
    LACKING_TEXT("test-rerun-failures"),
    LACKING_TEXT("experimental-test-tag-filter"), LACKING("bench"), LACKING("experimental-bench"),
    LACKING_TEXT("bench-isolation"), LACKING_TEXT("bench-name-pattern"), LACKING_TEXT("bench-reporter"),
    LACKING_TEXT("bench-reporter-destination"), LACKING_TEXT("bench-samples"), LACKING_TEXT("bench-warmup"),
    /* Loading: */
    LACKING("watch"), LACKING_TEXT("watch-path"), LACKING("entry-url"),
    LACKING("no-global-search-paths"), LACKING("experimental-addon-modules"),
    LACKING("experimental-import-text"), LACKING_TEXT("experimental-package-map"),
    LACKING_TEXT("experimental-config-file"), LACKING("experimental-default-config-file"),
    LACKING_TEXT("build-sea"), LACKING_TEXT("experimental-sea-config"), LACKING("build-snapshot"),
    LACKING_TEXT("build-snapshot-config"), LACKING_TEXT("snapshot-blob"), LACKING("experimental-vfs"),
    LACKING_TEXT("vfs-load"), LACKING_TEXT("vfs-mount"), LACKING_TEXT("icu-data-dir"),
    LACKING("experimental-print-required-tla"),
    /* Others: */
    LACKING("experimental-eventsource"), LACKING("experimental-stream-iter"), LACKING("experimental-quic"),
    LACKING("experimental-dtls"), LACKING("experimental-web-worker"), LACKING("experimental-shadow-realm"),
    LACKING("no-experimental-repl-await"), LACKING("no-experimental-fetch"),
    LACKING("no-experimental-global-webcrypto"), LACKING("no-experimental-global-customevent"),
    LACKING_TEXT("max-old-space-size-percentage"), LACKING_TEXT("random-seed"),
    LACKING("completion-bash"), LACKING("v8-options"), LACKING_TEXT("localstorage-file"),
    {0},
};
/* clang-format on */
