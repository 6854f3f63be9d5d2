# The browser runs none of the code that sanitizers watch.
if(LAMBENT_SANITIZE)
  return()
endif()

lambent_npm_packages(playwright playwright-core@1.48.2=7b5bde19f79e5bd050804fa6c0b6bc18b6920c6c63188e06c42325c5c9c11096)
add_custom_target(play_tests ALL)
add_dependencies(play_tests playwright emulatorjs)

find_program(NODE node REQUIRED)
find_program(CHROMIUM NAMES chromium chromium-browser google-chrome REQUIRED)
add_test(NAME PagesInABrowser COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/pages_test.mjs)
set_tests_properties(PagesInABrowser PROPERTIES TIMEOUT 300 PROCESSORS 2 ENVIRONMENT
  "LAMBENT=$<TARGET_FILE:lambent>;EXAMPLES=${PROJECT_BINARY_DIR}/examples;CHROMIUM=${CHROMIUM};PLAYWRIGHT=${PROJECT_BINARY_DIR}/npm/playwright/playwright-core/package")
