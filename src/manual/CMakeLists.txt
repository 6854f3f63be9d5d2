# The man page and the shells' completions are written from the same tables as --help.
lambent_library(manual PUBLIC lambent_cli)
add_executable(make_manual main.cpp)
target_link_libraries(make_manual PRIVATE lambent_manual)

set(folder ${PROJECT_BINARY_DIR}/share)
add_custom_command(OUTPUT ${folder}/man/man1/lambent.1 COMMAND make_manual ${folder} ${PROJECT_VERSION} DEPENDS make_manual VERBATIM)
add_custom_target(manual ALL DEPENDS ${folder}/man/man1/lambent.1)
