#include "cli/boot_code.h"

#include <cstdlib>

#include "base/error.h"
#include "cli/write_files.h"
#include "n64/rom/rom.h"
#include "process/process.h"
#include "process/system.h"

namespace lambent {
namespace {

// Empty unless the variable names a folder.
std::filesystem::path path_under(const char* variable, const char* name) {
    const char* folder = std::getenv(variable);
    return folder && *folder ? std::filesystem::path(folder) / name : std::filesystem::path();
}

std::filesystem::path remembered_path() {
    const std::filesystem::path path = path_under("XDG_DATA_HOME", "lambent/ipl3.z64");
    return path.empty() ? path_under("HOME", ".local/share/lambent/ipl3.z64") : path;
}

}  // namespace

void remember_boot_code(const Project& project, Files& files, Report& report) {
    const std::filesystem::path &given = project.n64.ipl3, kept = remembered_path();
    if (project.target != Target::n64_rom || given.empty() || given == "none" || kept.empty() || given == kept) return;
    try {
        write_files({{kept, n64::read_ipl3(files, given)}}, {});
        report.say("boot code", "remembered in " + kept.string() + ", so later builds need no --ipl3");
    } catch (const Error& error) {
        // The ROM itself is sound, so a home folder that cannot be written must not fail the build.
        report.say("boot code", std::string("not remembered: ") + error.what());
    }
}

void offer_installed_boot_code(Project& project) {
    std::error_code unreadable;
    const std::filesystem::path tool = path_under("N64_INST", "bin/n64tool");
    if (is_webassembly || !exists(tool, unreadable)) {
        if (project.n64.ipl3.empty() && exists(remembered_path(), unreadable)) project.n64.ipl3 = remembered_path();
        return;
    }
    project.n64.finish_rom = [tool](Bytes program, const std::string& title, Report& report) {
        report.say("runs on", "consoles, ares and MAME, with libdragon's boot code from " + tool.string());
        const ScratchFolder folder;
        folder.write("viewer.elf", n64::program_as_elf(std::move(program)));
        folder.run(tool, {"--title", n64::header_title(title), "--output", "rom.z64", "--align", "256", "viewer.elf"});
        return folder.read("rom.z64");
    };
}

}  // namespace lambent
