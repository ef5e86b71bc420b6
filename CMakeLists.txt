cmake_minimum_required(VERSION 3.25)
file(STRINGS include/rondo/version.h version REGEX "^#define RONDO_VERSION_[A-Z]+ [0-9]+$")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(rondo VERSION ${version} LANGUAGES C ASM
        DESCRIPTION "JavaScript runtime whose event loop is exact, visible and steerable")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/rondo/version.h)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The oldest GLib that serves, so that a newer one does not warn of what it has replaced.
add_compile_definitions(_GNU_SOURCE GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wshadow;-Wstrict-prototypes>")
if(DEFINED ENV{CI})
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()

find_package(Threads REQUIRED)

# The loop: a library that needs libc alone.
set(RONDO_BACKEND linux CACHE STRING "How the loop talks to the system: linux or posix")
if(NOT RONDO_BACKEND MATCHES "^(linux|posix)$")
  message(FATAL_ERROR "RONDO_BACKEND is \"${RONDO_BACKEND}\", but must be linux or posix")
endif()
file(GLOB loop_core_sources CONFIGURE_DEPENDS src/loop/*.c)
function(add_loop_library name backend)
  file(GLOB backend_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/loop/${backend}/*.c)
  string(TOUPPER RONDO_BACKEND_${backend} definition)
  add_library(${name} STATIC ${loop_core_sources} ${backend_sources})
  target_compile_definitions(${name} PRIVATE ${definition})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${name} PUBLIC Threads::Threads)
endfunction()
add_loop_library(rondo_loop ${RONDO_BACKEND})
get_target_property(loop_sources rondo_loop SOURCES)

option(RONDO_LOOP_ONLY "Build only the loop's library, which needs no engine, Node or GLib" OFF)
add_subdirectory(packaging/library)
if(RONDO_LOOP_ONLY)
  set_target_properties(rondo_loop PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

find_package(PkgConfig REQUIRED)
find_program(NODE node REQUIRED)
pkg_check_modules(JSC REQUIRED IMPORTED_TARGET javascriptcoregtk-4.1)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.74)
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-uc icu-i18n)
# Linked statically, as each shared library lengthens every start.
find_library(JANSSON NAMES libjansson.a jansson REQUIRED)
# Only the headers: the libraries are opened on first use.
pkg_check_modules(OPENSSL REQUIRED libssl>=3)
pkg_check_modules(CARES REQUIRED libcares>=1.18)
pkg_check_modules(SQLITE REQUIRED sqlite3>=3.40)
pkg_check_modules(COMPRESSION REQUIRED zlib libbrotlienc libbrotlidec libzstd)
pkg_check_modules(NGHTTP2 REQUIRED libnghttp2)

# The trace format's enums and checks. Made now, so that every target and the linter find them.
execute_process(COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/trace-format.mjs
                OUTPUT_VARIABLE trace_format COMMAND_ERROR_IS_FATAL ANY)
file(GENERATE OUTPUT generated/trace_format.h CONTENT "${trace_format}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/trace/format.mjs
             tools/trace-format.mjs)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/generated)

# The engine: the only code that sees JavaScriptCore's headers.
file(GLOB engine_sources CONFIGURE_DEPENDS src/engine/*.c)
add_library(rondo_engine STATIC ${engine_sources})
target_include_directories(rondo_engine PUBLIC src)
target_link_libraries(rondo_engine PRIVATE PkgConfig::JSC PkgConfig::ICU m)
# The linker would export only the stand-ins of today's engine, and not those of an upgraded one.
target_link_options(rondo_engine INTERFACE
  LINKER:--export-dynamic-symbol=_ZN3JSC*,--export-dynamic-symbol=_ZN3WTF*)

# The scanner, which the build also runs over lib/.
file(GLOB scanner_sources CONFIGURE_DEPENDS src/source/*.c)
add_library(rondo_source STATIC ${scanner_sources})
target_include_directories(rondo_source PUBLIC src)
target_link_libraries(rondo_source PUBLIC PkgConfig::GLIB)
add_executable(edit-source tools/edit-source.c)
target_link_libraries(edit-source PRIVATE rondo_source)

# lib/, the player's page and the npm packages that they use, as data in the program.
set(RONDO_EMBEDDED_FROM "" CACHE PATH "A finished build whose embedded lib/ and bytecode to reuse")
if(RONDO_EMBEDDED_FROM)
  set(embedded ${RONDO_EMBEDDED_FROM}/embedded)
  set_property(SOURCE ${embedded}/bytecode.S PROPERTY INCLUDE_DIRECTORIES ${RONDO_EMBEDDED_FROM})
else()
  set(embedded ${PROJECT_BINARY_DIR}/embedded)
  file(GLOB_RECURSE lib_sources CONFIGURE_DEPENDS lib/*.js)
  file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS viewer/* lessons/*)
  add_custom_command(
    OUTPUT embedded/table.S embedded/licences.txt
    COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/embed.mjs ${embedded} $<TARGET_FILE:edit-source>
    DEPENDS edit-source tools/embed.mjs tools/embed-names.mjs tools/embed-undici.mjs
            tools/licences.mjs tools/viewer-page.mjs tools/lessons.mjs package-lock.json
            ${lib_sources} ${viewer_sources}
    COMMENT "Embedding lib/")

  # The checks of the engine, and the bytecode of lib/.
  option(RONDO_ALLOW_ENGINE_WARNINGS "Build on an engine that rondo must warn of at each start" OFF)
  add_executable(precompile tools/precompile.c)
  target_link_libraries(precompile PRIVATE rondo_embedded)
  add_custom_command(
    OUTPUT embedded/bytecode.S
    COMMAND precompile embedded $<$<BOOL:${RONDO_ALLOW_ENGINE_WARNINGS}>:--allow-warnings>
    DEPENDS precompile
    COMMENT "Checking the engine, and compiling lib/ to bytecode"
    COMMAND_EXPAND_LISTS)
endif()
add_library(rondo_embedded STATIC src/runtime/embedded.c ${embedded}/table.S)
target_link_libraries(rondo_embedded PUBLIC rondo_engine)

file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE all_loop_sources src/loop/*.c)
list(REMOVE_ITEM program_sources ${all_loop_sources} ${engine_sources} ${scanner_sources}
     ${PROJECT_SOURCE_DIR}/src/runtime/embedded.c)
add_executable(rondo ${program_sources} ${embedded}/bytecode.S)
target_compile_definitions(rondo PRIVATE RONDO_VERSION="${PROJECT_VERSION}")
target_include_directories(rondo SYSTEM PRIVATE ${OPENSSL_INCLUDE_DIRS} ${COMPRESSION_INCLUDE_DIRS} ${NGHTTP2_INCLUDE_DIRS})
target_link_libraries(rondo PRIVATE rondo_embedded rondo_loop rondo_source PkgConfig::ICU m)
target_link_libraries(rondo PRIVATE ${JANSSON})
# The loader looks for each of 11,000 symbols in one library after another, so those with most go first.
target_link_options(rondo PRIVATE
  LINKER:--push-state,--no-as-needed,-ljavascriptcoregtk-4.1,-l:libstdc++.so.6,-lc,--pop-state)

# Addons are not linked to rondo, so they find Node-API among the program's dynamic symbols.
set(node_api_headers ${PROJECT_SOURCE_DIR}/node_modules/node-api-headers/include)
target_include_directories(rondo SYSTEM PRIVATE ${node_api_headers})
target_compile_definitions(rondo PRIVATE NAPI_VERSION=10)
target_link_options(rondo PRIVATE
  LINKER:--export-dynamic-symbol=napi_*,--export-dynamic-symbol=node_api_*
  LINKER:--export-dynamic-symbol=uv_*)

# llhttp comes as a library, or on Debian 12 as C files, which are not held to our warnings.
pkg_check_modules(LLHTTP QUIET libllhttp)
if(LLHTTP_FOUND)
  find_library(LLHTTP_ARCHIVE NAMES libllhttp.a llhttp HINTS ${LLHTTP_LIBRARY_DIRS} REQUIRED)
  target_include_directories(rondo SYSTEM PRIVATE ${LLHTTP_INCLUDE_DIRS})
  target_link_libraries(rondo PRIVATE ${LLHTTP_ARCHIVE})
else()
  find_path(LLHTTP_SOURCES llhttp.c PATHS /usr/share/llhttp REQUIRED)
  find_path(LLHTTP_HEADERS llhttp.h PATHS /usr/share/include/llhttp REQUIRED)
  add_library(llhttp STATIC ${LLHTTP_SOURCES}/api.c ${LLHTTP_SOURCES}/http.c
                            ${LLHTTP_SOURCES}/llhttp.c)
  target_include_directories(llhttp SYSTEM PUBLIC ${LLHTTP_HEADERS})
  # Version 9 is always strict. The loose mode accepts chunks that a proxy would frame otherwise.
  target_compile_definitions(llhttp PUBLIC LLHTTP_STRICT_MODE=1)
  target_compile_options(llhttp PRIVATE -w)
  set_target_properties(llhttp PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(rondo PRIVATE llhttp)
endif()

# A call from JavaScript is mostly small functions of other files, which only the linker can inline.
include(CheckIPOSupported)
check_ipo_supported(RESULT can_inline_at_link LANGUAGES C)
if(can_inline_at_link AND CMAKE_BUILD_TYPE MATCHES ^Rel AND NOT RONDO_EMBEDDED_FROM)
  set_property(TARGET rondo rondo_engine precompile PROPERTY INTERPROCEDURAL_OPTIMIZATION ON)
endif()

file(GLOB c_examples CONFIGURE_DEPENDS examples/*.c)
foreach(source ${c_examples})
  cmake_path(GET source STEM name)
  add_executable(example-${name} ${source})
  target_link_libraries(example-${name} PRIVATE rondo_loop)
endforeach()

enable_testing()
add_subdirectory(tests)
add_subdirectory(bench)
add_subdirectory(packaging)
