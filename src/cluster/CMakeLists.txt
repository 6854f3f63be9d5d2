find_package(hwy REQUIRED)
lambent_library(cluster PUBLIC lambent_base PRIVATE lambent_light hwy::hwy TBB::tbb)
# Highway includes this file once for each instruction set.
set_source_files_properties(point_tiles.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
