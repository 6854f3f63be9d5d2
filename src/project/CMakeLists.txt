pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
lambent_library(project PUBLIC lambent_base PRIVATE PkgConfig::toml)
