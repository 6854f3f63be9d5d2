# Embree with SSE2, which Emscripten maps to WebAssembly's SIMD, on one thread.

# Two printers name members that do not exist, which Clang 21 notices.
patch(embree/kernels/subdiv/bezier_curve.h "<< a.u.lower << \", \" << a.u.upper" "")
patch(embree/kernels/geometry/pointi.h "<< line.v0 " "")
patch(embree/common/sys/sysinfo.cpp "static int nThreads = -1" "static int nThreads = 1")

# A robust scene of still triangles holds them as Triangle4v. The other layouts would triple the time to compile.
set(other_layout "Triangle4(i|vMB|[A-Z])")
patch(embree/kernels/bvh/bvh4_factory.cpp "\n[^\n]*SELECT_SYMBOL[^\n]*(${other_layout}|Collider)[^\n]*" "")
foreach(file intersector1_bvh4 intersector_hybrid4_bvh4 intersector_stream_bvh4)
  patch(embree/kernels/bvh/bvh_${file}.cpp "\n[^\n]*DEFINE_INTERSECTOR[^\n]*${other_layout}[^\n]*" "")
endforeach()
foreach(file builder_morton builder_sah builder_sah_spatial builder_twolevel refit)
  patch(embree/kernels/bvh/bvh_${file}.cpp "\n *Builder\\* BVH4[A-Za-z]*${other_layout}[^\n{]*{[^}]*}" "")
endforeach()

set(EMBREE_FILTER_FUNCTION ON)
set(EMBREE_GEOMETRY_TRIANGLE ON)
set(EMBREE_RAY_PACKETS ON)
set(EMBREE_CURVE_SELF_INTERSECTION_AVOIDANCE_FACTOR 2.0)
configure_file(${SOURCES}/embree/kernels/config.h.in ${SOURCES}/embree/kernels/config.h)
configure_file(${SOURCES}/embree/kernels/hash.h.in ${SOURCES}/embree/kernels/hash.h)
configure_file(/usr/include/embree3/rtcore_config.h ${SOURCES}/embree/include/embree3/rtcore_config.h COPYONLY)

library(embree3 embree -O2 common/lexers/*.cpp common/math/*.cpp common/simd/*.cpp common/sys/*.cpp
        common/tasking/taskschedulerinternal.cpp kernels/builders/primrefgen.cpp kernels/bvh/*.cpp kernels/common/*.cpp
        kernels/geometry/primitive4.cpp
        EXCEPT "bvh8|hybrid(8|16|\\.)|intersector1\\.|_stream\\.|_mb|hair|subdiv|collider|rtcore_builder|motion_derivative"
               "scene_(curves|grid|instance|line|points|quad|user)"
        DEFINE TASKING_INTERNAL EMBREE_TARGET_SSE2 EMBREE_LOWEST_ISA)
target_compile_options(embree3 PRIVATE -msse2 -fno-strict-aliasing)
target_precompile_headers(embree3 PRIVATE ${SOURCES}/embree/kernels/common/default.h)
