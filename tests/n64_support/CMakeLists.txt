# What the Nintendo 64's tests and benchmarks share.
set(runtime ${PROJECT_SOURCE_DIR}/runtime/n64)
include(${runtime}/console.cmake)

# The host's build of the console's portable code. The cross compiler builds the C files as C; here they are C++.
set(shading ${runtime}/shading/lambent_shade.c ${runtime}/shading/lambent_lighting.c)
set_source_files_properties(${shading} PROPERTIES LANGUAGE CXX)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(lambent_n64_support STATIC ${sources} ${shading} ${runtime}/viewer/camera.cpp
            ${runtime}/viewer/command_list.cpp ${runtime}/viewer/controls.cpp ${runtime}/viewer/clipping.cpp)
target_include_directories(lambent_n64_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(lambent_n64_support PUBLIC lambent_verify_n64 lambent_import lambent_encode)
lambent_embed_n64(lambent_n64_support n64_kernel_trial PROGRAM console/kernel_trial.cpp)
