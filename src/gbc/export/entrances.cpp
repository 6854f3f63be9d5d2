#include "gbc/export/entrances.h"

#include <fmt/format.h>

namespace lambent::gbc {
namespace {

void add_entrance(Code& code, Footprint& footprint, const std::string& symbol, const Offer& offer) {
    const Label label = code.here("lambent_" + offer.name);
    code.program()[label].is_public = true;
    code.program()[label].description = offer.summary + '\n' + offer.registers;
    footprint.services.push_back({label,
                                  fmt::format("{}{}{}_{}({})", offer.result, offer.result.ends_with('*') ? "" : " ",
                                              symbol, offer.name, offer.parameters),
                                  offer.summary});
}

}  // namespace

const sm83::Section& write_entrances(const GameHost& host, const std::string& symbol, Label init,
                                     const std::string& init_summary) {
    Footprint& footprint = *host.footprint;
    std::vector<Offer> routines{{"init", "uint8_t", "void", init_summary, "Out: a\nDestroys: f, bc, de, hl", init}};
    if (footprint.handler.entry) {
        routines.push_back(
            {"hblank", "void", "void",
             fmt::format("Call this from the LYC interrupt, with interrupts off. It returns {} lines later.",
                         footprint.handler.lines),
             "Destroys: af, bc, de, hl", footprint.handler.entry});
    }
    Code code(*host.program, Region::rom0);
    for (const Offer& routine : routines) {
        const Label pointer = host.program->label();
        add_entrance(code, footprint, symbol, routine);
        code.ld(HL, pointer);
        code.jp(host.library->call_through.label);
        code.place(pointer);
        write_far_pointer(code, routine.target);
    }
    return host.program->sections().back();
}

const sm83::Section& write_offer_entrances(const GameHost& host, const std::string& symbol) {
    const Library& library = *host.library;
    Code code(*host.program, Region::rom0);
    for (const Offer& offer : host.footprint->offers) {
        add_entrance(code, *host.footprint, symbol, offer);
        code.ld(H, A);
        code.ldh(A, at_high(library.current_bank));
        code.push(AF);
        code.ld(A, sm83::bank(offer.target));
        library.write_map_bank(code);
        code.ld(A, H);
        code.call(Routine{offer.target});
        code.jp(library.leave);
    }
    return host.program->sections().back();
}

}  // namespace lambent::gbc
