lambent_library(driver PUBLIC lambent_project lambent_import lambent_bake lambent_gbc lambent_n64 lambent_n64_export
                PRIVATE lambent_encode)
