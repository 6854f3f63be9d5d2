find_package(nlohmann_json REQUIRED)

add_library(lambent_n64_export_support STATIC support/cycles.cpp support/trials.cpp)
target_link_libraries(lambent_n64_export_support PUBLIC lambent_n64_support lambent_n64_export)
target_compile_definitions(lambent_n64_export_support PRIVATE GAME_DIR="${CMAKE_CURRENT_SOURCE_DIR}/game"
                                                              RUNTIME_DIR="${PROJECT_SOURCE_DIR}/runtime/n64")

lambent_tests(n64_export lambent_n64_export_support nlohmann_json::nlohmann_json)
target_compile_definitions(n64_export_tests PRIVATE LAMBENT_PROGRAM="$<TARGET_FILE:lambent>"
                                                    EXAMPLE_MODELS="${PROJECT_BINARY_DIR}/examples")
add_dependencies(n64_export_tests lambent example_models example_castle)

# The host's build of the part of a game's library that needs no 32-bit addresses.
set(game ${PROJECT_SOURCE_DIR}/runtime/n64/game/lambent_frame.c ${PROJECT_SOURCE_DIR}/runtime/n64/game/lambent_object.c
         ${PROJECT_SOURCE_DIR}/runtime/n64/relight/lambent_lights.c)
set_source_files_properties(${game} PROPERTIES LANGUAGE CXX)
target_sources(n64_export_tests PRIVATE ${game})
