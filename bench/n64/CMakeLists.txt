file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(n64_bench ${sources})
target_link_libraries(n64_bench PRIVATE lambent_n64_support lambent_cli lambent_example_castle)
