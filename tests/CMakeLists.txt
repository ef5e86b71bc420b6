pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# The loop, from C.
file(GLOB loop_tests CONFIGURE_DEPENDS loop/*.c)
foreach(source ${loop_tests})
  cmake_path(GET source STEM name)
  add_executable(test-loop-${name} ${source})
  target_link_libraries(test-loop-${name} PRIVATE rondo_loop PkgConfig::CMOCKA)
  add_test(NAME loop/${name} COMMAND test-loop-${name})
  set_tests_properties(loop/${name} PROPERTIES TIMEOUT 60)
endforeach()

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

# The command, driven from outside. These take longest, so their COST starts them first.
file(GLOB command_tests CONFIGURE_DEPENDS cli/*.test.mjs)
foreach(source ${command_tests})
  cmake_path(GET source STEM name)
  add_test(NAME cli/${name} COMMAND ${NODE} ${source})
  set_tests_properties(cli/${name} PROPERTIES
                       ENVIRONMENT RONDO=$<TARGET_FILE:rondo> TIMEOUT 300 COST 10)
endforeach()

# For recording the orders of a real Node; see orders/record.mjs.
add_library(delays MODULE orders/delays.c)
