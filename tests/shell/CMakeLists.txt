# Tests of the program as a process: its signals, limits, terminal and installation. ASan cannot start under ulimit -v.
if(LAMBENT_SANITIZE)
  return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME Shell.${name} COMMAND ${script} ${PROJECT_BINARY_DIR})
  set_tests_properties(Shell.${name} PROPERTIES TIMEOUT 300)
endforeach()
