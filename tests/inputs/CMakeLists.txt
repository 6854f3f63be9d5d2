find_package(OpenEXR REQUIRED)
find_library(DRACO draco REQUIRED)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
lambent_tests(inputs lambent_example_models PkgConfig::spng PkgConfig::turbojpeg OpenEXR::OpenEXR ${DRACO})
