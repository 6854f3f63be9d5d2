lambent_library(process PUBLIC lambent_base)
