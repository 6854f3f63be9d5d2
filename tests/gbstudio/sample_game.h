#pragma once

#include <stdexcept>

#include "driver/load_project.h"
#include "driver/plugin_target.h"
#include "encode/png.h"
#include "gbc/build.h"
#include "gbc_support/built.h"
#include "process/disk_files.h"
#include "support/workspace.h"

namespace lambent::test {

// The example's midnight and torch, so that the engine's prediction is for them.
inline const Settings crypt_light{{"radius", "40"}, {"ambient", "383c64"}};

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

// A copy of the example game, in the folder "game".
class SampleGame : public Workspace {
public:
    SampleGame() {
        std::filesystem::copy(LAMBENT_SOURCE_DIR "/examples/gbstudio", path("game"),
                              std::filesystem::copy_options::recursive);
        std::filesystem::remove_all(path("game/plugins"));
    }

    std::string background(const std::string& name) const { return path("game/assets/backgrounds/" + name + ".png"); }

    ProgramRun export_plugin(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"export", "--for", "gbstudio", "-o", path("game/plugins/lambent")});
        return run_lambent(arguments);
    }

    std::string hero() const { return path("game/assets/sprites/hero.png"); }
    std::string goblet() const { return path("game/models/goblet.obj"); }

    Compilation compile(const std::vector<std::filesystem::path>& inputs, const Settings& flags) const {
        DiskFiles files;
        Project project = load_project(files, inputs, flags);
        project.target = Target::gbdk;
        return compile_plugin(project, path("game"), files);
    }

    void edit(const std::string& name, const std::string& from, const std::string& to) const {
        const std::string text = read_text("game/" + name);
        if (text.find(from) == std::string::npos) throw std::logic_error(name + " does not have " + from);
        write("game/" + name, to_bytes(replaced(text, from, to)));
    }

    // At the start of the scene's On Init.
    void add_event(const std::string& scene, const std::string& command, const std::string& arguments,
                   const std::string& children = "") const {
        edit("project/scenes/" + scene + "/scene.gbsres", R"("script": [)",
             R"("script": [{"id": "added", "command": "EVENT_)" + command + R"(", "args": {)" + arguments +
                 R"(}, "children": {"true": [)" + children + "]}},");
    }

    // Its one tile is dark on the left and light on the right.
    void add_tileset() const {
        Picture tile(8, 8);
        for (int i = 0; i < 64; ++i) tile.cells[i] = i % 8 < 4 ? Rgb8{0, 0, 0} : Rgb8{255, 255, 255};
        write("game/assets/tilesets/door.png", encode_png(tile));
        write("game/assets/tilesets/door.png.gbsres",
              to_bytes(R"({"_resourceType": "tileset", "id": "door", "filename": "door.png"})"));
    }
};

// The console lights its colours in whole steps, so each channel may be a little off.
inline int pixels_unlike(const Screenshot& seen, const Screenshot& expected, const auto& counts) {
    constexpr int most_steps = 2;
    int unlike = 0;
    for (int y = 0; y < seen.height; ++y) {
        for (int x = 0; x < seen.width; ++x) {
            const auto is_off = [&](int shift) {
                return std::abs((seen(x, y) >> shift & 31) - (expected(x, y) >> shift & 31)) > most_steps;
            };
            unlike += counts(x, y) && (is_off(0) || is_off(5) || is_off(10));
        }
    }
    return unlike;
}

}  // namespace lambent::test
