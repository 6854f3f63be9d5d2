find_package(OpenEXR REQUIRED)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
lambent_library(import PUBLIC lambent_base lambent_project
                PRIVATE PkgConfig::spng PkgConfig::turbojpeg PkgConfig::stb OpenEXR::OpenEXR)
