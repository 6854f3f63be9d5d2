lambent_library(base PUBLIC glm::glm fmt::fmt TBB::tbb)
