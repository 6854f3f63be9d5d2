#pragma once

#include <functional>
#include <memory>

#include "gbc/build.h"
#include "gbc/hosts/gbstudio/studio_object.h"
#include "gbstudio/game.h"
#include "import/import_log.h"

namespace lambent::gbstudio {

// A model, compiled for one place in one scene: over its art, and in the palettes and tiles that the art leaves.
struct LitObject {
    // Exports a project for a game, and gives the result to `print`.
    using Exporter = std::function<std::shared_ptr<const gbc::Rom>(
        const Project&, const ImportLog&, const std::function<Artifacts(gbc::ExportProgram&)>& print)>;

    // `project` has the model as its one input. Throws an Error that names the fix if the scene has no room for it.
    LitObject(Project project, const Game& game, const Scene& where, Showing event, std::string name,
              const ImportLog& log, const Exporter& exporter);

    std::string symbol;
    Scene scene;
    Showing showing;
    std::optional<unsigned> art;  // see art_checksum
    int views = 0, zenith = 0;
    int first_palette = 0, palettes = 0;
    int first_tile = 0;  // in the second VRAM bank
    gbc::studio::ObjectSource source;
    std::shared_ptr<const gbc::Rom> pictures;  // it has no bytes
};

}  // namespace lambent::gbstudio
