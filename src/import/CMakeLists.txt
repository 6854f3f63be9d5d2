find_package(OpenEXR REQUIRED)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_library(DRACO draco REQUIRED)
lambent_library(import PUBLIC lambent_base lambent_project
                PRIVATE PkgConfig::spng PkgConfig::turbojpeg PkgConfig::stb OpenEXR::OpenEXR PkgConfig::assimp
                        meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json ZLIB::ZLIB ${DRACO})
