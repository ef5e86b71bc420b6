# Each target replays its folder of inputs as a test. tools/fuzz builds them with libFuzzer.
add_library(json_mutator OBJECT EXCLUDE_FROM_ALL json_mutator.c)
target_link_libraries(json_mutator PRIVATE PkgConfig::GLIB)

function(add_fuzz_target name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/ OUTPUT_VARIABLE sources)
  add_executable(fuzz-${name} ${name}.c ${sources})
  target_include_directories(fuzz-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(fuzz-${name} PRIVATE PkgConfig::GLIB PkgConfig::ICU ${JANSSON})
  if(CMAKE_C_FLAGS MATCHES -fsanitize=fuzzer)
    target_link_libraries(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    if(name MATCHES "trace|schedule")
      target_link_libraries(fuzz-${name} PRIVATE json_mutator)
    endif()
  else()
    target_sources(fuzz-${name} PRIVATE replay.c)
  endif()
  file(GLOB inputs CONFIGURE_DEPENDS ${name}/* ../${name}*/version-*)
  add_test(NAME fuzz/${name} COMMAND fuzz-${name} ${inputs})
endfunction()

add_fuzz_target(trace trace/report/trace_reader.c trace/report/steps_text.c trace/report/outline.c trace/report/perfetto.c
                trace/report/json_lines.c trace/report/player_page.c trace/report/repeats.c report/terminal.c
                trace/report/wording.c trace/json_text.c record/kinds.c report/source_words.c)
add_fuzz_target(schedule schedule/schedule_file.c schedule/subject.c schedule/wording.c
                record/kinds.c report/source_words.c)
add_fuzz_target(source source/async_edits.c source/edits.c source/expressions.c source/functions.c
                source/hoisting.c source/lexer.c source/marks.c source/module_syntax.c
                source/power_edits.c source/regexp_edits.c source/scopes.c source/source.c
                source/statements.c source/using_edits.c)
add_fuzz_target(dns bindings/dns/answers.c bindings/shared_library.c)
add_fuzz_target(http2 bindings/http2/receive.c bindings/http2/send.c bindings/http2/session.c
                bindings/shared_library.c)
foreach(target fuzz-dns fuzz-http2)
  target_sources(${target} PRIVATE mock_engine.c)
  target_include_directories(${target} SYSTEM PRIVATE ${CARES_INCLUDE_DIRS} ${NGHTTP2_INCLUDE_DIRS})
  target_link_libraries(${target} PRIVATE m)
endforeach()
