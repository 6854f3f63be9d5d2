find_package(CLI11 REQUIRED)
lambent_library(cli PUBLIC lambent_project lambent_encode lambent_light PRIVATE CLI11::CLI11)
target_compile_definitions(lambent_cli PRIVATE LAMBENT_VERSION="${PROJECT_VERSION}")
# Each part of the compiler is a library; the command line is the one place that knows them all.
foreach(part import bake cluster gbc n64 preview)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${part}/CMakeLists.txt)
    target_link_libraries(lambent_cli PUBLIC lambent_${part})
  endif()
endforeach()

add_executable(lambent main.cpp)
target_link_libraries(lambent PRIVATE lambent_cli)
set_target_properties(lambent PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
