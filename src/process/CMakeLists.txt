lambent_library(process PUBLIC lambent_base PRIVATE ${CMAKE_DL_LIBS})
# It includes windows.h, whose macros would reach the other files.
set_source_files_properties(system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
