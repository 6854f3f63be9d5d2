lambent_library(gbc_support PUBLIC lambent_test_support PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(lambent_gbc_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)

find_path(LIBRETRO_HEADERS libretro.h PATH_SUFFIXES libretro-common REQUIRED)
find_library(GAMBATTE_CORE gambatte_libretro.so PATH_SUFFIXES libretro REQUIRED)
target_include_directories(lambent_gbc_support SYSTEM PRIVATE ${LIBRETRO_HEADERS})
target_compile_definitions(lambent_gbc_support PRIVATE GAMBATTE_CORE="${GAMBATTE_CORE}")
