include(${PROJECT_SOURCE_DIR}/runtime/n64/console.cmake)

lambent_library(n64_preview PUBLIC lambent_process)
target_include_directories(lambent_n64_preview PUBLIC ${PROJECT_SOURCE_DIR}/runtime/n64)
lambent_embed_n64(lambent_n64_preview mame_boot_rom boot_rom.S)
