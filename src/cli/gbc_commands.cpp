#include "cli/gbc_commands.h"

#include "base/error.h"
#include "cli/input_commands.h"
#include "gbc/build.h"
#include "gbc/cartridge.h"
#include "preview/gbc_film.h"

namespace lambent {

void build_gbc(const Project& project, const Request& request, Outcome& outcome) {
    const Subject subject = load_subject(project, request, outcome);
    gbc::Rom rom = gbc::build_rom(subject, project, outcome.report, request.progress);
    outcome.add(request.output, std::move(rom.bytes));
    if (const auto path = request.flag("symbols")) outcome.add(*path, to_bytes(rom.symbols));
}

Film film_gbc(const Bytes& rom, bool moving, const Request& request) {
    if (!gbc::has_valid_header(rom)) {
        throw Error(request.inputs[0].string() + ": is not a Game Boy or Nintendo 64 ROM",
                    "make one with lambent build");
    }
    return film_game_boy(rom, moving);
}

}  // namespace lambent
