# The loop's library as one object, whose calls to libc go to failing_calls.c.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS failing_calls.c)
file(READ failing_calls.c wrappers)
string(REGEX MATCHALL "\nWRAP[A-Z_]*\\([a-z0-9_]+|__wrap_[a-z0-9_]+" wrapped "${wrappers}")
list(TRANSFORM wrapped REPLACE "^(\nWRAP[A-Z_]*\\(|__wrap_)" --wrap=)
add_custom_command(
  OUTPUT wrapped_loop.o
  COMMAND ${CMAKE_LINKER} -r -o wrapped_loop.o ${wrapped} --whole-archive $<TARGET_FILE:rondo_loop>
  DEPENDS rondo_loop)
add_library(wrapped_loop STATIC failing_calls.c wrapped_loop.o)
target_include_directories(wrapped_loop PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(wrapped_loop PUBLIC Threads::Threads)

add_loop_test(each_call wrapped_loop each_call.c scenes.c)
add_loop_test(steady_turn wrapped_loop steady_turn.c)
add_test(NAME loop/unwrapped_calls
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/unwrapped-calls ${CMAKE_NM} wrapped_loop.o)

add_library(failing_disk MODULE failing_disk.c)
