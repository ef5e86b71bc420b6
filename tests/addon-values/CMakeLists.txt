# An addon that uses js_native_api.h. The programs find it by $ADDON, also when Node records them.
add_library(values-addon MODULE addon.c lifetimes.c)
set_target_properties(values-addon PROPERTIES OUTPUT_NAME values PREFIX "" SUFFIX .node)
target_include_directories(values-addon SYSTEM PRIVATE ${node_api_headers})
target_compile_definitions(values-addon PRIVATE NAPI_VERSION=10)

foreach(name addon-values collector/addon-values)
  add_test(NAME ${name} COMMAND ${NODE} ../check-output.mjs $<TARGET_FILE:rondo> programs
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
                       "ADDON=$<TARGET_FILE:values-addon>;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
endforeach()
set_property(TEST collector/addon-values APPEND PROPERTY ENVIRONMENT ${collect_often})
