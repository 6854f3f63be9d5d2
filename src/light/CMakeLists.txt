lambent_library(light PUBLIC lambent_base)
