add_executable(palette_timer palette_timer.cpp)
target_link_libraries(palette_timer PRIVATE lambent_cluster lambent_import TBB::tbb)
