find_package(OpenEXR REQUIRED)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
lambent_library(made_images PUBLIC lambent_base PRIVATE GTest::gtest PkgConfig::spng PkgConfig::turbojpeg OpenEXR::OpenEXR)
target_include_directories(lambent_made_images PUBLIC ${PROJECT_SOURCE_DIR}/tests)
