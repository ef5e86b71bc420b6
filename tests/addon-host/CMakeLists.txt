# Addons that use node_api.h. The programs find them by $ADDONS, also when Node records them.
add_custom_target(host-addons)
function(add_host_addon name source)
  add_library(host-addon-${name} MODULE ${source})
  set_target_properties(host-addon-${name} PROPERTIES OUTPUT_NAME ${name} PREFIX "" SUFFIX .node)
  target_include_directories(host-addon-${name} SYSTEM PRIVATE ${node_api_headers})
  target_compile_definitions(host-addon-${name} PRIVATE ${ARGN})
  add_dependencies(host-addons host-addon-${name})
endfunction()
add_host_addon(host host.c NAPI_VERSION=10)
add_host_addon(host8 host.c NAPI_VERSION=8)
add_host_addon(future host.c NAPI_VERSION=99)
add_host_addon(announced announced.c)
add_host_addon(own-glib own_glib.c)
add_host_addon(v8 foreign.c SYMBOL=_ZN2v87Isolate10GetCurrentEv)
add_host_addon(node foreign.c SYMBOL=node_module_register)
add_host_addon(uv foreign.c SYMBOL=uv_default_loop)

add_test(NAME addon-host/programs
         COMMAND ${NODE} ../check-output.mjs $<TARGET_FILE:rondo> programs
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME addon-host/tools COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/tools.test.mjs)
set_tests_properties(addon-host/programs addon-host/tools PROPERTIES TIMEOUT 300 ENVIRONMENT
  "ADDONS=${CMAKE_CURRENT_BINARY_DIR};RONDO=$<TARGET_FILE:rondo>;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
