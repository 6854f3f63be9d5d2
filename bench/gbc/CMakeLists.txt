add_executable(gbc_bench gbc_bench.cpp)
target_link_libraries(gbc_bench PRIVATE lambent_gbc_support lambent_process)

add_executable(gbc_soak gbc_soak.cpp)
target_link_libraries(gbc_soak PRIVATE lambent_gbc_support)
