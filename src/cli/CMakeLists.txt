find_package(CLI11 REQUIRED)
lambent_library(cli
  PUBLIC lambent_driver lambent_verify_gbc lambent_verify_n64 lambent_mame_report lambent_encode lambent_play lambent_process
  PRIVATE CLI11::CLI11)
target_compile_definitions(lambent_cli PRIVATE LAMBENT_VERSION="${PROJECT_VERSION}")

add_executable(lambent main.cpp)
target_link_libraries(lambent PRIVATE lambent_cli)
set_target_properties(lambent PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
