find_package(hwy REQUIRED)
lambent_tests(cluster lambent_cluster lambent_light hwy::hwy TBB::tbb)
