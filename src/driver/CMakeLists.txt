find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
lambent_library(driver PUBLIC lambent_project lambent_import lambent_bake lambent_gbc lambent_n64 lambent_n64_export
                PRIVATE lambent_gbstudio lambent_encode nlohmann_json::nlohmann_json ZLIB::ZLIB)
