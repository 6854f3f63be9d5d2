#include "gbc/engines/lamp/workspace.h"

#include "gbc/engines/lamp/kernel.h"

namespace lambent::gbc::lamp {

Workspace::Workspace(const Host& for_host, const LampMap& of_map)
    : host(for_host), map(of_map), program(*for_host.program), access(for_host.give_whole_map(first_slot)) {
    settings = reserve("map", setting::lamps + map.moving_lamps * setting::lamp_size);
    planes = program.reserve("lambent_planes", Region::wram, 2 * plane::count * 256, 256);
    constexpr int wanted_size = 128, wanted_margin = (wanted_size - 2 * window_columns) / 2;
    wanted = program.reserve("lambent_wanted", Region::wram, wanted_size, wanted_size) + wanted_margin;
    cells = reserve("cells", 2 * window_columns);

    const Label waits = reserve("lamp_waits", map.moving_lamps);
    const int shadow_side = 2 * map.shadow_cells() + 1;
    static_assert(most_moving_lamps <= plane::count && largest_radius <= first_slot);
    for (int i = 0; i < map.moving_lamps; ++i) {
        const auto own = [&](const std::string& name, int size) {
            return reserve("lamp" + std::to_string(i) + "_" + name, size);
        };
        // The slots leave the start of each of the first bank's planes free.
        lamps.push_back({own("taken", setting::lamp_size), own("box", 4), own("in_run", 3), own("anchor", 1),
                         own("tables", 4), own("cell", 2), own("shadowing", 1),
                         own("shadows", shadow_side * shadow_side), waits + i, own("levels_radius", 1),
                         planes + 256 * i});
    }
    composed = program.reserve("lambent_composed", Region::wram, block_size, block_size);
    saved_sp = reserve("draw_sp", 2);
    sheet_bank = {reserve("sheet_bank")};

    Code in_order(program, Region::wram);
    const auto next = [&](const std::string& name, int size) {
        const Label label = in_order.here("lambent_" + name);
        in_order.space(size);
        return label;
    };
    window_left = next("window_left", 1);
    window_top = next("window_top", 1);
    room = next("room", 3);
    cell_bands = next("cell_bands", bands * far_pointer_size);
    // It is copied in pairs of bytes.
    light_bands = next("light_bands", bands * far_pointer_size + room_size % 2);
    change_count = next("change_count", 1);
    changes = next("changes", 4 * most_changes);
    origin = reserve("origin", 2);
    room_width = reserve("room_width", 2);
    clock = reserve("clock", 2);
    casting = reserve("casting");
    day_phase = reserve("day_phase");
    if (!map.animations.empty()) {
        animations = reserve("animations", 5 * static_cast<int>(map.animations.size()));
        animated_spans = reserve("animated_spans", 2 * map_columns);
    }

    for (auto [variable, name] : {std::pair(&map_column_offset, "map_column_offset"),
                                  {&map_row_low, "map_row_low"},
                                  {&map_high, "map_high"},
                                  {&scratch, "scratch"},
                                  {&wanted_first, "wanted_first"},
                                  {&wanted_end, "wanted_end"},
                                  {&has_other_lamps, "has_other_lamps"},
                                  {&row, "row"},
                                  {&first, "first"},
                                  {&count, "count"}}) {
        *variable = host.reserve_quick(std::string("lambent_") + name, 1);
        quick_bytes.push_back(*variable);
    }
    slot = host.reserve_quick("lambent_slot", 2);
    quick_bytes.insert(quick_bytes.end(), {slot, slot + 1});
    window_row = {reserve("window_row")};
    window_first = {reserve("window_first")};
    write_kernel(*this);
}

Code Workspace::banked_code(int alignment) const {
    Code code(program, Region::romx, alignment);
    code.need(kernel);
    return code;
}

void Workspace::write_map_bank(Code& code) const {
    code.ldh(at_high(access.current_bank), A);
    code.ld(at(rom_bank_select), A);
}

void Workspace::write_call_far(Code& code, Label target) const {
    code.ld(A, sm83::bank(target));
    code.ld(HL, target);
    code.call(call_far);
}

void Workspace::write_own_bank_if_zero(Code& code) const {
    code.or_(A);
    code.skip(if_not_zero, Runs::rarely, [&] { code.ldh(A, at_high(access.current_bank)); });
}

void Workspace::write_load_slot(Code& code) const {
    slot.load(code);
    code.ld(L, A);
    (slot + 1).load(code);
    code.ld(H, A);
}

void Workspace::write_tick(Code& code) const {
    code.ld(HL, clock);
    code.ldh(A, at_high(reg::LY));
    code.ld(B, at_HL);
    code.ld(at_HL_up, A);
    code.sub(B);
    code.skip(if_no_carry, Runs::rarely, [&] { code.add(frame_cycles / line_cycles); });
    code.ld(B, A);
    code.ld(A, at_HL);
    code.sub(B);
    code.skip(if_no_carry, Runs::rarely, [&] { code.xor_(A); });
    code.ld(at_HL, A);
}

void write_wait_for_vram(Code& code) {
    constexpr int drawing_or_searching = 2;  // in STAT
    code.loop(1, if_not_zero, [&] {
        code.ldh(A, at_high(reg::STAT));
        code.and_(drawing_or_searching);
    });
}

}  // namespace lambent::gbc::lamp
