# ---- Draco's decoder ----
file(READ /usr/include/draco/draco_features.h features)
string(REPLACE "#define DRACO_TRANSCODER_SUPPORTED" "" features "${features}")
write(${prefix}/include/draco/draco_features.h "${features}")
file(COPY ${SOURCES}/draco/src/draco DESTINATION ${prefix}/include FILES_MATCHING PATTERN *.h)
library(draco draco/src/draco -Os attributes/*.cc compression/*.cc compression/*/*.cc core/*.cc mesh/*.cc metadata/*.cc
        point_cloud/*.cc UNITY EXCEPT _test test_ "[/_]encode\\." "[a-z]_encoder" kd_tree_encoder builder cleanup splitter
        stripifier are_equivalent)
target_sources(draco PRIVATE ${SOURCES}/draco/src/draco/core/encoder_buffer.cc)

# ---- Assimp, for the formats that Lambent does not read itself ----
set(formats 3DS Collada FBX OFF Ply STL)
file(READ ${SOURCES}/assimp/code/Common/ImporterRegistry.cpp importers)
file(READ ${SOURCES}/assimp/code/Common/PostStepRegistry.cpp steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" left_out "${importers}${steps}")
list(JOIN formats "|" kept)
string(TOUPPER "NO_(${kept}|Triangulate|GenUVCoords|ArmaturePopulate|ValidateDS)_" kept)
list(FILTER left_out EXCLUDE REGEX ${kept})
list(REMOVE_DUPLICATES left_out)
list(TRANSFORM formats REPLACE ".+" "AssetLib/\\0/*.cpp")

set(GIT_COMMIT_HASH 0)
foreach(part MAJOR=5 MINOR=2 PATCH=5)
  string(REGEX MATCH "(.+)=(.+)" whole ${part})
  set(ASSIMP_VERSION_${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
endforeach()
configure_file(${SOURCES}/assimp/revision.h.in ${generated}/assimp/revision.h)
library(minizip minizip -Os ioapi.c unzip.c DEFINE NOUNCRYPT USE_FILE32API)
library(assimp assimp/code -Os ${formats} Common/*.cpp CApi/CInterfaceIOWrapper.cpp Material/*.cpp
        PostProcessing/TriangulateProcess.cpp PostProcessing/ComputeUVMappingProcess.cpp PostProcessing/ProcessHelper.cpp
        PostProcessing/ArmaturePopulate.cpp PostProcessing/ValidateDataStructure.cpp
        EXCEPT Export "Common/(Assimp|Bitmap|StandardShapes|Subdivision|simd)\\." INCLUDE .. ../../minizip
        DEFINE ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB)
target_include_directories(assimp PRIVATE ${prefix}/include/utf8cpp)
target_precompile_headers(assimp PRIVATE <algorithm> <functional> <map> <memory> <set> <sstream> <unordered_map>
                          <assimp/DefaultLogger.hpp> <assimp/scene.h>)
file(GLOB fbx ${SOURCES}/assimp/code/AssetLib/FBX/*.cpp)
list(FILTER fbx EXCLUDE REGEX "Tokenizer|Parser|FBXImporter")
set_source_files_properties(${fbx} PROPERTIES UNITY_GROUP fbx)
set_target_properties(assimp PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
