# These link the compiler alone, so they fail to build if it comes to need a disk, a process or an emulator.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(driver_tests ${sources})
target_link_libraries(driver_tests PRIVATE lambent_driver lambent_encode GTest::gmock GTest::gtest_main)
target_compile_options(driver_tests PRIVATE -O0)
gtest_discover_tests(driver_tests DISCOVERY_MODE PRE_TEST)
