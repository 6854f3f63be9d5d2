#include "gbc/hosts/viewer/map_viewer.h"

#include <fmt/format.h>

#include "base/color.h"
#include "base/error.h"
#include "gbc/cartridge.h"
#include "gbc/control_list.h"
#include "gbc/hosts/viewer/boot.h"
#include "gbc/hosts/viewer/map_tour.h"
#include "gbc/hosts/viewer/pad.h"

namespace lambent::gbc {
namespace {

// A pool is drawn in one go, ahead of the beam, so that it never tears. What is left of the frame is for its last row.
constexpr int update_lines = 118;
// What the show takes from the radius, for four frames each.
constexpr std::array<std::uint8_t, 16> flicker{0, 1, 0, 2, 1, 0, 0, 3, 1, 0, 2, 0, 1, 1, 0, 2};

class MapViewer {
public:
    MapViewer(const ViewerHost& host, const EngineCode& engine)
        : host_(host),
          engine_(engine),
          map_(*engine.whole_map),
          program_(*host.program),
          code_(program_, Region::rom0),
          held_(reserve("held")),
          preset_(reserve("preset")),
          dropped_(reserve("dropped")),
          room_(reserve("room")),
          show_(reserve("show")),
          show_time_(reserve("show_time")),
          tour_step_(reserve("tour_step", 2)),
          vblanks_(reserve("vblanks")),
          finished_(reserve("finished")) {
        write_room_table();
    }

    void write() {
        reserve_header(program_, code_.here("viewer_boot"));
        write_boot(code_, host_);
        store(code_, host_.controls->brightness, LightControls::plain_brightness);
        code_.call(engine_.start);
        write_vblank_handler();
        store_high(code_, reg::IF, 0);
        store_high(code_, reg::IE, 1);
        const Label enter = code_.here("viewer_enter");
        write_enter();

        const Label frame = code_.here("viewer_frame");
        code_.ld(HL, vblanks_);
        code_.loop(1, if_no_carry, [&] {
            code_.di();
            code_.srl(at_HL);
            code_.skip(if_carry, Runs::usually, [&] {
                code_.ei();
                code_.halt();
            });
        });
        code_.ei();
        write_read_pad(code_);
        write_presses(enter);
        write_show();
        write_carry();
        code_.ld(A, update_lines);
        call_offer("update");
        write_draw_if_asked();
        code_.jp(frame);
    }

private:
    Label reserve(const std::string& name, int size = 1) {
        return program_.reserve("viewer_" + name, Region::wram, size);
    }
    Value lamp(int index) const { return map_.settings + (map_setting::lamps + index * map_setting::lamp_size); }

    // Keeps A.
    void call_offer(const std::string& name) {
        const Label target = host_.offered(name);
        code_.ld(H, A);
        store_high(code_, host_.current_bank(), sm83::bank(target));
        code_.ld(at(rom_bank_select), A);
        code_.ld(A, H);
        code_.call({target});
    }

    // For each room: its start, its last pixel each way, and its tour. A step is the pad's buttons, and 255 ends them.
    void write_room_table() {
        Code table(program_, Region::rom0);
        std::vector<Label> tours;
        constexpr std::size_t most_tours = 40;  // that fit in bank 0
        for (const MapOffer::Room& room : map_.rooms) {
            tours.push_back(table.here());
            for (const glm::ivec2 step : tours.size() <= most_tours ? plan_tour(room) : std::vector{glm::ivec2(0)}) {
                table.byte((step.x > 0) << key::right | (step.x < 0) << key::left | (step.y < 0) << key::up |
                           (step.y > 0) << key::down);
            }
            table.byte(255);
        }
        const Label rooms = table.here("viewer_rooms");
        for (std::size_t i = 0; i < tours.size(); ++i) {
            const auto& [name, cells, start] = map_.rooms[i];
            for (const Value word : {Value(start.x), Value(start.y), Value(8 * cells.width - 1),
                                     Value(8 * cells.height - 1), Value(tours[i])})
                table.word(word);
        }
        room_record_ = reserve("room_record", room_record_size);
        // Puts the lamp at the room's start, and the show at its first step.
        restart_ = define_routine(program_, "viewer_restart", [&](Code& code) {
            code.ld(A, at(room_));
            code.ld(C, A);
            code.ld(B, 0);
            code.ld(HL, rooms);
            for (int i = 0; i < room_record_size; ++i) code.add(HL, BC);
            copy(code, room_record_, room_record_size);
            code.ld(HL, room_record_);
            copy(code, lamp(0), 4);
            code.ld(HL, room_record_ + 8);
            copy(code, tour_step_, 2);
            store(code, show_time_, 0);
        });
    }

    static void copy(Code& code, Value to, int size) {
        code.ld(DE, to);
        code.ld(BC, size);
        write_copy(code);
    }

    void write_vblank_handler() {
        Code code(program_, Region::rom0);
        code.fix_at(vblank_vector);
        code.here("viewer_vblank");
        code.push(AF);
        code.push(BC);
        code.push(HL);
        code.ld(HL, finished_);
        code.srl(at_HL);
        code.call(if_carry, engine_.present.label);
        store(code, vblanks_, 1);
        for (const int axis : {0, 1}) {
            code.ld(A, at(map_.scroll + axis));
            code.ldh(at_high(axis == 0 ? reg::SCX : reg::SCY), A);
        }
        code.pop(HL);
        code.pop(BC);
        code.pop(AF);
        code.reti();
    }

    void write_draw_if_asked() {
        code_.ld(HL, host_.asked_to_draw());
        code_.srl(at_HL);
        code_.skip(if_no_carry, Runs::rarely, [&] {
            code_.call(engine_.draw);
            store(code_, finished_, 1);
        });
    }

    void write_enter() {
        code_.call(restart_);
        for (int i = 1; i < map_.lamps; ++i) store(code_, lamp(i) + map_setting::lamp_radius, 0);
        code_.ld(A, at(room_));
        call_offer("enter");
        write_draw_if_asked();
        // At first, there is no VBlank to show them.
        code_.ldh(A, at_high(reg::LCDC));
        code_.add(A);
        code_.skip(if_carry, Runs::rarely, [&] {
            code_.call(engine_.present);
            call_offer("scroll");
            store_high(code_, reg::LCDC, lcdc::on | lcdc::background);
        });
    }

    // Leaves the count after this one in A, going round at `end`.
    void write_count_round(Label counter, int end) {
        code_.ld(A, at(counter));
        code_.inc(A);
        code_.cp(end);
        code_.skip(if_carry, Runs::rarely, [&] { code_.xor_(A); });
        code_.ld(at(counter), A);
    }

    void write_next_preset() {
        const LightControls& controls = *host_.controls;
        Bytes presets;
        for (const glm::vec3 ambient : map_.ambients) {
            const Rgb8 color = to_rgb8(ambient);
            presets.insert(presets.end(), {std::uint8_t(presets.empty() ? 0 : 1 << LightControls::ambient_bit), color.r,
                                           color.g, color.b});
        }
        write_count_round(preset_, static_cast<int>(map_.ambients.size()));
        code_.add(A);
        code_.add(A);
        code_.ld(C, A);
        code_.ld(B, 0);
        code_.ld(HL, program_.add_data("viewer_presets", Region::rom0, presets));
        code_.add(HL, BC);
        code_.ld(A, at_HL_up);
        code_.ld(at(controls.given), A);
        copy(code_, controls.ambient, 3);
        code_.ld(HL, controls.changes);
        code_.inc(at_HL);
        host_.write_ask_to_draw(code_);
    }

    // When all are down, the oldest is taken up again.
    void write_drop() {
        code_.ld(A, at(dropped_));
        code_.ld(C, A);
        code_.ld(B, 0);
        code_.ld(HL, lamp(1));
        for (int i = 0; i < map_setting::lamp_size; ++i) code_.add(HL, BC);
        code_.ld(D, H);
        code_.ld(E, L);
        code_.ld(HL, lamp(0));
        code_.ld(C, map_setting::lamp_size);
        write_copy(code_);
        write_count_round(dropped_, map_.lamps - 1);
    }

    // With the held buttons in B, which it keeps.
    void write_presses(Label enter) {
        const Label none = program_.label();
        code_.ld(HL, held_);
        code_.ld(A, at_HL);
        code_.ld(at_HL, B);
        code_.cpl();
        code_.and_(B);
        code_.jp(if_zero, none);
        code_.ld(C, A);
        const auto on_press = [&](int button, const auto& action) {
            code_.bit(button, C);
            code_.skip(if_zero, Runs::rarely, [&] {
                code_.push(BC);
                action();
                code_.pop(BC);
            });
        };
        on_press(key::b, [&] { write_next_preset(); });
        if (map_.lamps > 1) on_press(key::a, [&] { write_drop(); });
        on_press(key::start, [&] {
            store(code_, lamp(0) + map_setting::lamp_radius, map_.radius);
            code_.ld(A, at(show_));
            code_.xor_(1);
            code_.ld(at(show_), A);
            code_.call(if_not_zero, restart_.label);
        });
        if (map_.rooms.size() > 1) {
            code_.bit(key::select, C);
            code_.jr(if_zero, none);
            write_count_round(room_, static_cast<int>(map_.rooms.size()));
            write_go_dark();
            code_.jp(enter);
        }
        code_.place(none);
    }

    // One frame of the dark hides the old room while the new one is drawn.
    void write_go_dark() {
        code_.halt();
        fill_palettes(code_, 0);
    }

    // Replaces the buttons in B with the tour's. The pad ends the show.
    void write_show() {
        const Label off = program_.label();
        code_.ld(A, at(show_));
        code_.or_(A);
        code_.jr(if_zero, off);
        code_.ld(A, B);
        code_.and_(0xF0);
        code_.skip(if_zero, Runs::rarely, [&] {
            store(code_, show_, 0);
            store(code_, lamp(0) + map_setting::lamp_radius, map_.radius);
            code_.jr(off);
        });
        code_.ld(HL, show_time_);
        code_.inc(at_HL);
        code_.ld(A, at_HL);
        code_.ld(C, A);
        code_.rrca();
        code_.rrca();
        code_.and_(static_cast<int>(flicker.size()) - 1);
        Bytes radii;
        for (const int dip : flicker) radii.push_back(map_.radius - dip);
        code_.ld(E, A);
        code_.ld(D, 0);
        code_.ld(HL, program_.add_data("viewer_flicker", Region::rom0, radii));
        code_.add(HL, DE);
        code_.ld(A, at_HL);
        code_.ld(at(lamp(0) + map_setting::lamp_radius), A);
        load_pointer(code_, tour_step_);
        code_.ld(A, at_HL_up);
        code_.ld(B, A);
        code_.ld(A, C);
        code_.and_(7);
        code_.jr(if_not_zero, off);
        code_.ld(A, at_HL);
        code_.inc(A);
        code_.skip(if_not_zero, Runs::rarely, [&] {
            code_.ld(HL, room_record_ + 8);
            follow_pointer(code_);
        });
        store_pointer(code_, tour_step_, H, L);
        code_.place(off);
    }

    // By the buttons in B, as far as the room's edge.
    void write_carry() {
        for (const int axis : {0, 1}) {
            const Value place = lamp(0) + 2 * axis, last = room_record_ + (4 + 2 * axis);
            code_.ld(HL, place);
            follow_pointer(code_);
            code_.bit(axis == 0 ? key::left : key::up, B);
            code_.skip(if_zero, Runs::rarely, [&] {
                code_.or_(H);
                code_.skip(if_zero, Runs::usually, [&] { code_.dec(HL); });
            });
            code_.bit(axis == 0 ? key::right : key::down, B);
            code_.skip(if_zero, Runs::rarely, [&] {
                code_.ld(A, at(last));
                code_.xor_(L);
                code_.ld(C, A);
                code_.ld(A, at(last + 1));
                code_.xor_(H);
                code_.or_(C);
                code_.skip(if_zero, Runs::usually, [&] { code_.inc(HL); });
            });
            code_.ld(A, L);
            code_.ld(at(place), A);
            code_.ld(A, H);
            code_.ld(at(place + 1), A);
        }
    }

    static constexpr int room_record_size = 10;

    const ViewerHost& host_;
    const EngineCode& engine_;
    const MapOffer& map_;
    Program& program_;
    Code code_;
    Label held_, preset_, dropped_, room_, show_, show_time_, tour_step_, vblanks_, finished_, room_record_;
    Routine restart_;
};

}  // namespace

void check_map_banks(std::size_t rom_bytes) {
    constexpr std::size_t most = 256 * sm83::bank_size;
    if (rom_bytes <= most) return;
    throw Error(fmt::format("it needs {} KiB of ROM, and a map's viewer can reach {}", rom_bytes >> 10, most >> 10),
                "build fewer rooms at a time");
}

void add_map_viewer(const ViewerHost& host, const EngineCode& engine) {
    MapViewer(host, engine).write();
    std::vector<ListedControl> controls{{button::pad, "Carry the lamp"},
                                        {button::b, "Step through night, dusk and day"},
                                        {button::start, "Start or stop the show"}};
    if (engine.whole_map->lamps > 1) controls.push_back({button::a, "Drop another lamp"});
    if (engine.whole_map->rooms.size() > 1) controls.push_back({button::select, "Go to the next room"});
    add_control_list(*host.program, controls);
}

}  // namespace lambent::gbc
