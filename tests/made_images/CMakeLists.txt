find_package(OpenEXR REQUIRED)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(image_writers REQUIRED IMPORTED_TARGET lcms2 libwebp libwebpmux)
find_package(GIF REQUIRED)
lambent_library(made_images PUBLIC lambent_base PRIVATE GTest::gtest PkgConfig::spng PkgConfig::turbojpeg OpenEXR::OpenEXR
                PkgConfig::image_writers GIF::GIF)
target_include_directories(lambent_made_images PUBLIC ${PROJECT_SOURCE_DIR}/tests)
