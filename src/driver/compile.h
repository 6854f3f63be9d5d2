// The compiler's one entry point. The command line, the web page and the tests are its clients.
#pragma once

#include <memory>
#include <vector>

#include "base/claim.h"
#include "base/files.h"
#include "base/progress.h"
#include "base/report.h"
#include "base/scene_map.h"
#include "project/project.h"

namespace lambent {
class InputCache;
namespace gbc {
struct Rom;
}
namespace n64 {
struct Compiled;
}

// The names of the artifacts of a ROM or a sheet, which the client puts where it likes.
inline const std::filesystem::path main_artifact = "main", symbols_artifact = "symbols";

struct Compilation {
    Artifacts artifacts;  // an export's are named from its folder
    Report report;
    std::vector<Claim> claims;  // what other exports in the same game must leave to this one
    int library_ram = 0;        // work RAM that they all share, besides

    // Of a whole game.
    std::vector<std::string> assets;
    std::vector<SceneMap> scenes;
    // Of one of its assets: what another needs to share its palettes, and its symbols in the RAM that they share.
    std::vector<Rgb8> sprite_colors;
    std::vector<std::pair<int, std::string>> ram_names;

    // For comparing the console's pictures with exact ones. The other console's is null.
    std::shared_ptr<const gbc::Rom> gbc;
    std::shared_ptr<const n64::Compiled> n64;
};

// Throws a UsageError if a flag can have no effect, and an Error for anything else that the user can mend.
// With a cache, a change of light or engine does not load or render the input again.
Compilation compile(const Project& project, Files& files, const Progress& progress = ignore_progress,
                    InputCache* cache = nullptr);

}  // namespace lambent
