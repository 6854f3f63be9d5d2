set(prefix ${PROJECT_BINARY_DIR}/prefix)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${prefix}/include)

# library(name folder optimisation globs... [EXCEPT regexes] [INCLUDE folders] [DEFINE macros] [UNITY])
# Paths start from the folder, which is in SOURCES. Headers that are written to ${generated}/<name> are found too.
function(library name folder optimisation)
  cmake_parse_arguments(PARSE_ARGV 3 arg UNITY "" "EXCEPT;INCLUDE;DEFINE")
  set(root ${SOURCES}/${folder})
  list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ${root}/)
  file(GLOB sources RELATIVE ${root} ${arg_UNPARSED_ARGUMENTS})
  foreach(unwanted IN LISTS arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${unwanted})
  endforeach()
  list(TRANSFORM sources PREPEND ${root}/)
  list(TRANSFORM arg_INCLUDE PREPEND ${root}/)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} BEFORE PRIVATE ${generated}/${name} ${root} ${arg_INCLUDE})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
  target_compile_options(${name} PRIVATE ${optimisation})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${arg_UNITY} ARCHIVE_OUTPUT_DIRECTORY ${prefix}/lib)
endfunction()

# Keeps the file's date if it already holds the text.
function(write file text)
  file(CONFIGURE OUTPUT ${file} CONTENT "@text@" @ONLY)
endfunction()

# Changes a file in SOURCES. Doing so again must change nothing.
function(patch file regex replacement)
  file(READ ${SOURCES}/${file} text)
  string(REGEX REPLACE "${regex}" "${replacement}" text "${text}")
  write(${SOURCES}/${file} "${text}")
endfunction()

function(debian_headers)
  foreach(name IN LISTS ARGN)
    file(CREATE_LINK /usr/include/${name} ${prefix}/include/${name} SYMBOLIC)
  endforeach()
endfunction()

# What these two describe is empty, since every WebAssembly target gets all the headers and all the archives.
function(offer_packages)
  foreach(target IN LISTS ARGN)
    string(REGEX REPLACE "::.*" "" package ${target})
    write(${prefix}/lib/cmake/${package}/${package}Config.cmake
          "if(NOT TARGET ${target})\n  add_library(${target} INTERFACE IMPORTED)\nendif()\n")
  endforeach()
endfunction()

function(offer_modules)
  foreach(module IN LISTS ARGN)
    write(${prefix}/lib/pkgconfig/${module}.pc "Name: ${module}\nDescription: for WebAssembly\nVersion: 0\n")
  endforeach()
endfunction()
