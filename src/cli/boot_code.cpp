#include "cli/boot_code.h"

#include <cstdlib>

#include "n64/rom.h"
#include "process/process.h"

namespace lambent {

void offer_installed_boot_code(Project& project) {
    const char* installation = std::getenv("N64_INST");
    if (!installation || !*installation) return;
    const std::filesystem::path tool = std::filesystem::path(installation) / "bin/n64tool";
    if (!exists(tool)) return;
    project.n64.finish_rom = [tool](Bytes program, const std::string& title, Report& report) {
        report.say("runs on", "consoles and emulators, with libdragon's boot code from " + tool.string());
        const ScratchFolder folder;
        folder.write("viewer.elf", n64::program_as_elf(std::move(program)));
        folder.run(tool, {"--title", n64::header_title(title), "--output", "rom.z64", "--align", "256", "viewer.elf"});
        return folder.read("rom.z64");
    };
}

}  // namespace lambent
