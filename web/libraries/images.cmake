library(spng libspng -O2 spng/spng.c DEFINE SPNG_DISABLE_OPT)
library(gif giflib -O1 dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
library(lcms lcms2 -Os src/*.c EXCEPT cmscgats cmsps2 cmscam02 cmssm INCLUDE include DEFINE CMS_NO_PTHREADS)

write(${generated}/stb/stb_image.c "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
library(stb libstb -O1 none DEFINE STBI_NO_JPEG STBI_NO_GIF)
target_sources(stb PRIVATE ${generated}/stb/stb_image.c)

write(${generated}/exif/config.h "#define GETTEXT_PACKAGE \"libexif\"\n")
library(exif libexif -Os libexif/*.c libexif/*/*.c DEFINE NO_VERBOSE_TAG_STRINGS NO_VERBOSE_TAG_DATA)

library(webp libwebp -O1 src/dec/*.c src/demux/*.c src/utils/*.c src/dsp/*.c
        EXCEPT "_(mips.*|msa|neon|sse.*)\\.c" enc cost ssim bit_writer quant_levels_utils)

set(JPEG_LIB_VERSION 62)
set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
set(VERSION 2.1.5)
set(BITS_IN_JSAMPLE 8)
set(D_ARITH_CODING_SUPPORTED 1)
set(MEM_SRCDST_SUPPORTED 1)
set(INLINE inline)
set(SIZE_T 4)
foreach(header jconfig.h jconfigint.h jversion.h)
  configure_file(${SOURCES}/libjpeg-turbo/${header}.in ${generated}/jpeg/${header})
endforeach()
# The encoder is left out: the linker drops TurboJPEG's functions that call it.
library(jpeg libjpeg-turbo -O2 jd*.c jidct*.c jaricom.c jcapimin.c jcomapi.c jerror.c jmem*.c jquant*.c jsimd_none.c jutils.c
        turbojpeg.c EXCEPT "jd(col565|colext|mrg565|mrgext)")

block()
  foreach(bits 8 16 32 64)
    set(TIFF_INT${bits}_T int${bits}_t)
    set(TIFF_UINT${bits}_T uint${bits}_t)
  endforeach()
  foreach(feature CCITT_SUPPORT LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT SUBIFD_SUPPORT DEFAULT_EXTRASAMPLE_AS_ALPHA
                  HAVE_IEEEFP HAVE_ASSERT_H HAVE_FCNTL_H HAVE_STRINGS_H HAVE_SYS_TYPES_H HAVE_UNISTD_H)
    set(${feature} 1)
  endforeach()
  set(TIFF_SSIZE_T int32_t)
  set(SIZEOF_SIZE_T 4)
  set(HOST_FILLORDER FILLORDER_LSB2MSB)
  set(HOST_BIG_ENDIAN 0)
  set(STRIP_SIZE_DEFAULT 8192)
  set(TIFF_MAX_DIR_COUNT 1048576)
  set(folder ${SOURCES}/tiff/libtiff)
  configure_file(${folder}/tiffconf.h.cmake.in ${prefix}/include/tiffconf.h)
  configure_file(${folder}/tif_config.h.cmake.in ${generated}/tiff/tif_config.h)
  file(COPY ${folder}/tiff.h ${folder}/tiffio.h ${folder}/tiffvers.h DESTINATION ${prefix}/include)
  file(REMOVE ${folder}/tiffconf.h ${folder}/tif_config.h)
endblock()
library(tiff tiff/libtiff -Os tif_*.c EXCEPT "tif_(win32|jbig|jpeg.*|ojpeg|lerc|luv|lzma|next|pixarlog|thunder|webp|zstd|print)\\.c")

foreach(header IexConfigInternal.h OpenEXRConfigInternal.h)
  configure_file(${SOURCES}/openexr/cmake/${header}.in ${generated}/openexr/${header})
endforeach()
library(imath imath/src/Imath -O1 half.cpp ImathColorAlgo.cpp ImathFun.cpp ImathMatrixAlgo.cpp)
library(openexr openexr/src/lib -Os Iex/*.cpp IlmThread/*.cpp OpenEXR/Imf*.cpp INCLUDE Iex IlmThread OpenEXR
        EXCEPT "Semaphore(OSX|Win32|PosixCompat)" Fpu FloatExc "Imf(Aces|CRgba|Lut|Envmap\\.|TiledRgba|MultiView|FramesPer)"
               "Imf(Deep.*|Tiled|)OutputPart\\.")
target_precompile_headers(openexr PRIVATE <algorithm> <fstream> <iostream> <map> <mutex> <set> <sstream> <vector> <Iex.h>
                          <ImathBox.h> <ImathMatrix.h> <half.h>)
# Its files' own names clash, so only the many small ones make one unit.
file(GLOB attributes ${SOURCES}/openexr/src/lib/OpenEXR/Imf*Attribute.cpp)
set_source_files_properties(${attributes} PROPERTIES UNITY_GROUP attributes)
set_target_properties(openexr PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
