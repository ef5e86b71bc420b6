# The loop's library as one object, whose calls to libc go to failing_calls.c.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS failing_calls.c)
file(READ failing_calls.c wrappers)
string(REGEX MATCHALL "\nWRAP[A-Z_]*\\([a-z0-9_]+|__wrap_[a-z0-9_]+" wrapped "${wrappers}")
list(TRANSFORM wrapped REPLACE "^(\nWRAP[A-Z_]*\\(|__wrap_)" --wrap=)
foreach(suffix "" ${other})
  set(object wrapped_loop${suffix}.o)
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${CMAKE_LINKER} -r -o ${object} ${wrapped}
            --whole-archive $<TARGET_FILE:rondo_loop${suffix}>
    DEPENDS rondo_loop${suffix})
  add_library(wrapped_loop${suffix} STATIC failing_calls.c ${object})
  target_compile_definitions(wrapped_loop${suffix} PRIVATE
                             $<TARGET_PROPERTY:rondo_loop${suffix},COMPILE_DEFINITIONS>)
  target_include_directories(wrapped_loop${suffix} PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(wrapped_loop${suffix} PUBLIC Threads::Threads)
  add_test(NAME loop/unwrapped_calls${suffix}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/unwrapped-calls ${CMAKE_NM} ${object})
endforeach()

add_loop_test(each_call wrapped_loop each_call.c scenes.c)
add_loop_test(steady_turn wrapped_loop steady_turn.c)

add_library(failing_disk MODULE failing_disk.c)
