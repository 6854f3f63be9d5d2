lambent_library(example_castle PUBLIC lambent_example_models)

add_executable(make_castle main.cpp)
target_link_libraries(make_castle PRIVATE lambent_example_castle)

set(model ${PROJECT_BINARY_DIR}/examples/castle.glb)
add_custom_command(OUTPUT ${model} COMMAND make_castle > ${model} DEPENDS make_castle)
add_custom_target(example_castle ALL DEPENDS ${model})
