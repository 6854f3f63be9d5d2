lambent_library(report PUBLIC lambent_base PRIVATE lambent_encode lambent_gbc lambent_n64)
lambent_embed_text(lambent_report report.html)
