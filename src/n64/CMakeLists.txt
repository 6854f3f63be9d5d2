find_package(meshoptimizer REQUIRED)
set(runtime ${PROJECT_SOURCE_DIR}/runtime/n64)
include(${runtime}/console.cmake)

lambent_library(n64 PUBLIC lambent_bake lambent_cluster PRIVATE meshoptimizer::meshoptimizer)
target_include_directories(lambent_n64 PUBLIC ${runtime})

file(GLOB viewer CONFIGURE_DEPENDS ${runtime}/viewer/*.cpp ${runtime}/relight/*.cpp ${runtime}/relight/*.c)
lambent_embed_n64(lambent_n64 n64_viewer PROGRAM ${viewer})
lambent_embed_n64(lambent_n64 n64_stub ${runtime}/system/stub.S)
