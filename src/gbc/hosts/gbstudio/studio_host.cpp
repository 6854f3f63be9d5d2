#include "gbc/hosts/gbstudio/studio_host.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <stdexcept>

#include "gbc/hosts/whole_map.h"
#include "sm83/banks.h"
#include "sm83/printer.h"

namespace lambent::gbc::studio {
namespace {

// GB Studio's own high RAM ends well below these.
constexpr int spare_high_ram = 12, high_ram_end = 0xFFFF;

// By the labels' numbers.
std::map<std::uint32_t, int> addresses_in(const sm83::Section& section, int address) {
    std::map<std::uint32_t, int> addresses;
    for (const sm83::Item& item : section.items) {
        if (item.kind == sm83::Item::Kind::label) addresses[item.value.label.id] = address;
        address += item.size();
    }
    return addresses;
}

// GBDK's linker would put RAM among the game's variables, so it is told only numbers.
sm83::Section with_addresses(sm83::Section section, const std::map<std::uint32_t, int>& addresses) {
    for (sm83::Item& item : section.items) {
        const auto known = addresses.find(item.value.label.id);
        if (known == addresses.end()) continue;
        const int address = known->second + item.value.offset;
        const Value::Part part = item.value.part;
        item.value = part == Value::Part::low ? address & 255 : part == Value::Part::high ? address >> 8 : address;
    }
    return section;
}

}  // namespace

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

StudioHost::StudioHost(Program& target, const Placement& placed)
    : Host(target, placed, {.high_ram = spare_high_ram}), banks_(target), palettes_(target), pools_(target) {
    // This is lambent_controls_t. Its alignment puts it first.
    Code fields(target, Region::wram, ram_size);
    const auto field = [&](int size) {
        const Label label = fields.here();
        fields.space(size);
        return label;
    };
    wants_colors_ = field(1);
    sun = field(3);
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
    const sm83::Section& ram = join_sections(*program, Region::wram, parts[Region::wram]);
    const sm83::Section& high = join_sections(*program, Region::hram, parts[Region::hram]);
    if (ram.size > ram_size) throw std::logic_error("the engine's RAM does not fit a bank");
    auto addresses = addresses_in(ram, ram_start);
    addresses.merge(addresses_in(high, high_ram_end - high.size));

    std::deque<sm83::Section> banks;
    std::vector<sm83::Module> modules;
    for (const sm83::Section* bank : pack_into_banks(*program, parts[Region::romx])) {
        modules.push_back({fmt::format("{}_bank{}", name, modules.size() + 1),
                           "Written by lambent export.",
                           {&banks.emplace_back(with_addresses(*bank, addresses))}});
    }
    return {print_sdas(*program, modules, {}), addresses.at(engine.whole_map->settings.id)};
}

}  // namespace lambent::gbc::studio
