pkg_check_modules(cgif REQUIRED IMPORTED_TARGET cgif)
find_package(nlohmann_json REQUIRED)
lambent_library(encode PUBLIC lambent_base PRIVATE PkgConfig::spng PkgConfig::cgif nlohmann_json::nlohmann_json)
lambent_embed_text(lambent_encode page.css)
