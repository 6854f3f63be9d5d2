lambent_library(sm83 PUBLIC lambent_base)
