#include "gbc/engines/hicolor/frame_raster.h"

#include <fmt/format.h>

#include <algorithm>

#include "gbc/hosts/view_writer.h"

namespace lambent::gbc {
namespace {

using namespace raster_bounds;

constexpr int hblank_interrupt = 0x08;  // in STAT
constexpr int stat_interrupt = 0x02;    // in IE
constexpr int far_pointer_size = 4;
// A view's code starts with a jump to its part of `present`.
constexpr int draw_entry = 3;
// Of a load's last step, besides the jump to it and the flip.
constexpr int finish_own_cycles = 148;

void write_store_pointer(Code& code, Label pointer, Label target) {
    code.ld(HL, pointer);
    for (const Value byte : {sm83::bank(target), sm83::bank_high(target), sm83::low(target), sm83::high(target)}) {
        code.ld(A, byte);
        code.ld(at_HL_up, A);
    }
}

void write_jump_through(Code& code, const Routine& far_jump, Label pointer, int offset) {
    code.ld(HL, pointer);
    code.ld(A, at_HL_up);
    code.ld(E, A);
    code.ld(A, at_HL_up);
    code.ld(D, A);
    follow_pointer(code);
    for (int i = 0; i < offset; ++i) code.inc(HL);
    code.jp(far_jump.label);
    code.spend(far_jump.cycles);
}

// With H on the table's first page and C on BCPD.
void write_colors(Code& code, std::span<const StripColor> colors, std::span<const int> slots) {
    int page = 0;
    for (const StripColor color : colors) {
        const int offset = color.kind == StripColor::Kind::lit ? 2 * slots[color.value] : 256 * page;
        if (offset / 256 != page) page ? code.dec(H) : code.inc(H);
        page = offset / 256;
        for (const int byte : {0, 1}) {
            if (color.kind == StripColor::Kind::fixed) code.ld(A, color.value >> 8 * byte & 255);
            if (color.kind == StripColor::Kind::lit && byte == 0) code.ld(L, offset & 255);
            if (color.kind == StripColor::Kind::lit) byte == 0 ? code.ld(A, at_HL_up) : code.ld(A, at_HL);
            code.ldh(at_high_C, A);
        }
    }
}

void check_bound(int cycles, int bound) {
    if (cycles > bound)
        throw std::logic_error(fmt::format("raster code takes {} cycles, planned as {}", cycles, bound));
}

// Takes each from the start of the band that has most tiles left. A band with too few is padded, into unused slots.
std::vector<Transfer> take_streams(std::vector<Transfer>& transfers, int count, int blocks) {
    const std::vector<Transfer> whole = transfers;
    std::vector<Transfer> runs;
    while (std::ssize(runs) < count) {
        const auto left = std::ranges::max_element(
            transfers, {}, [](const Transfer& one) { return one.target < Target::map ? one.blocks : -1; });
        const int first = std::max(left->first_block + std::min(left->blocks - blocks, 0), 0);
        Bytes data = whole[left - transfers.begin()].data;
        data.resize((first + blocks) * block_size);
        data.erase(data.begin(), data.begin() + first * block_size);
        runs.push_back({left->target, first, blocks, {}, std::move(data)});
        const int taken = std::min(blocks, left->blocks);
        left->data.erase(left->data.begin(), left->data.begin() + taken * block_size);
        left->first_block += taken;
        left->blocks -= taken;
    }
    return runs;
}

class RasterWriter {
public:
    RasterWriter(const Host& host, const WholeFrame& frame, const Slicer& slicer, const RasterTiming& timing,
                 const LinePlan& plan, const TiledViews& tiles, const SharedEntries& shared)
        : timing_(timing),
          slicer_(slicer),
          host_(host),
          far_jump_(frame.far_jump),
          program_(*host.program),
          plan_(plan),
          tiles_(tiles),
          shared_(shared),
          screen_(host.make_screen(tiles.layout(), {}, 0)),
          gaps_(timing.gaps(plan)),
          slice_plan_(*slicer.plan(shared.entries, gaps_, sm83::bank_size)),
          slices_(slicer.write_slices(slice_plan_, shared.entries, gaps_)),
          shown_lines_(program_.reserve("lambent_shown_lines", Region::wram, far_pointer_size)),
          next_load_(program_.reserve("lambent_next_load", Region::wram, far_pointer_size)),
          loading_(program_.reserve("lambent_loading", Region::wram, 1)),
          loaded_view_(program_.reserve("lambent_loaded_view", Region::wram, 1)),
          load_part_(program_.label("lambent_load_part")) {
        leave_ = define_routine(program_, "lambent_draw_done", [&](Code& code) { slicer.write_leave(code); });
        check_bound(leave_.cycles + 16, draw_exit_cycles);
        flip_ = define_routine(program_, "lambent_flip", [&](Code& code) {
            store_high(code, reg::VBK, 0);
            code.ld(at(loading_), A);
            screen_->write_present(code);
        });
    }

    WrittenRaster write() {
        WrittenRaster written{.code = {.palettes = palette_count,
                                       .most_tiles = tiles_.layout().most_tiles(),
                                       .flips = true,
                                       .presets = slicer_.kernel().tables().presets().size(),
                                       .raster = true}};
        const int views = static_cast<int>(shared_.views.size());
        std::vector<Label> loads;
        int worst_awake = 0;
        std::int64_t all_awake = 0;
        for (int view = 0; view < views; ++view) {
            const auto [lines, asleep] = write_lines(view);
            const auto [load, frames] = write_load(view, lines);
            loads.push_back(load);
            worst_awake = std::max(worst_awake, frame_cycles - asleep);
            all_awake += frame_cycles - asleep;
            written.worst_load_frames = std::max(written.worst_load_frames, frames);
            written.mean_load_frames += static_cast<double>(frames) / views;
        }
        const Routine load_part = define_load_part(loads);
        written.code.present = {define_present(load_part)};
        written.code.draw = {define_draw(), worst_awake};
        written.code.mean_draw_cycles = static_cast<int>(all_awake / views);
        written.code.start = define_start(load_part, loads[0]);
        return written;
    }

private:
    // Returns where the code starts, and how long the CPU sleeps in a frame of this view.
    std::pair<Label, int> write_lines(int view) const {
        std::span<const StripColor> colors = shared_.views[view];
        const auto write_palettes = [&](Code& code, int count) {
            write_colors(code, colors.first(count * palette_colors), slice_plan_.slots);
            colors = colors.subspan(count * palette_colors);
        };
        Code code(program_, Region::romx);
        const Label start = code.here(fmt::format("lambent_lines_{}", view));
        const Label in_vblank = program_.label(), in_frame = program_.label();
        code.jp(in_vblank);
        code.jp(in_frame);
        code.place(in_vblank);
        if (streams()) slicer_.write_note_own_bank(code, start);
        slicer_.write_select_table(code);
        if (plan_.preloads()) {
            write_palettes(code, palette_count);
        } else {
            // The lines above the first writes show this one colour.
            write_colors(code, colors.first(1), slice_plan_.slots);
            store_high(code, reg::BCPS, palette_auto_increment);
        }
        code.ret();

        code.place(in_frame);
        int asleep = 0;
        int now = timing_.first_slice_start(plan_);
        for (std::size_t i = 0; i < plan_.writes().size(); ++i) {
            const auto [line, palettes, blocks] = plan_.writes()[i];
            const int hblank = line_start(line) + hblank_start;
            const int before = code.cycles();
            code.call(slices_[i]);
            now += code.cycles() - before;
            asleep += hblank - (gaps_[i].wait_for ? std::max(now, line_start(line) + 64) : now);
            if (blocks == 0) code.halt();
            now = hblank + copy_cycles(blocks) - code.cycles();
            write_palettes(code, palettes);
            now += code.cycles();
            if (!changes_section(i, plan_.writes().size())) continue;
            const Label rest = program_.label();
            const int before_jump = code.cycles();
            host_.banks().jump_far(code, rest);
            const int jumping = code.cycles() - before_jump;
            code = Code(program_, Region::romx);
            code.place(rest);
            if (streams()) slicer_.write_note_own_bank(code, rest);
            check_bound(jumping + code.cycles(), far_jump_cycles);
            now += jumping + code.cycles();
        }
        code.call(slices_.back());
        code.jp(leave_.label);
        return {start,
                asleep + frame_cycles - now - slices_.back().cycles - draw_exit_cycles - timing_.overhead().after};
    }

    bool streams() const { return plan_.stream_blocks() > 0; }

    // Each VBlank runs one part, which ends by naming the next. Returns the first, and their number.
    std::pair<Label, int> write_load(int view, Label lines) const {
        for (int stream_count = streams() ? 1 : 0;; ++stream_count) {
            Program scratch;
            if (!streams() || write_parts(scratch, view, lines, stream_count).second == stream_count)
                return write_parts(program_, view, lines, stream_count);
        }
    }

    // A part may end by aiming its frame's stream. The flip then waits for the next VBlank, and starts it.
    std::pair<Label, int> write_parts(Program& program, int view, Label lines, int stream_count) const {
        ViewWriter writer(host_, *screen_, program, fmt::format("lambent_load_view_{}", view));
        std::vector<Transfer> transfers = tiles_.transfers(view, *screen_);
        const std::vector<Transfer> runs = take_streams(transfers, stream_count, plan_.stream_blocks());
        for (Transfer& transfer : transfers) writer.send(std::move(transfer));
        int parts = 0;
        Label part = writer.start();
        for (bool done = false; !done;) {
            const int late = streams() && parts == 0 ? finish_cycles : 0;
            done = writer.copy_until(writer.cycles() + timing_.loading_cycles(plan_) - late);
            if (parts < stream_count) {
                writer.aim(runs[parts]);
                slicer_.write_note_stream_bank(writer.code(), part);
            }
            done &= ++parts >= stream_count;
            if (done && !streams()) break;
            part = program.label();
            write_store_pointer(writer.code(), next_load_, part);
            writer.code().ret();
            writer.start_section(part);
        }
        write_store_pointer(writer.code(), shown_lines_, lines);
        if (streams()) writer.code().call(flip_);
        writer.code().jp(streams() ? load_part_ : flip_.label);
        writer.close();
        return {writer.start(), parts};
    }

    // The HBlanks copy whether or not a view is on its way. If none is, they fill hidden tiles with any bytes.
    Label define_idle_stream() const {
        ViewWriter writer(host_, *screen_, program_, "lambent_idle_stream");
        writer.aim({Target::band0, 0, plan_.stream_blocks(), 0});
        writer.code().ret();
        return writer.start();
    }

    // Its cycles include the end of a part, but not the copies.
    Routine define_load_part(std::span<const Label> loads) const {
        Code load(program_, Region::rom0);
        const Label go_on = program_.label();
        const Label idle = program_.label();
        load.place(load_part_);
        load.ld(A, at(loading_));
        load.or_(A);
        load.jr(if_not_zero, go_on);
        load.ld(HL, loaded_view_);
        load.ld(A, at(host_.view));
        load.cp(at_HL);
        load.jr(if_zero, idle);
        load.ld(at_HL, A);
        store(load, loading_, 1);
        host_.banks().jump_by_index(load, host_.view, "lambent_view_loads", loads, true);
        const Routine load_part{load_part_, load.cycles() + part_end_cycles + flip_.cycles};
        load.place(go_on);
        const int before = load.cycles();
        write_jump_through(load, far_jump_, next_load_, 0);
        check_bound(load.cycles() - before + finish_own_cycles + flip_.cycles, finish_cycles);
        load.place(idle);
        streams() ? host_.banks().jump_far(load, define_idle_stream()) : load.ret();
        return load_part;
    }

    Label define_present(const Routine& load_part) const {
        Code code(program_, Region::rom0);
        const Label start = code.here("lambent_present");
        code.call(load_part);
        slicer_.write_swap_tables(code);
        store_high(code, reg::BCPS, palette_auto_increment);
        write_jump_through(code, far_jump_, shown_lines_, 0);
        check_bound(code.cycles() + view_present_cycles, present_own_cycles);
        return start;
    }

    Label define_draw() const {
        Code code(program_, Region::rom0);
        const Label start = code.here("lambent_draw");
        slicer_.write_enter(code);
        const int before = code.cycles();
        store_high(code, reg::STAT, hblank_interrupt);
        store_high(code, reg::IE, stat_interrupt);
        write_jump_through(code, far_jump_, shown_lines_, draw_entry);
        check_bound(code.cycles() - before + 16, draw_entry_cycles);
        return start;
    }

    Routine define_start(const Routine& load_part, Label first_load) const {
        return define_routine(program_, "lambent_start", [&](Code& code) {
            const Color15 background = *slicer_.kernel().tables().background().fixed;
            screen_->write_start(code);
            slicer_.kernel().write_start(code);
            slicer_.write_start(code, background);
            fill_palettes(code, background);
            write_store_pointer(code, next_load_, first_load);
            store(code, loaded_view_, 0);
            store(code, loading_, 1);
            code.loop(1, if_not_zero, [&] {
                code.call(load_part);
                if (streams()) slicer_.write_stream_at_once(code, plan_.stream_blocks());
                code.ld(A, at(loading_));
                code.or_(A);
            });
        });
    }

    const RasterTiming& timing_;
    const Slicer& slicer_;
    const Host& host_;
    Routine far_jump_;
    Program& program_;
    const LinePlan& plan_;
    const TiledViews& tiles_;
    const SharedEntries& shared_;
    std::unique_ptr<Screen> screen_;
    std::vector<Gap> gaps_;
    Slicer::Plan slice_plan_;
    std::vector<Routine> slices_;
    Label shown_lines_, next_load_, loading_, loaded_view_, load_part_;
    Routine leave_, flip_;
};

}  // namespace

int room_for_slices(const Program& program, int views) {
    // For the host, the rest of this engine, and gaps between aligned tables.
    constexpr int still_to_come = 2900;
    return sm83::bank_size - still_to_come - far_pointer_size * views - static_cast<int>(program.size_of(Region::rom0));
}

WrittenRaster write_raster(const Host& host, const WholeFrame& frame, const Slicer& slicer, const RasterTiming& timing,
                           const LinePlan& plan, const TiledViews& tiles, const SharedEntries& shared) {
    return RasterWriter(host, frame, slicer, timing, plan, tiles, shared).write();
}

}  // namespace lambent::gbc
