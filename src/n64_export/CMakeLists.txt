set(runtime ${PROJECT_SOURCE_DIR}/runtime/n64)
find_package(nlohmann_json REQUIRED)
lambent_library(n64_export PUBLIC lambent_n64 PRIVATE lambent_encode nlohmann_json::nlohmann_json)
# The glTF's vertex colours come from the console's own code.
target_sources(lambent_n64_export PRIVATE ${runtime}/relight/vertex_colors.cpp)

# The files that every export holds as they are.
file(GLOB library CONFIGURE_DEPENDS RELATIVE ${runtime} ${runtime}/shading/* ${runtime}/relight/* ${runtime}/game/*
     ${runtime}/libdragon/* ${runtime}/formats/*)
list(TRANSFORM library PREPEND ${runtime}/ OUTPUT_VARIABLE paths)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/library_files.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${library}" -DFOLDER=${runtime} -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_library.cmake
  DEPENDS ${paths} embed_library.cmake
  VERBATIM)
target_sources(lambent_n64_export PRIVATE ${embedded})
