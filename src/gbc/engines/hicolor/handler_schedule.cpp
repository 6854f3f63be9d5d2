#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "gbc/engines/hicolor/fitted_strips.h"
#include "gbc/engines/hicolor/schedules.h"
#include "gbc/engines/shared/color/live_kernel.h"
#include "gbc/engines/shared/color/view_loader.h"

namespace lambent::gbc {
namespace {

// These fit the shortest HBlank that sprites and the window leave.
constexpr int palettes_each_line = 2;
constexpr int colors_each_line = palettes_each_line * palette_colors;
// The handler is called at least this early, so that the game's own interrupt code has time to reach it.
constexpr int dispatch_lines = 2;
// Each of the two tables has room for interrupts, and then its colours.
constexpr int color_table_size = 512;
// Unlit colours are in the tables too, so that they fade. If there are more than this, the tables may grow.
constexpr int usual_fixed_colors = 4;
// Of the lighting's bank, for aligning its tables and for fixed colours.
constexpr int alignment_margin = 1024;
// The lighting's share of what the handler leaves of a frame. More buys colours, with time that loading views and the
// game need. A tall object leaves so little that it takes the least cycles anyway, and more than a frame.
constexpr int lighting_percent = 70;
constexpr int least_lighting_cycles = 24'000;

int first_tile_line(const Placement& placement) { return placement.first_line() / 8 * 8; }

Strips handler_strips(const Host& host) {
    const int palettes = host.palettes().count / palettes_each_line * palettes_each_line;
    if (palettes == 0) throw UsageError("the hicolor engine needs at least two palettes", "widen --palettes");
    std::vector<int> counts(screen_height);
    for (int line = first_tile_line(*host.placement); line < host.placement->end_line() - 1; ++line)
        counts[line] = palettes_each_line;
    return Strips(palettes, counts);
}

// The lit entries, and then one for each fixed colour.
struct TableEntries {
    std::vector<ColorEntry> entries;
    std::map<Color15, int> fixed;

    explicit TableEntries(const SharedEntries& shared) : entries(shared.entries) {
        for (const auto& view : shared.views) {
            for (const StripColor color : view) {
                if (color.kind == StripColor::Kind::fixed && fixed.try_emplace(color.value, size()).second)
                    entries.push_back({color.value});
            }
        }
    }
    int size() const { return static_cast<int>(entries.size()); }
    int index_of(StripColor color) const {
        return color.kind == StripColor::Kind::fixed ? fixed.at(color.value) : color.value;
    }
};

class HandlerWriter {
public:
    HandlerWriter(const Host& host, const LineInterrupt& interrupt, const ColorKernel& kernel,
                  const FittedStrips& fitted)
        : host_(host),
          interrupt_(interrupt),
          program_(*host.program),
          fitted_(fitted),
          kernel_(host, kernel),
          table_(fitted.shared),
          loader_(host, fitted.tiles, 0),
          room_(host.allowed.interrupt_room),
          table_size_((room_ + 2 * table_.size() + 255) / 256 * 256),
          tables_(program_.reserve("lambent_color_tables", Region::wram, 2 * table_size_, 256)),
          owed_ticks_(program_.reserve("lambent_owed_ticks", Region::wram, 1)),
          pages_(program_.reserve("lambent_table_pages", Region::wram, 2)),
          lines_view_(program_.reserve("lambent_lines_view", Region::wram, 1)) {}

    EngineCode write() const {
        define_handler();
        EngineCode engine{.start = define_start(),
                          .draw = define_draw(),
                          .present = define_present(),
                          .stack_top = tables_ + room_,
                          .palettes = fitted_.strips.palettes(),
                          .most_tiles = fitted_.tiles.layout().most_tiles()};
        engine.mean_draw_cycles = engine.draw.cycles - loader_.mean_below_worst();
        return engine;
    }

private:
    Value shown_page() const { return pages_; }
    Value hidden_page() const { return pages_ + 1; }

    Routine define_start() const {
        return define_routine(program_, "lambent_start", [&](Code& code) {
            loader_.write_start(code);
            store(code, lines_view_, no_view);
            store(code, shown_page(), sm83::high(tables_));
            store(code, hidden_page(), sm83::high(tables_ + table_size_));
        });
    }

    Routine define_draw() const {
        Code code(program_, Region::rom0);
        const Label start = code.here("lambent_draw");
        loader_.write_draw(code);
        Code lighting(program_, Region::romx);
        host_.banks().jump_far(code, lighting.here("lambent_lighting"));
        const auto point_sp = [&](Code& into) {
            const int end = room_ + 2 * table_.size();
            into.ld(A, at(hidden_page()));
            into.add(end >> 8);
            into.ld(H, A);
            into.ld(L, end & 255);
            into.ld(SP, HL);
        };
        kernel_.write_lighting(lighting, table_.entries, point_sp, [&](Code& into) {
            into.ld(HL, sp_plus(0));
            into.ld(D, H);
            into.ld(E, L);
            host_.palettes().write_grade(into, table_.size());
            host_.write_end_draw(into);
        });
        return {start, code.cycles() + lighting.cycles()};
    }

    Routine define_present() const {
        return define_routine(program_, "lambent_present", [&](Code& code) {
            loader_.write_present(code);
            code.ld(A, at(host_.view));
            code.ld(at(lines_view_), A);
            code.ld(HL, pages_);
            code.ld(A, at_HL_up);
            code.ld(B, at_HL);
            code.ld(at_HL_down, A);
            code.ld(at_HL, B);
        });
    }

    // IF holds only one tick of the timer, so the handler counts them. Changes HL.
    void write_count_tick(Code& code) const {
        code.ld(HL, reg::IF);
        code.bit(timer_interrupt_bit, at_HL);
        code.skip(if_zero, Runs::rarely, [&] {
            code.res(timer_interrupt_bit, at_HL);
            code.ld(HL, owed_ticks_);
            code.inc(at_HL);
        });
    }

    // The ticks run now, on a stack of their own, since the game has allowed for only one interrupt at a time.
    void write_pay_ticks(Code& code) const {
        const Value stack_top = program_.reserve("lambent_tick_stack", Region::wram, room_) + room_;
        code.ld(A, at(owed_ticks_));
        code.or_(A);
        code.ret(if_zero);
        code.ld(B, A);
        code.ld(HL, sp_plus(0));
        code.ld(SP, stack_top);
        code.push(HL);
        code.ld(HL, reg::IF);
        code.ei();
        code.loop(1, if_not_zero, [&] {
            // A real tick at the same moment would merge with this one, so it waits out the timer's last count.
            constexpr int longest_wait = 32;
            const Label safe = program_.label();
            code.repeat(C, longest_wait, [&] {
                code.ldh(A, at_high(reg::TIMA));
                code.inc(A);
                code.jr(if_not_zero, safe);
            });
            code.place(safe);
            code.set(timer_interrupt_bit, at_HL);
            code.dec(B);
        });
        code.di();
        code.pop(HL);
        code.ld(SP, HL);
    }

    // Takes BCPS's value in A, and the colours on the stack. It must be called after the last HBlank has ended.
    Routine define_write_line() const {
        return define_routine(program_, "lambent_write_line", [&](Code& code) {
            code.pop(BC);
            write_count_tick(code);
            code.ld(HL, reg::BCPS);
            code.ld(at_HL_up, A);
            code.loop(1, if_not_zero, [&] {
                code.ldh(A, at_high(reg::STAT));
                code.and_(2);
            });
            for (int i = 0; i < colors_each_line; ++i) {
                code.pop(DE);
                code.ld(at_HL, E);
                code.ld(at_HL, D);
            }
            code.push(BC);
        });
    }

    // Takes the first line in B. Each line's colours are fetched while it is drawn.
    Label write_lines(int view, const Routine& write_line) const {
        Code code(program_, Region::romx);
        const Label start = code.here(fmt::format("lambent_lines_{}", view));
        code.loop(1, if_carry, [&] {
            code.ldh(A, at_high(reg::LY));
            code.cp(B);
        });
        const std::vector<StripColor>& colors = fitted_.shared.views[view];
        for (std::size_t first = 0; first < colors.size(); first += colors_each_line) {
            code.ld(A, at(shown_page()));
            code.ld(H, A);
            int page = 0;
            for (std::size_t i = first + colors_each_line; i-- > first;) {
                if (colors[i].kind != StripColor::Kind::unused) {
                    const int offset = room_ + 2 * table_.index_of(colors[i]);
                    for (; page < offset >> 8; ++page) code.inc(H);
                    for (; page > offset >> 8; --page) code.dec(H);
                    code.ld(L, offset & 255);
                    code.ld(A, at_HL_up);
                    code.ld(D, at_HL);
                    code.ld(E, A);
                }
                code.push(DE);
            }
            code.ld(A, host_.palettes().register_index(static_cast<int>(first) / palette_colors %
                                                       fitted_.strips.palettes()));
            code.call(write_line);
        }
        code.ret();
        return start;
    }

    // It does nothing unless it comes in time and all of its lines are on the screen.
    void define_handler() const {
        const Placement& placement = *host_.placement;
        const int preloading = fitted_.strips.palettes() / palettes_each_line;
        const int middle = placement.top() + placement.subject().views[0].height / 2;
        const int above = middle - first_tile_line(placement) + preloading;
        const int writing = fitted_.strips.size() / palettes_each_line;
        LineHandler handler{.lead = dispatch_lines + above, .lines = dispatch_lines + writing};
        if (handler.lines > screen_height) {
            throw Error(fmt::format("it is {} lines high, and hicolor needs {} more above it",
                                    placement.end_line() - first_tile_line(placement), preloading + dispatch_lines),
                        "make it smaller with --size, or use --engine palette");
        }

        if (interrupt_.top_line + middle - placement.top() < handler.lead) {
            throw Error(fmt::format("hicolor needs {} lines above it", preloading + dispatch_lines),
                        "put it a row lower with --at");
        }

        // As far as the screen has room, it comes early enough to wait out one of the game's other interrupts.
        const int slack = std::clamp(interrupt_.delay / line_cycles + 2 - dispatch_lines, 0,
                                     interrupt_.top_line + middle - placement.top() - handler.lead);
        handler.lead += slack;
        handler.lines += slack;

        const Routine write_line = define_write_line();
        std::vector<Label> lines(fitted_.shared.views.size());
        for (int view = 0; view < std::ssize(lines); ++view) lines[view] = write_lines(view, write_line);
        const Routine choose = define_routine(program_, "lambent_lines", [&](Code& code) {
            host_.banks().jump_by_index(code, lines_view_, "lambent_lines_table", lines, true);
        });

        Code code(program_, Region::romx);
        handler.entry = code.here("lambent_handler");
        interrupt_.write_return_if_replaced(code);
        code.ld(A, at(lines_view_));
        code.inc(A);
        code.ret(if_zero);
        code.ld(HL, interrupt_.middle_y + 1);
        code.ld(A, at_HL_down);
        code.or_(A);
        code.ret(if_not_zero);
        code.ld(A, at_HL);
        code.sub(above & 255);
        code.cp(screen_height - writing + 1);
        code.ret(if_no_carry);
        code.ld(B, A);
        code.ldh(A, at_high(reg::LY));
        code.cp(B);
        code.ret(if_no_carry);
        code.xor_(A);
        code.ld(at(owed_ticks_), A);
        write_count_tick(code);
        code.ldh(A, at_high(reg::BCPS));
        code.push(AF);
        code.call(choose);
        code.pop(AF);
        code.ldh(at_high(reg::BCPS), A);
        write_pay_ticks(code);
        code.ret();
        interrupt_.install(handler);
    }

    const Host& host_;
    const LineInterrupt& interrupt_;
    Program& program_;
    const FittedStrips& fitted_;
    LiveKernel kernel_;
    TableEntries table_;
    ViewLoader loader_;
    int room_, table_size_;
    Label tables_, owed_ticks_, pages_, lines_view_;
};

}  // namespace

BuiltEngine schedule_hicolor(const Host& host, const LineInterrupt& interrupt, const ColorScene& scene,
                             const Progress& progress) {
    const int most_entries = (color_table_size - host.allowed.interrupt_room) / 2 - usual_fixed_colors;
    const std::size_t without_tables = host.program->size_of(Region::rom0);
    const ColorKernel kernel(host, scene.tables, most_entries);
    // The lighting is one section, in a bank with its tables.
    const int room =
        sm83::bank_size - static_cast<int>(host.program->size_of(Region::rom0) - without_tables) - alignment_margin;
    const Strips strips = handler_strips(host);
    const int time =
        std::max((frame_cycles - strips.size() / palettes_each_line * line_cycles) * lighting_percent / 100,
                 least_lighting_cycles);
    const auto fits = [&](std::span<const ColorEntry> entries) {
        Program scratch;
        Code code(scratch, Region::romx);
        kernel.write_lighting(code, entries, [] {});
        return code.size() <= room && code.cycles() <= time;
    };
    const auto fitted = fit_strips(scene, strips, most_entries, fits, host.allowed.video, progress);
    return built_hicolor(fitted, HandlerWriter(host, interrupt, kernel, *fitted).write(), colors_each_line);
}

}  // namespace lambent::gbc
