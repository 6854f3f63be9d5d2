lambent_library(project PUBLIC lambent_base)
