add_library(lambent_dungeon_player STATIC player/player.cpp)
target_link_libraries(lambent_dungeon_player PUBLIC lambent_gbc_support)

lambent_tests(dungeon lambent_dungeon_player)
target_compile_definitions(dungeon_tests PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}")
add_dependencies(dungeon_tests lambent)

add_executable(film_dungeon player/film.cpp)
target_link_libraries(film_dungeon PRIVATE lambent_dungeon_player)
