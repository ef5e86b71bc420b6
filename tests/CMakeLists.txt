pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# The loop, from C, on both back ends. Names for the one that was not chosen end in "-posix" or "-linux".
set(other_backend linux posix)
list(REMOVE_ITEM other_backend ${RONDO_BACKEND})
set(other -${other_backend})
add_loop_library(rondo_loop${other} ${other_backend})

add_custom_target(loop-tests)
function(add_loop_test name library)
  foreach(suffix "" ${other})
    set(program test-loop-${name}${suffix})
    add_executable(${program} ${ARGN})
    target_link_libraries(${program} PRIVATE ${library}${suffix} PkgConfig::CMOCKA)
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${program} PRIVATE
                               $<TARGET_PROPERTY:rondo_loop${suffix},COMPILE_DEFINITIONS>)
    add_dependencies(loop-tests ${program})
    add_test(NAME loop/${name}${suffix} COMMAND ${program})
    set_tests_properties(loop/${name}${suffix} PROPERTIES TIMEOUT 120)
  endforeach()
  # The linter reads a file once for each command that compiles it.
  set_target_properties(test-loop-${name}${other} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()
file(GLOB loop_tests CONFIGURE_DEPENDS loop/*.c)
foreach(source ${loop_tests})
  cmake_path(GET source STEM name)
  add_loop_test(${name} rondo_loop ${source})
endforeach()
add_loop_test(model rondo_loop model/driver.c model/model_loop.c model/real_loop.c)
add_subdirectory(faults)
add_subdirectory(fuzz)
add_subdirectory(addon-host)

# Only for the linter: `make ports` builds it.
add_library(glibc_names OBJECT EXCLUDE_FROM_ALL ports/glibc_names.c)
target_compile_options(glibc_names PRIVATE -Wno-unused-parameter)

add_library(leak_check OBJECT EXCLUDE_FROM_ALL leak_check.c)
if(CMAKE_C_FLAGS MATCHES -fsanitize=address)
  target_link_libraries(rondo PRIVATE leak_check)
endif()

# Programs whose output was recorded from a real Node, a folder a test.
file(GLOB program_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     conformance/* programs/*)
list(FILTER program_folders EXCLUDE REGEX "\\.")
foreach(folder ${program_folders})
  add_test(NAME ${folder}
           COMMAND ${NODE} check-output.mjs $<TARGET_FILE:rondo> ${folder}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
endforeach()

# The order of callbacks on the other back end, in a runtime linked from the same objects.
add_executable(rondo${other} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:rondo>)
foreach(property LINK_LIBRARIES LINK_OPTIONS INTERPROCEDURAL_OPTIMIZATION)
  get_property(value TARGET rondo PROPERTY ${property})
  list(TRANSFORM value REPLACE ^rondo_loop$ rondo_loop${other})
  set_property(TARGET rondo${other} PROPERTY ${property} ${value})
endforeach()
# Objects made for inlining are compiled as they are linked, so this is slow, and only tests ask for it.
target_link_options(rondo${other} PRIVATE -g0 -O0)
add_test(NAME ${other_backend}/link
         COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target rondo${other})
set_tests_properties(${other_backend}/link PROPERTIES FIXTURES_SETUP other_runtime RUN_SERIAL ON)
set_target_properties(rondo${other} PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME rondo
                                               RUNTIME_OUTPUT_DIRECTORY ${other_backend})
foreach(folder browser classics core io modules node10 reports)
  add_test(NAME ${other_backend}/conformance/${folder}
           COMMAND ${NODE} check-output.mjs $<TARGET_FILE:rondo${other}> conformance/${folder}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${other_backend}/conformance/${folder} PROPERTIES FIXTURES_REQUIRED other_runtime
                       ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
endforeach()

# The conformance programs again, with hundreds of collections each and dead objects overwritten.
set(collect_often JSC_slowPathAllocsBetweenGCs=10 JSC_useZombieMode=1 JSC_numberOfGCMarkers=1
                  XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
list(FILTER program_folders INCLUDE REGEX ^conformance/)
# Each page would take seconds, to load the DOM.
list(REMOVE_ITEM program_folders conformance/pages)
foreach(folder ${program_folders})
  add_test(NAME collector/${folder}
           COMMAND ${NODE} check-output.mjs $<TARGET_FILE:rondo> ${folder}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(collector/${folder} PROPERTIES ENVIRONMENT "${collect_often}")
endforeach()
# An engine that ignored those options would pass for nothing.
add_test(NAME collector/is_forced COMMAND rondo -e 0)
string(REPEAT "START M.*" 20 many_collections)
set_tests_properties(collector/is_forced PROPERTIES ENVIRONMENT "${collect_often};JSC_logGC=1"
                                                    PASS_REGULAR_EXPRESSION ${many_collections})

add_subdirectory(addon-values)

# The command, driven from outside. These take longest, so their COST starts them first.
file(GLOB command_tests CONFIGURE_DEPENDS cli/*.test.mjs)
foreach(source ${command_tests})
  cmake_path(GET source STEM name)
  add_test(NAME cli/${name} COMMAND ${NODE} ${source})
  set_tests_properties(cli/${name} PROPERTIES
                       ENVIRONMENT RONDO=$<TARGET_FILE:rondo> TIMEOUT 600 COST 10)
endforeach()

# For recording the orders of a real Node; see orders/record.mjs.
add_library(delays MODULE orders/delays.c)

# The scanner against acorn, on awkward syntax and on a sample of real packages.
add_executable(test-edit scanner/edit.c)
target_link_libraries(test-edit PRIVATE rondo_source)
set(check_scanner ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/scanner/main.js $<TARGET_FILE:test-edit>)
add_test(NAME scanner/fixtures COMMAND ${check_scanner} tests/scanner/fixtures tests/programs/using
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME scanner/packages COMMAND ${check_scanner} --every=10 --max-size=20000 node_modules
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
