cmake_minimum_required(VERSION 3.25)
project(Lambent VERSION 0.1.0 LANGUAGES CXX)

option(LAMBENT_TESTS "Build the tests" OFF)
option(LAMBENT_SANITIZE "Build the host code with ASan and UBSan" OFF)
option(LAMBENT_FUZZ "Build the host code for libFuzzer, with Clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/lambent.cmake)

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)

lambent_add_folders(src)
lambent_add_folders(examples)
include(cmake/install.cmake)

if(LAMBENT_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  include(GoogleTest)
  lambent_add_folders(tests)
  lambent_add_folders(bench)
endif()
