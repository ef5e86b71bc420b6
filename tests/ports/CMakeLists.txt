# The loop's library alone, with its tests and examples, for the compilers that tools/ports names.
cmake_minimum_required(VERSION 3.25)
project(rondo_ports C)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
set(RONDO_LOOP_ONLY ON)
add_subdirectory(${root} library)

add_library(cmocka INTERFACE)
target_link_libraries(cmocka INTERFACE ${CMOCKA}/libcmocka.so)
target_include_directories(cmocka SYSTEM INTERFACE ${CMOCKA})
if(CMAKE_C_COMPILER MATCHES musl)
  # cmocka also asks for glibc's loader, so this takes its name.
  add_library(glibc_names SHARED glibc_names.c)
  set_target_properties(glibc_names PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ld-linux-x86-64.so.2)
  target_link_libraries(cmocka INTERFACE glibc_names)
  # musl has no symbol versions, which its loader ignores but the linker would look for.
  target_link_options(cmocka INTERFACE LINKER:--allow-shlib-undefined)
endif()

enable_testing()
function(add_test_program name)
  add_executable(test-${name} ${ARGN})
  target_link_libraries(test-${name} PRIVATE loop_objects cmocka)
  target_include_directories(test-${name} PRIVATE ${root}/include ${root}/src)
  target_compile_definitions(test-${name} PRIVATE
                             _GNU_SOURCE $<TARGET_PROPERTY:rondo_loop,COMPILE_DEFINITIONS>)
  target_compile_options(test-${name} PRIVATE -O0)
endfunction()
file(GLOB tests CONFIGURE_DEPENDS ${root}/tests/loop/*.c)
foreach(source ${tests})
  cmake_path(GET source STEM name)
  add_test_program(${name} ${source})
  add_test(NAME ${name} COMMAND test-${name})
endforeach()
file(GLOB model CONFIGURE_DEPENDS ${root}/tests/model/*.c)
add_test_program(model ${model})
# Fewer seeds than `make test` takes, as emulation is slow.
add_test(NAME model COMMAND test-model 30)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  target_compile_definitions(test-child PRIVATE EMULATED)
endif()

add_executable(echo-server ${root}/examples/echo-server.c)
target_link_libraries(echo-server PRIVATE rondo::loop)
add_test(NAME echo-server COMMAND ${PROJECT_SOURCE_DIR}/echo-once ${CMAKE_CROSSCOMPILING_EMULATOR}
                                  $<TARGET_FILE:echo-server>)
