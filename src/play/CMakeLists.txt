lambent_library(play PUBLIC lambent_base PRIVATE lambent_encode lambent_gbc)
lambent_embed_text(lambent_play play.html play.css play.js battery.js buttons.js)

# The emulator is under the GPL, so it stays apart from the program: a download, then files that a play page is given.
lambent_npm_packages(emulatorjs_packages
  @emulatorjs/emulatorjs@4.2.3=8033a18a3398cae5efd7a4c12a633b10672435977290959633d671365b589639
  @emulatorjs/core-gambatte@4.2.3=2edc2ed30fb18da28f67e95209a25f18307913a7eaba693d0d8481986c2fdd32)
set(packages ${PROJECT_BINARY_DIR}/npm/emulatorjs_packages)
set(folder ${PROJECT_BINARY_DIR}/share/lambent/emulatorjs)
add_custom_command(
  OUTPUT ${folder}/NOTICE.txt
  COMMAND ${CMAKE_COMMAND} -DPACKAGES=${packages} -DFOLDER=${folder} -P ${CMAKE_CURRENT_SOURCE_DIR}/gather_emulator.cmake
  DEPENDS emulatorjs_packages ${packages}/fetched gather_emulator.cmake NOTICE.txt
  VERBATIM)
add_custom_target(emulatorjs DEPENDS ${folder}/NOTICE.txt)
