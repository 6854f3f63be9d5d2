# What `cmake --install` installs, and the two Debian packages that CPack makes of it.
include(GNUInstallDirs)
set(share ${PROJECT_BINARY_DIR}/share)
set(examples ${PROJECT_BINARY_DIR}/examples)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS lambent)
install(FILES ${share}/man/man1/lambent.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ${share}/bash-completion ${share}/zsh ${share}/fish TYPE DATA)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/lambent)
install(FILES LICENSE DESTINATION share/doc/lambent RENAME copyright)
install(DIRECTORY docs DESTINATION share/doc/lambent)
install(FILES ${examples}/teapot.glb ${examples}/castle.glb ${examples}/watchman.glb ${examples}/handheld.glb
              ${examples}/handheld.toml
        DESTINATION share/lambent/examples)
install(DIRECTORY examples/dungeon examples/game-boy-art examples/gbdk examples/gbstudio examples/n64_game examples/rgbds
                  examples/sdcc
        DESTINATION share/doc/lambent/examples
        USE_SOURCE_PERMISSIONS PATTERN .gitignore EXCLUDE PATTERN build EXCLUDE)

# It is there once the target `emulatorjs` has been built.
install(DIRECTORY ${share}/lambent/emulatorjs DESTINATION share/lambent OPTIONAL COMPONENT emulator)
install(FILES ${share}/lambent/emulatorjs/NOTICE.txt DESTINATION share/doc/lambent-emulatorjs RENAME copyright OPTIONAL
        COMPONENT emulator)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_PACKAGE_CONTACT "The Lambent project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "lighting compiler for retro consoles")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/compress_man_page.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME lambent)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "lambent-emulatorjs, libmgba0.10, mame")
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "Turns a 3D model or normal maps into graphics that a Game Boy Color or a
Nintendo 64 lights in real time: a ROM to play, or code for your own game.

Only previews and reports use the recommended emulators.")

set(CPACK_DEBIAN_EMULATOR_PACKAGE_NAME lambent-emulatorjs)
set(CPACK_DEBIAN_EMULATOR_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_EMULATOR_DESCRIPTION
    "EmulatorJS and its Gambatte core, under the GPL, which Lambent copies beside
a web page that plays a Game Boy ROM.")
include(CPack)
