find_package(nlohmann_json REQUIRED)
lambent_tests(cli nlohmann_json::nlohmann_json)
