find_package(OpenEXR REQUIRED)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_library(DRACO draco REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp libwebpdemux)
pkg_check_modules(lcms REQUIRED IMPORTED_TARGET lcms2)
find_package(GIF REQUIRED)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
lambent_library(import PUBLIC lambent_base lambent_project
                PRIVATE PkgConfig::spng PkgConfig::turbojpeg PkgConfig::stb OpenEXR::OpenEXR PkgConfig::assimp
                        PkgConfig::webp PkgConfig::exif PkgConfig::tiff PkgConfig::pugixml PkgConfig::zstd PkgConfig::lcms GIF::GIF
                        meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json ZLIB::ZLIB ${DRACO})
