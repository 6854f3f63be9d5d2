# Included when Emscripten builds the tree, for `make web`. LAMBENT_LIBRARIES is the result of web/libraries.
include(${PROJECT_SOURCE_DIR}/web/libraries/flags.cmake)
list(APPEND CMAKE_FIND_ROOT_PATH ${LAMBENT_LIBRARIES})
list(APPEND CMAKE_PREFIX_PATH ${LAMBENT_LIBRARIES})
set(ENV{PKG_CONFIG_LIBDIR} ${LAMBENT_LIBRARIES}/lib/pkgconfig)
include_directories(SYSTEM ${LAMBENT_LIBRARIES}/include)
foreach(folder Imath OpenEXR stb)
  include_directories(SYSTEM ${LAMBENT_LIBRARIES}/include/${folder})
endforeach()

# Warnings are the native build's business: this one has a newer compiler, and a 32-bit size_t.
add_compile_options(-w -Wno-c++11-narrowing)
set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
