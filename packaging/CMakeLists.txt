# What `make install` and `make package` deliver.
include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_BINARY_DIR})
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS rondo)

# ---- The manual, the man page and completion ----

add_custom_command(
  OUTPUT rondo.1 rondo.bash _rondo rondo.fish
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/help/main.mjs $<TARGET_FILE:rondo> .
  DEPENDS rondo help/main.mjs help/read.mjs help/man_page.mjs help/completion.mjs
  COMMENT "Writing the man page and completion")
add_custom_target(man-and-completion ALL DEPENDS rondo.1)
install(FILES ${here}/rondo.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${here}/rondo.bash DESTINATION ${data}/bash-completion/completions RENAME rondo)
install(FILES ${here}/rondo.fish DESTINATION ${data}/fish/vendor_completions.d)
# Under /usr, Debian's zsh has a folder of its own.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES /usr$ AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  file(INSTALL \"${here}/_rondo\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${data}/zsh/\${folder}\")")
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)

# ---- The licences of all that is inside the program ----

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
set(licences ${CMAKE_INSTALL_DOCDIR}/third-party)
install(FILES ${embedded}/licences.txt DESTINATION ${licences} RENAME npm-packages.txt)
foreach(name jansson llhttp)
  find_file(${name}_LICENCE NAMES copyright LICENSE LICENSE-MIT NO_DEFAULT_PATH
            PATHS /usr/share/doc/lib${name}-dev /usr/share/doc/node-${name} /usr/share/licenses/${name})
  if(${name}_LICENCE)
    file(REAL_PATH ${${name}_LICENCE} licence)
    install(FILES ${licence} DESTINATION ${licences} RENAME ${name}.txt)
  else()
    install(CODE "message(WARNING \"No licence of ${name} was found: set ${name}_LICENCE\")")
  endif()
endforeach()

# ---- The Debian package ----

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The rondo project")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/opened_libraries.cmake)
set(CPACK_RONDO_SOURCES ${PROJECT_SOURCE_DIR}/src)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "rondo runs Node programs in Node's order, shows each step of a run, says why\n\
a program is stuck, and searches for races. Its loop is also a C library.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
# Debian gives no versions for the engine's C++ symbols.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libjavascriptcoregtk-4.1-0 (>= ${JSC_VERSION})")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, tzdata")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS xdg-utils)
include(CPack)
