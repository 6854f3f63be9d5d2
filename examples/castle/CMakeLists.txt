lambent_library(example_castle PUBLIC lambent_example_models)

add_executable(make_castle main.cpp)
target_link_libraries(make_castle PRIVATE lambent_example_castle)

set(folder ${PROJECT_BINARY_DIR}/examples)
foreach(name castle watchman)
  add_custom_command(OUTPUT ${folder}/${name}.glb COMMAND make_castle ${name} > ${folder}/${name}.glb DEPENDS make_castle)
endforeach()
add_custom_target(example_castle ALL DEPENDS ${folder}/castle.glb ${folder}/watchman.glb)
