foreach(program lamp_bench lamp_soak)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE lambent_gbc_support)
endforeach()
