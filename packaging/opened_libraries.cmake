# Run by CPack. The linker never sees the libraries that rondo opens on first use, so this finds them
# in the source, and adds the packages that own them to the dependencies.
file(GLOB_RECURSE sources ${CPACK_RONDO_SOURCES}/*.c)
set(packages)
foreach(source ${sources})
  file(STRINGS ${source} lines REGEX "^SHARED_LIBRARY\\(")
  string(REGEX MATCHALL "lib[a-z0-9]+\\.so\\.[0-9]+" libraries "${lines}")
  foreach(library ${libraries})
    execute_process(COMMAND dpkg-query --search */lib/*-linux-*/${library}
                    OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:,]+" owner "${owner}")
    list(APPEND packages ${owner})
  endforeach()
endforeach()
list(REMOVE_DUPLICATES packages)
list(JOIN packages ", " packages)
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${packages}")
