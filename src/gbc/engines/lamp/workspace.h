// What the lamp engine's routines share: their host, their RAM, and their ways between banks.
//
// The engine keeps a window on the room, a little larger than the screen. Each cell of the window has a slot: a tile of
// VRAM, and four bytes that say what it shows. So any number of lamps and any tileset fit, and a cell is redrawn in
// one HBlank. Slots run through the window row by row and wrap round, so that scrolling moves none of them.
#pragma once

#include "gbc/engines/lamp/lamp_map.h"
#include "gbc/hosts/host.h"

namespace lambent::gbc::lamp {

// Scrolling by up to this many pixels a frame shows no cell before it is ready.
constexpr int window_margin = 4;
constexpr int window_columns = screen_columns + 2, window_rows = screen_rows + 2;
constexpr int slots = window_columns * window_rows;
// Slots are numbered as the tiles of both VRAM banks are, and take the last of them.
constexpr int first_slot = 512 - slots;

// The pages of RAM for the slots of one VRAM bank.
namespace plane {
// A plain tile's bank is known, so that plane holds the page of the sheet that it shows, or 0.
constexpr int angle = 0, level = 1, bank = 2, record = 3, count = 4;
// In the spare bits of a slot's angle. In a wanted angle, with a level of 255, `stale` ends the run.
constexpr int is_not_plain = 1, has_no_rings = 2, stale = 4;
}  // namespace plane

// An unlit cell with this angle shows its tile's day variant.
constexpr int day_angle = 0x20;
// A room's cells and fixed light are kept in bands of rows, so that each fits in a bank.
constexpr int band_rows = 16, bands = 16, far_pointer_size = 3;

namespace setting = map_setting;

// A moving lamp, as the screen shows it.
struct LampMemory {
    Label taken;      // its x, y and radius
    Label box;        // of the cells that it may light: the first row, rows, the first column, columns
    Label in_run;     // its first row, its rows or 0 if it misses the run's columns, and where it starts in `wanted`
    Label anchor;     // the first column whose middle is not left of it
    Label tables;     // of polar coordinates, for the cells from there on and for those before
    Label cell;       // the column and row for which it has shadows
    Label shadowing;  // one of the three below
    Label shadows;
    Value wait;           // calls of `update` before it may be taken again; the next lamp's follows
    Label levels_radius;  // for which `levels` was loaded
    Value levels;         // at the start of a page

    static constexpr int stale = 0, open = 1, shadowed = 2;
};

struct Workspace {
    Workspace(const Host& for_host, const LampMap& of_map);

    const Host& host;
    const LampMap& map;
    Program& program;
    const WholeMap access;

    Label settings;
    std::vector<LampMemory> lamps;

    Label planes;
    Value wanted;  // a level and an angle for each column of the window, with room for lamps to write beyond it
    Label cells;   // that were read last
    Label window_left, window_top, origin;  // the first two are in a row; the last is the slot of that corner

    // The room: its last column and row, whether it has walls, then its bands of cells and of fixed light.
    Label room, cell_bands, light_bands;
    static constexpr int room_size = 3 + 2 * bands * far_pointer_size;
    Label room_width;
    static constexpr int most_changes = 32;
    Label change_count, changes;  // each is a row, a column and a cell

    Label animations;      // each is its cell now, frames left, and the place of its next
    Label animated_spans;  // for each of 32 rows, the first and last column that is animated
    Label clock;           // LY at its last tick, and the lines that are left of an update
    Label casting;         // 0, or one more than the lamp whose shadows are half cast
    Label day_phase;       // from 0 to 3: night; lamps off; day colours; day tiles

    // The run of cells that is being worked on.
    Variable row, first, count;  // `first` is a column of the room
    Variable window_row, window_first;
    // For drawing: what makes a slot's number its place in the hardware's map.
    Variable map_column_offset, map_row_low, map_high;
    Variable slot;                      // its first: a word, for HL
    Variable wanted_first, wanted_end;  // low bytes
    Variable has_other_lamps;           // whether any but the first reaches its columns
    Variable sheet_bank;
    Variable scratch;
    std::vector<Variable> quick_bytes;  // those of the above that may be in high RAM
    Label composed, saved_sp;

    // The same in every bank that has code or data of ours, so that it can change the bank under itself.
    Label kernel;
    Routine copy_far;    // B pairs of bytes from HL in bank A to DE
    Routine call_far;    // HL in bank A, or in this one if that is 0
    Routine draw_cells;  // from the slot at HL, as `wanted` says from DE on
    int kernel_size = 0;

    Label reserve(const std::string& name, int size = 1) const {
        return program.reserve("lambent_" + name, Region::wram, size);
    }
    // A section for a bank that the kernel must be in.
    Code banked_code(int alignment = 1) const;
    // Maps bank A. The record comes first, so that an interrupt in between restores the right one.
    void write_map_bank(Code& code) const;
    void write_call_far(Code& code, Label target) const;
    // A section's own bank is given as 0. This makes that right in A.
    void write_own_bank_if_zero(Code& code) const;
    // Points HL at the run's first slot, through A.
    void write_load_slot(Code& code) const;
    // Takes the lines that have passed from those that are left, through B and HL. Sets Z, with 0 in A, if none are.
    void write_tick(Code& code) const;
};

// Waits until VRAM can be written for 160 cycles, and leaves 0 in A. Interrupts must be off.
void write_wait_for_vram(Code& code);

// Adds A to a pair of registers.
void add_to_pair(Code& code, auto high_register, auto low_register) {
    code.add(low_register);
    code.ld(low_register, A);
    code.adc(high_register);
    code.sub(low_register);
    code.ld(high_register, A);
}

// A routine in the section that is being written: what `body` writes, then `ret`.
Routine append_routine(Code& code, const std::string& name, const auto& body) {
    const Label start = code.here(name.empty() ? name : "lambent_" + name);
    body();
    code.ret();
    return {start};
}

}  // namespace lambent::gbc::lamp
