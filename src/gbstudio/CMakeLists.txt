find_package(nlohmann_json REQUIRED)
lambent_library(gbstudio PUBLIC lambent_gbc lambent_import PRIVATE lambent_encode nlohmann_json::nlohmann_json)
lambent_embed_text(lambent_gbstudio plugin/lambent.h plugin/lambent_frame.c plugin/lambent_room.c plugin/lambent_actors.c
                   plugin/lambent_tiles.c plugin/lambent_object.c plugin/lambent_colors.c plugin/lambent_events.c
                   plugin/common.js plugin/scene.js plugin/sun.js plugin/time.js plugin/lamp.js plugin/actor.js
                   plugin/object.js)
