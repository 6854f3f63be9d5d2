lambent_tests(gbc lambent_gbc_support)
target_compile_definitions(gbc_tests PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}")
add_dependencies(gbc_tests lambent example_models)
