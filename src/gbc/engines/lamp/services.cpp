#include "gbc/engines/lamp/services.h"

#include <cmath>

#include "gbc/sprite_light.h"

namespace lambent::gbc::lamp {
namespace {

int level_of_share(float share) { return static_cast<int>(std::lround(SpriteLight::brightest * std::sqrt(share))); }

// The light byte's brightness for each half of each ring, from what a flat floor gets there.
Bytes brightness_by_level(const Pool& pool) {
    Bytes bytes(2 * (rings + 1));
    std::vector<int> counts(bytes.size());
    std::vector<float> sums(bytes.size());
    for (int distance = 0; distance <= pool.reach(); ++distance) {
        const int half = pool.levels()[distance] >> 4;
        sums[half] += pool.lamp().at({distance, 0}).color.r;
        ++counts[half];
    }
    for (std::size_t half = 2; half < bytes.size(); ++half) {
        const int own = counts[half]
                            ? SpriteLight{.level = level_of_share(sums[half] / static_cast<float>(counts[half]))}.byte()
                            : 0;
        bytes[half] = std::max<int>(own, bytes[half - 1]);
    }
    return bytes;
}

class ServiceWriter {
public:
    ServiceWriter(Code& code, const Workspace& work, const RoomReaders& readers, const RowRoutines& rows,
                  const UpdateCode& update)
        : code_(code),
          work_(work),
          readers_(readers),
          rows_(rows),
          update_(update),
          has_entered_(work.reserve("has_entered")) {
        if (work.access.paused) swap_scratch_ = append_routine(code_, "swap_scratch", [&] { write_swap_scratch(); });
        begin_room_ = append_routine(code_, "begin_room", [&] { write_begin_room(); });
        enter_ = append_routine(code_, "enter_room", [&] { write_enter(); });
        ensure_entered_ = append_routine(code_, "ensure_entered", [&] { write_ensure_entered(); });
    }

    void offer_all(const WindowCode& window) {
        const auto offer = [&](Offer offered, const auto& body) {
            offered.target = append_routine(code_, offered.name + "_far", body).label;
            work_.host.offer(offered);
        };
        const std::string all = "\nDestroys: f, bc, de, hl", all_and_a = "\nDestroys: af, bc, de, hl";
        offer({"enter", "void", "uint8_t room",
               "Draws one of the rooms, with the camera and the lamps as they are set now. It takes about six\n"
               "frames, with the LCD on or off, and turns interrupts on. It undoes any changes to cells.",
               "In: a = room" + all_and_a},
              [&] { keeping_hosts_state([&] { code_.call(enter_); }); });
        offer({"enter_cells", "void", "const uint16_t *cells, uint16_t size",
               "The same for a room of your own, which is in RAM or in bank 0, row by row.\n"
               "Give its size with LAMBENT_SIZE.",
               "In: de = cells, c = columns - 1, b = rows - 1" + all_and_a},
              [&] { keeping_hosts_state([&] { write_enter_cells(); }); });
        offer({"update", "uint8_t", "uint8_t lines",
               "Call this once a frame. It brings in what the camera reveals, and then moves the light, for about\n"
               "so many lines of the screen's time. Returns 0 if some is left for the next call.\n"
               "It turns interrupts on.",
               "In: a = lines\nOut: a" + all},
              [&] {
                  keeping_hosts_state([&] {
                      code_.call(ensure_entered_);
                      code_.call(update_.update);
                  });
              });
        offer({"scroll", "void", "void", "Sets SCX and SCY for the last update. Call it from your VBlank handler.",
               "Destroys: af, h"},
              [&] {
                  for (const int axis : {0, 1}) {
                      code_.ld(A, at(window.scroll + axis));
                      code_.ldh(at_high(axis == 0 ? reg::SCX : reg::SCY), A);
                  }
              });
        const Routine read_cell = append_routine(code_, "read_cell", [&] { write_read_cell(); });
        offer({"cell", "uint16_t", "uint16_t place",
               "Gives a cell of the room, or a wall for one beyond it. Give its place with LAMBENT_PLACE.",
               "In: e = column, d = row\nOut: bc\nDestroys: af, de, hl"},
              [&] { keeping_hosts_state([&] { code_.call(read_cell); }); });
        offer({"set_cell", "uint8_t", "uint16_t place, uint16_t cell",
               "Changes a cell, and the shadows of the moving lamps with it. A room in ROM remembers 32 changed\n"
               "cells, until it is entered again. Returns 0, and does nothing, beyond that or beyond the room.\n"
               "It turns interrupts on.",
               "In: e = column, d = row, bc = cell\nOut: a" + all},
              [&] {
                  const Label body = work_.program.label();
                  keeping_hosts_state([&] { code_.call({body}); });
                  code_.ret();
                  code_.place(body);
                  write_set_cell(read_cell);
              });
        offer({"light_at", "uint8_t", "uint16_t x, uint16_t y",
               "Gives the light at a pixel of the room, shadows included, as lit sprites take it.\n"
               "It is 0 off the screen.",
               "In: de = x, bc = y\nOut: a" + all},
              [&] { write_light_at(); });
    }

    Routine define_start() const {
        return define_routine(work_.program, "lambent_start_map", [&](Code& code) {
            const glm::ivec2 start = work_.map.rooms[0].start;
            constexpr int follows = 1, every_other_frame = 2;
            Bytes settings{0,
                           0,
                           0,
                           0,
                           follows,
                           every_other_frame,
                           std::uint8_t(start.x & 255),
                           std::uint8_t(start.x >> 8),
                           std::uint8_t(start.y & 255),
                           std::uint8_t(start.y >> 8),
                           std::uint8_t(work_.map.light.radius)};
            settings.resize(setting::lamps + work_.lamps.size() * setting::lamp_size);
            code.ld(HL, work_.program.add_data("lambent_first_settings", Region::rom0, settings));
            code.ld(DE, work_.settings);
            code.ld(BC, static_cast<int>(settings.size()));
            write_copy(code);
            store(code, has_entered_, 0);
            code.ld(at(work_.day_phase), A);
            // The kernel finds a run's end only if the slot after it is not stale, and that may never have been drawn.
            for (const int bank : {0, 1}) {
                code.ld(HL, work_.planes + 256 * (plane::count * bank + plane::angle));
                code.loop(1, if_not_zero, [&] {
                    code.ld(at_HL, A);
                    code.inc(L);
                });
            }
        });
    }

private:
    // An object that has paused in the middle of a picture still needs its high RAM. This changes only A.
    void write_swap_scratch() {
        const Label kept = work_.reserve("kept_scratch", static_cast<int>(work_.quick_bytes.size()));
        code_.ld(A, at(work_.access.paused));
        code_.or_(A);
        code_.ret(if_zero);
        code_.push(HL);
        code_.push(BC);
        code_.ld(HL, kept);
        for (const Variable& byte : work_.quick_bytes) {
            code_.ld(B, at_HL);
            byte.load(code_);
            code_.ld(at_HL_up, A);
            code_.ld(A, B);
            byte.store(code_);
        }
        code_.pop(BC);
        code_.pop(HL);
    }

    // It passes A, BC and DE, both ways.
    void keeping_hosts_state(const auto& body) {
        code_.ld(H, A);
        code_.ldh(A, at_high(reg::VBK));
        code_.push(AF);
        if (work_.access.paused) code_.call(swap_scratch_);
        code_.ld(A, H);
        body();
        code_.ld(H, A);
        if (work_.access.paused) code_.call(swap_scratch_);
        code_.pop(AF);
        code_.ldh(at_high(reg::VBK), A);
        code_.ld(A, H);
    }

    // With the room's record in place.
    void write_begin_room() {
        code_.ld(A, at(work_.room));
        code_.ld(L, A);
        code_.ld(H, 0);
        code_.inc(HL);
        store_pointer(code_, work_.room_width, H, L);
        store(code_, work_.change_count, 0);
        store(code_, has_entered_, 1);
        code_.call(update_.restart_animations);
        code_.call(update_.redraw);
    }

    void write_enter() {
        const std::vector<Label> rooms = write_room_records(work_);
        Code table(work_.program, Region::rom0);
        const Label records = table.here("lambent_rooms");
        for (const Label room : rooms) {
            table.byte(sm83::bank(room));
            table.word(room);
        }
        code_.loop(1, if_no_carry, [&] { code_.sub(static_cast<int>(rooms.size())); });
        code_.add(static_cast<int>(rooms.size()));
        code_.ld(C, A);
        code_.ld(B, 0);
        code_.ld(HL, records);
        for (int i = 0; i < far_pointer_size; ++i) code_.add(HL, BC);
        code_.ld(A, at_HL_up);
        work_.write_own_bank_if_zero(code_);
        code_.push(AF);
        follow_pointer(code_);
        code_.ld(DE, work_.room);
        code_.ld(B, (Workspace::room_size + 1) / 2);
        code_.pop(AF);
        code_.push(AF);
        code_.call(work_.copy_far);
        code_.pop(BC);
        code_.ld(HL, work_.cell_bands);
        code_.repeat(C, 2 * bands, [&] {
            code_.ld(A, at_HL);
            code_.or_(A);
            code_.skip(if_not_zero, Runs::rarely, [&] { code_.ld(at_HL, B); });
            for (int i = 0; i < far_pointer_size; ++i) code_.inc(HL);
        });
        code_.call(begin_room_);
    }

    void write_enter_cells() {
        code_.ld(HL, work_.room);
        for (const int byte : {0, 1, 2}) {
            byte == 0 ? code_.ld(A, C) : byte == 1 ? code_.ld(A, B) : code_.ld(A, 1);
            code_.ld(at_HL_up, A);
        }
        code_.push(HL);
        code_.ld(L, C);
        code_.ld(H, 0);
        code_.inc(HL);
        for (int size = 1; size < 2 * band_rows; size *= 2) code_.add(HL, HL);
        code_.ld(B, H);
        code_.ld(C, L);
        code_.pop(HL);
        code_.ld(A, bands);
        code_.loop(1, if_not_zero, [&] {
            code_.ld(at_HL, 0);
            code_.inc(HL);
            code_.ld(at_HL, E);
            code_.inc(HL);
            code_.ld(at_HL, D);
            code_.inc(HL);
            code_.push(HL);
            code_.ld(H, D);
            code_.ld(L, E);
            code_.add(HL, BC);
            code_.ld(D, H);
            code_.ld(E, L);
            code_.pop(HL);
            code_.dec(A);
        });
        code_.repeat(B, bands * far_pointer_size, [&] { code_.ld(at_HL_up, A); });
        code_.call(begin_room_);
    }

    // Enters the first room if the game has chosen none. Keeps A, BC and DE.
    void write_ensure_entered() {
        code_.ld(HL, has_entered_);
        code_.bit(0, at_HL);
        code_.ret(if_not_zero);
        code_.push(AF);
        code_.push(BC);
        code_.push(DE);
        code_.xor_(A);
        code_.call(enter_);
        code_.pop(DE);
        code_.pop(BC);
        code_.pop(AF);
    }

    // Makes the run the cell at column E and row D, and reads it into BC. Sets carry if it is beyond the room.
    void write_read_cell() {
        code_.call(ensure_entered_);
        code_.ld(BC, work_.map.blank() | cell::wall);
        code_.ld(HL, work_.room);
        code_.ld(A, at_HL_up);
        code_.cp(E);
        code_.ret(if_carry);
        code_.ld(A, at_HL);
        code_.cp(D);
        code_.ret(if_carry);
        code_.ld(A, E);
        work_.first.store(code_);
        code_.ld(A, D);
        work_.row.store(code_);
        code_.ld(A, 1);
        work_.count.store(code_);
        code_.call(readers_.read_cells);
        code_.ld(HL, work_.cells);
        code_.ld(A, at_HL_up);
        code_.ld(B, at_HL);
        code_.ld(C, A);
        code_.or_(A);
    }

    // Leaves HL on where the run's cell is kept: in the room if that is in RAM, or else in the list of changes.
    // Goes to `full` if the list has no room.
    void write_find_change(Label full) {
        Program& program = work_.program;
        const Label in_rom = program.label(), found = program.label(), absent = program.label();
        code_.ld(A, at(work_.cell_bands + 2));
        code_.add(A);
        code_.jr(if_no_carry, in_rom);
        code_.call(readers_.row_offset);
        code_.push(HL);
        code_.ld(HL, work_.cell_bands + 1);
        code_.call(readers_.band_of_row);
        follow_pointer(code_);
        code_.pop(BC);
        code_.add(HL, BC);
        code_.jr(found);

        code_.place(in_rom);
        work_.row.load(code_);
        code_.ld(D, A);
        work_.first.load(code_);
        code_.ld(E, A);
        code_.ld(HL, work_.change_count);
        code_.ld(A, at_HL_up);
        code_.ld(B, A);
        code_.inc(B);
        const Label search = code_.here();
        code_.dec(B);
        code_.jr(if_zero, absent);
        code_.ld(A, at_HL_up);
        code_.xor_(D);
        code_.ld(C, A);
        code_.ld(A, at_HL_up);
        code_.xor_(E);
        code_.or_(C);
        code_.jr(if_zero, found);
        code_.inc(HL);
        code_.inc(HL);
        code_.jr(search);
        code_.place(absent);
        code_.ld(A, at(work_.change_count));
        code_.cp(Workspace::most_changes);
        code_.jp(if_zero, full);
        code_.inc(A);
        code_.ld(at(work_.change_count), A);
        code_.ld(at_HL, D);
        code_.inc(HL);
        code_.ld(at_HL, E);
        code_.inc(HL);
        code_.place(found);
    }

    // If the run's cell is among them.
    void write_forget_shadows_near(const LampMemory& lamp) {
        const Label far = work_.program.label();
        const int cells = work_.map.shadow_cells();
        code_.ld(HL, lamp.cell);
        for (const Variable& place : {work_.first, work_.row}) {
            place.load(code_);
            code_.sub(at_HL);
            code_.inc(HL);
            code_.add(cells);
            code_.cp(2 * cells + 1);
            code_.jr(if_no_carry, far);
        }
        store(code_, lamp.shadowing, LampMemory::stale);
        code_.place(far);
    }

    void write_set_cell(const Routine& read_cell) {
        const Label refuse = work_.program.label(), full = work_.program.label(), done = work_.program.label();
        code_.push(BC);
        code_.call(read_cell);
        code_.jp(if_carry, refuse);
        code_.push(BC);
        write_find_change(full);
        code_.pop(DE);
        code_.pop(BC);
        code_.ld(at_HL, C);
        code_.inc(HL);
        code_.ld(at_HL, B);
        code_.ld(A, B);
        code_.xor_(D);
        code_.and_(cell::wall >> 8);
        code_.jp(if_zero, done);
        store(code_, work_.room + 2, 1);
        store(code_, work_.casting, 0);
        for (const LampMemory& lamp : work_.lamps) write_forget_shadows_near(lamp);
        code_.jr(done);
        code_.place(full);
        code_.pop(BC);
        code_.place(refuse);
        code_.pop(BC);
        code_.xor_(A);
        code_.ret();

        code_.place(done);
        code_.ld(HL, work_.window_left);
        for (const int axis : {0, 1}) {
            (axis == 0 ? work_.first : work_.row).load(code_);
            code_.sub(at_HL);
            code_.cp(axis == 0 ? window_columns : window_rows);
            code_.ld(A, 1);
            code_.ret(if_no_carry);
            code_.inc(HL);
        }
        code_.call(rows_.begin_run);
        code_.call(rows_.reload);
        code_.ld(A, 1);
    }

    void write_light_at() {
        Program& program = work_.program;
        const Label dark = program.label();
        const auto take_axis = [&](auto high, auto low, int axis, const Variable& into) {
            code_.ld(A, high);
            code_.cp(8);
            code_.jr(if_no_carry, dark);
            code_.xor_(low);
            code_.and_(7);
            code_.xor_(low);
            for (int i = 0; i < 3; ++i) code_.rrca();
            code_.sub(at_HL);
            code_.cp(axis == 0 ? window_columns : window_rows);
            code_.jr(if_no_carry, dark);
            into.store(code_);
        };
        code_.ld(A, at(has_entered_));
        code_.or_(A);
        code_.ret(if_zero);
        code_.ld(HL, work_.window_left);
        take_axis(D, E, 0, work_.window_first);
        code_.inc(HL);
        take_axis(B, C, 1, work_.window_row);
        code_.call(rows_.find_slot);
        code_.ld(B, at_HL);
        code_.inc(H);
        code_.ld(A, at_HL);
        code_.or_(A);
        code_.ret(if_zero);
        code_.ld(C, A);
        code_.swap(A);
        code_.and_(0x0F);
        code_.ld(HL, program.add_data("lambent_brightnesses", Region::rom0,
                                      brightness_by_level(work_.map.pool(work_.map.light.radius))));
        add_to_pair(code_, H, L);
        code_.ld(A, C);
        code_.cp(CellLight::level_of(rings, crossings - 1));
        code_.ld(C, at_HL);
        code_.skip(if_carry, Runs::rarely, [&] {
            code_.ld(A, C);
            code_.or_(SpriteLight{.overhead = true, .level = 0}.byte());
            code_.ret();
        });
        // From the cell towards the lamp, with y up.
        Bytes ways;
        for (int angle = 0; angle < angles; ++angle) {
            const int eighths = ((angle & 7) + 2) / 4, from_x = angle << 3 & mirror_x ? eighths : 4 - eighths;
            ways.push_back((angle << 3 & mirror_y ? -from_x : from_x) & 7);
        }
        code_.ld(A, B);
        for (int i = 0; i < 3; ++i) code_.rrca();
        code_.and_(angles - 1);
        code_.ld(HL, program.add_data("lambent_ways", Region::rom0, ways));
        add_to_pair(code_, H, L);
        code_.ld(A, at_HL);
        code_.or_(C);
        code_.ret();
        code_.place(dark);
        code_.xor_(A);
    }

    Code& code_;
    const Workspace& work_;
    const RoomReaders& readers_;
    const RowRoutines& rows_;
    const UpdateCode& update_;
    Label has_entered_;
    Routine swap_scratch_, begin_room_, enter_, ensure_entered_;
};

}  // namespace

Routine write_services(Code& code, const Workspace& work, const RoomReaders& readers, const RowRoutines& rows,
                       const WindowCode& window, const UpdateCode& update) {
    ServiceWriter writer(code, work, readers, rows, update);
    writer.offer_all(window);
    return writer.define_start();
}

}  // namespace lambent::gbc::lamp
