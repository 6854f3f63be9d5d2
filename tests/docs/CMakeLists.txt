# The other tests take the same commands through the sanitizers.
if(LAMBENT_SANITIZE)
  return()
endif()

pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
add_executable(make_doc_inputs make_doc_inputs.cpp)
target_link_libraries(make_doc_inputs PRIVATE lambent_cli lambent_example_models lambent_made_images PkgConfig::assimp)
target_compile_options(make_doc_inputs PRIVATE -O0)

foreach(text IN ITEMS manual help)
  add_test(NAME Docs.${text} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples_test.sh ${PROJECT_BINARY_DIR} ${text})
  set_tests_properties(Docs.${text} PROPERTIES TIMEOUT 600)
endforeach()
