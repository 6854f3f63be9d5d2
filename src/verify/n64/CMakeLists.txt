include(${PROJECT_SOURCE_DIR}/runtime/n64/console.cmake)

lambent_library(verify_n64 PUBLIC lambent_n64 lambent_process)
lambent_embed_n64(lambent_verify_n64 mame_boot_rom boot_rom.S)
