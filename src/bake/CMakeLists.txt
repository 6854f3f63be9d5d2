find_library(EMBREE embree3 REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
lambent_library(bake PUBLIC lambent_base lambent_project lambent_light PRIVATE ${EMBREE} PkgConfig::stb)
