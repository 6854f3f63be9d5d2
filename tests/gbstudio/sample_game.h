#pragma once

#include "driver/load_project.h"
#include "driver/plugin_target.h"
#include "gbc/build.h"
#include "gbc_support/built.h"
#include "process/disk_files.h"
#include "support/workspace.h"

namespace lambent::test {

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

    Compilation compile_crypt(const Settings& flags) const {
        DiskFiles files;
        Project project = load_project(files, {background("crypt")}, flags);
        project.target = Target::gbdk;
        return compile_plugin(project, path("game"), files);
    }

    void edit(const std::string& name, const std::string& from, const std::string& to) const {
        std::string text = read_text("game/" + name);
        write("game/" + name, to_bytes(text.replace(text.find(from), from.size(), to)));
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
