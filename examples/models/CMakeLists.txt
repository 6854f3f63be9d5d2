find_package(nlohmann_json REQUIRED)
lambent_library(example_models PUBLIC lambent_encode nlohmann_json::nlohmann_json)
target_include_directories(lambent_example_models PUBLIC ${PROJECT_SOURCE_DIR}/examples)

add_executable(make_models main.cpp)
target_link_libraries(make_models PRIVATE lambent_example_models)

# The models and the project that uses them end up together, in build/examples.
set(folder ${PROJECT_BINARY_DIR}/examples)
configure_file(handheld.toml ${folder}/handheld.toml COPYONLY)
add_custom_command(OUTPUT ${folder}/teapot.glb ${folder}/handheld.glb COMMAND make_models ${folder} DEPENDS make_models)
add_custom_target(example_models ALL DEPENDS ${folder}/teapot.glb ${folder}/handheld.glb)
