# Built by `make bench`, which installs the peers.
file(GLOB loop_bench_sources CONFIGURE_DEPENDS loop/*.c)
add_executable(bench-loop EXCLUDE_FROM_ALL ${loop_bench_sources})
target_link_libraries(bench-loop PRIVATE rondo_loop uv ev)

add_executable(bench-bare-engine EXCLUDE_FROM_ALL bare_engine.c)
target_link_libraries(bench-bare-engine PRIVATE PkgConfig::JSC)
