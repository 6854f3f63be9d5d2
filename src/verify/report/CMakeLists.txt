# It needs no emulator and starts no process, so the web page can link it.
lambent_library(report PUBLIC lambent_driver PRIVATE lambent_encode)
lambent_embed_text(lambent_report report.html report.css report.js)
