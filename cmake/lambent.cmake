set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Fused multiply-adds would make a ROM's bytes depend on the processor that built it.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
if(LINUX)
  add_link_options(-Wl,--as-needed)
endif()

# Clang and the GCC that built Debian's libfmt spell the name of its format_to differently.
if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_definitions(FMT_HEADER_ONLY)
endif()

if(LAMBENT_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-Og -g1 -D_GLIBCXX_ASSERTIONS")
  # UBSan's checks of each pointer take a third of the compile time, and find little that ASan does not.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-sanitize=alignment,nonnull-attribute,null,object-size,pointer-overflow,vptr)
  add_link_options(-fsanitize=address,undefined)
endif()

if(LAMBENT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Adds each folder under `parent` that has a CMakeLists.txt.
function(lambent_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Builds the current folder as the library `lambent_<name>`. The other arguments go to target_link_libraries.
function(lambent_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(lambent_${name} STATIC ${sources})
  target_include_directories(lambent_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(lambent_${name} ${ARGN})
  # The tests spend their time in these, so they earn a slower compile.
  if(LAMBENT_SANITIZE AND name MATCHES "^(bake|base|cluster|gbc|light|n64)$")
    target_compile_options(lambent_${name} PRIVATE -O1)
  endif()
endfunction()

# Builds the current folder as the test program `<name>_tests`, linked with the other arguments.
function(lambent_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE lambent_test_support GTest::gtest_main ${ARGN})
  # Test bodies are slow to optimise and quick to run.
  target_compile_options(${name}_tests PRIVATE -O0)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

# Gives `target` a header "embedded/<name>.h" for each text file, where <name> is the file's name with _ for its dot.
# The header defines the std::string_view `lambent::embedded::<name>`.
function(lambent_embed_text target)
  foreach(file IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER ${file} name)
    file(READ ${file} text)
    file(CONFIGURE OUTPUT embedded/${name}.h @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace lambent::embedded {
inline constexpr std::string_view @name@ = R"embedded(@text@)embedded";
}
]])
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Adds a target that unpacks npm packages, each given as `name@version=sha256`, into folders under <build>/npm/<target>.
# It needs npm and the network, so it is not part of the default build.
function(lambent_npm_packages target)
  set(folder ${PROJECT_BINARY_DIR}/npm/${target})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fetch_npm.cmake)
  add_custom_command(OUTPUT ${folder}/fetched COMMAND ${CMAKE_COMMAND} "-DPACKAGES=${ARGN}" -DFOLDER=${folder} -P ${script}
                     DEPENDS ${script} VERBATIM)
  add_custom_target(${target} DEPENDS ${folder}/fetched)
endfunction()
