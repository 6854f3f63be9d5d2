find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
lambent_tests(cluster lambent_cluster lambent_light hwy::hwy nlohmann_json::nlohmann_json PkgConfig::spng TBB::tbb)
