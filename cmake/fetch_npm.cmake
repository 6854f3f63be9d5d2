# Unpacks each of PACKAGES (name@version=sha256) into FOLDER/<its last name>/package. It fetches none of their
# dependencies and runs none of their scripts.
find_program(NPM NAMES npm.cmd npm REQUIRED)
file(REMOVE_RECURSE ${FOLDER})
foreach(package IN LISTS PACKAGES)
  string(REGEX MATCH "^(.*/)?([^/]+)(@[^@]+)=(.+)$" whole ${package})
  set(wanted ${CMAKE_MATCH_1}${CMAKE_MATCH_2}${CMAKE_MATCH_3})
  set(place ${FOLDER}/${CMAKE_MATCH_2})
  set(expected ${CMAKE_MATCH_4})
  file(MAKE_DIRECTORY ${place})
  execute_process(COMMAND ${NPM} pack --prefer-offline --loglevel=error ${wanted} WORKING_DIRECTORY ${place}
                  OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(SHA256 ${place}/${archive} found)
  if(NOT found STREQUAL expected)
    message(FATAL_ERROR "${wanted}: its SHA-256 is ${found}, not ${expected}")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${place}/${archive} DESTINATION ${place})
endforeach()
file(TOUCH ${FOLDER}/fetched)
