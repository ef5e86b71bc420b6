# The loop's library, as it is installed.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(here ${CMAKE_CURRENT_BINARY_DIR})

# Compiled apart from the program's copy, with all hidden that the public headers do not declare.
add_library(loop_objects OBJECT ${loop_sources})
target_include_directories(loop_objects PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(loop_objects PRIVATE $<TARGET_PROPERTY:rondo_loop,COMPILE_DEFINITIONS>)
target_compile_options(loop_objects PRIVATE -fno-semantic-interposition -fno-lto)
set_target_properties(loop_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                      C_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS OFF)

add_library(loop SHARED $<TARGET_OBJECTS:loop_objects>)
target_link_options(loop PRIVATE LINKER:-Bsymbolic-functions,--no-undefined)
# Callers own the structs, so this number rises with any change to the layout of one.
set_target_properties(loop PROPERTIES SOVERSION 0 VERSION ${PROJECT_VERSION})

# An archive hides nothing, so its parts are joined and their hidden names made local.
add_custom_command(
  OUTPUT rondo.o
  COMMAND ${CMAKE_LINKER} -r -o rondo.o $<TARGET_OBJECTS:loop_objects>
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden rondo.o
  DEPENDS loop_objects $<TARGET_OBJECTS:loop_objects>
  COMMAND_EXPAND_LISTS)
add_library(loop_static STATIC rondo.o)

set_target_properties(loop loop_static PROPERTIES OUTPUT_NAME rondo LINKER_LANGUAGE C)
# The names that find_package gives, for a project that adds this one as a subdirectory.
foreach(library loop loop_static)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  add_library(rondo::${library} ALIAS ${library})
endforeach()
install(TARGETS loop loop_static EXPORT rondo INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/rondo TYPE INCLUDE)

# These files find the rest from their own place, as the prefix is not known until the install.
set(cmake_files ${CMAKE_INSTALL_LIBDIR}/cmake/rondo)
install(EXPORT rondo NAMESPACE rondo:: FILE rondo-config.cmake DESTINATION ${cmake_files})
write_basic_package_version_file(rondo-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${here}/rondo-config-version.cmake DESTINATION ${cmake_files})
file(RELATIVE_PATH up_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
string(REGEX REPLACE /$ "" up_to_prefix ${up_to_prefix})
configure_file(rondo.pc.in rondo.pc @ONLY)
install(FILES ${here}/rondo.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
