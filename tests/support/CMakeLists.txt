lambent_library(test_support PUBLIC lambent_cli GTest::gtest GTest::gmock rapidcheck)
target_include_directories(lambent_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(lambent_test_support PUBLIC LAMBENT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
