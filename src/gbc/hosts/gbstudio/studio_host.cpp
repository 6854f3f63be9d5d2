#include "gbc/hosts/gbstudio/studio_host.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "gbc/hosts/whole_map.h"
#include "sm83/banks.h"

namespace lambent::gbc::studio {

StudioHost::BankedCalls::BankedCalls(Program& program)
    : current(program.label("_current_bank")), call(program.label("__sdcc_bcall_ehl")) {}

void StudioHost::BankedCalls::jump_far(Code& code, Label target) const {
    code.ld(A, sm83::bank(target));
    code.ld(HL, target);
    code.or_(A);
    code.skip(if_not_zero, Runs::rarely, [&] { code.jp(HL); });
    code.ld(E, A);
    code.jp(call);
}

void StudioHost::PaletteTable::write_from_table(Code& code, PaletteSet /*set*/, int palettes) const {
    code.ld(DE, table);
    code.ld(BC, palettes * palette_size);
    write_copy(code);
}

StudioHost::StudioHost(Program& target, const Placement& placed, const TilePools::Needs& needs)
    : Host(target, placed, {.high_ram = CartridgeRam::high_ram}),
      banks_(target),
      palettes_(target),
      pools_(target, needs) {
    // This is lambent_controls_t. Its alignment puts it first.
    Code fields(target, Region::wram, 0x2000);
    const auto field = [&](int size) {
        const Label label = fields.here();
        fields.space(size);
        return label;
    };
    wants_colors_ = field(1);
    sun = field(3);
    animations_changed = field(1);
    controls = {.light = field(3), .ambient = field(3), .brightness = field(1), .given = field(1), .changes = field(1)};
    key = pools_.key;
}

void StudioHost::refuse() { throw std::logic_error("GB Studio hosts only an engine that keeps the whole map"); }

void StudioHost::publish_routines(const EngineCode& engine, const std::string& name) {
    Code code(*program, Region::romx);
    offer({.name = "start", .target = code.here()});
    pools_.write_start(code);
    code.jp(engine.start.label);
    offer({.name = "color", .target = code.here()});
    code.call(engine.draw);
    code.jp(engine.present.label);

    constexpr std::string_view own = "lambent";
    for (std::uint32_t id = 1; id < program->labels().size(); ++id) {
        std::string& label = (*program)[{id}].name;
        if (label.starts_with(own)) label.replace(0, own.size(), name + "_own");
    }
    for (const std::string_view routine : routines) {
        const Label target = std::ranges::find(offers_, routine, &Offer::name)->target;
        (*program)[target] = {.name = fmt::format("{}_{}", name, routine), .is_public = true};
    }
}

StudioHost::Source StudioHost::print(const EngineCode& engine, const std::string& name) {
    publish_routines(engine, name);
    std::map<Region, std::vector<const sm83::Section*>> parts;
    for (const sm83::Section& section : program->sections())
        parts[section.region == Region::rom0 ? Region::romx : section.region].push_back(&section);
    const CartridgeRam ram(*program, parts[Region::wram], parts[Region::hram]);
    int animations = 0;
    for (std::uint32_t id = 1; id < program->labels().size(); ++id) {
        if ((*program)[{id}].name == name + "_own_animations") animations = ram.address_of({id});
    }
    return {ram.print(pack_into_banks(*program, parts[Region::romx]), name), ram.address_of(engine.whole_map->settings),
            animations};
}

}  // namespace lambent::gbc::studio
