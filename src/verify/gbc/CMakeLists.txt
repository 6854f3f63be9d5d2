lambent_library(verify_gbc PUBLIC lambent_gbc PRIVATE lambent_process)

# libmgba brings a great many libraries with it, so it is opened only when a preview needs it.
find_library(MGBA_LIBRARY mgba REQUIRED)
file(REAL_PATH ${MGBA_LIBRARY} mgba_name)
if(LINUX)
  # Any copy of this minor version will do, wherever the system keeps it.
  string(REGEX REPLACE ".*/(.*\\.so\\.[0-9]+\\.[0-9]+).*" "\\1" mgba_name ${mgba_name})
endif()
target_compile_definitions(lambent_verify_gbc PRIVATE LAMBENT_MGBA_NAME="${mgba_name}")
