# Builds Lambent's libraries for WebAssembly, from the Debian source packages of sources.txt, unpacked in SOURCES.
# Their own build systems would take several times as long, since Lambent needs only a part of each: mostly its reader.
# The result, in <build>/prefix, answers the same find_package and pkg_check_modules calls as Debian's -dev packages.
cmake_minimum_required(VERSION 3.25)
project(LambentLibraries C CXX)
include(flags.cmake)
include(functions.cmake)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-w -DNDEBUG)

# Public headers are those of the -dev packages, which are already configured.
debian_headers(CLI Imath OpenEXR assimp b64 embree3 fmt gif_lib.h glm hwy lcms2.h libexif meshoptimizer.h mgba mgba-util
               nlohmann pugiconfig.hpp pugixml.hpp spng.h stb tiny_obj_loader.h toml++ turbojpeg.h utf8cpp webp zconf.h
               zlib.h zstd.h zstd_errors.h cgif.h)
foreach(header tbb/parallel_for.h tbb/task_arena.h)
  configure_file(serial/${header} ${prefix}/include/${header} COPYONLY)
endforeach()
include_directories(${prefix}/include ${prefix}/include/OpenEXR ${prefix}/include/Imath ${prefix}/include/stb)

offer_packages(CLI11::CLI11 fmt::fmt GIF::GIF glm::glm hwy::hwy meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
               OpenEXR::OpenEXR TBB::tbb ZLIB::ZLIB)
offer_modules(assimp lcms2 libexif libtiff-4 libturbojpeg libwebp libwebpdemux libzstd pugixml spng stb cgif
              tinyobjloader_double tomlplusplus)
# Only pictures from an emulator need cgif and mGBA, so their headers are enough.
write(${prefix}/lib/libmgba.a "!<arch>\n")

library(fmt fmtlib -O2 src/format.cc)
library(hwy highway -O1 hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
library(meshoptimizer meshoptimizer -O2 src/*.cpp EXCEPT analyzer stripifier overdraw)
library(pugixml pugixml -O1 src/pugixml.cpp DEFINE PUGIXML_NO_XPATH)
library(tinyobjloader tinyobjloader -O1 tiny_obj_loader.cc DEFINE TINYOBJLOADER_USE_DOUBLE)
library(b64 libb64 -O2 src/*.c)
library(z zlib -O2 adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)
library(zstd libzstd -O1 lib/common/*.c lib/decompress/*.c UNITY DEFINE ZSTD_DISABLE_ASM)

include(images.cmake)
include(models.cmake)
include(embree.cmake)

library(gambatte libretro-gambatte/libgambatte -O2 src/*.cpp src/*/*.cpp INCLUDE include src ../common
        DEFINE __LIBRETRO__ HAVE_STDINT_H)
target_precompile_headers(gambatte PRIVATE <algorithm> <cstring> <fstream> <memory> <string> <vector>)
target_compile_options(gambatte PRIVATE -Wno-c++11-narrowing)
set_target_properties(gambatte PROPERTIES CXX_STANDARD 11)
file(COPY ${SOURCES}/libretro-gambatte/libgambatte/include/ DESTINATION ${prefix}/include/gambatte)
