lambent_tests(gbstudio lambent_gbc_support)
add_dependencies(gbstudio_tests lambent)

find_program(NODE node REQUIRED)
add_test(NAME GbStudioEvents COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/events_test.mjs $<TARGET_FILE:lambent>)
