#include "gbc/engines/shared/shades/canvas.h"

#include <fmt/format.h>

#include "gbc/advance.h"

namespace lambent::gbc {

namespace {

constexpr int palettes_size = palette_count * palette_size;

// So that the first `present` loads the palettes.
constexpr int no_preset = 255;

}  // namespace

Canvas::Canvas(const Host& host, const ShadedViews& shaded, const PresetPalettes& palettes)
    : host_(&host),
      shaded_(&shaded),
      presets_(static_cast<int>(palettes.size())),
      colors_(static_cast<int>(palettes[0].size())) {
    Program& program = *host.program;
    const int room = host.allowed.interrupt_room;
    const int size = room + shaded.layout().most_tiles() * block_size;
    buffer_ = program.reserve("lambent_canvas", Region::wram, size, block_size) + room;
    screen_ = host.make_screen(shaded.layout(), {buffer_}, colors_ / palette_colors);
    Code colors(program, Region::rom0, 256);
    palettes_ = colors.here("lambent_palettes");
    for (const auto& preset : palettes.by_preset) {
        colors.align(palettes_size);
        for (const Color15 color : preset) colors.word(color);
    }
    if (host.on_advance) {
        colors.align(256);
        for (const auto& preset : palettes.by_preset) {
            colors.align(palettes_size);
            for (const Color15 color : preset) colors.word(advance_color(color));
        }
    }
    shown_preset_ = program.reserve("lambent_shown_look", Region::wram, 1);
    if (host.controls)
        live_.emplace(host, palettes, palettes_, [&](Code& code) { store(code, shown_preset_, no_preset); });
    present_ = define_routine(program, "lambent_present", [&](Code& code) {
        screen_->write_present(code);
        if (presets_ == 1 && host.allowed.video == Video::exclusive) return;
        presets_ == 1 ? code.xor_(A) : code.ld(A, at(host.preset));
        code.ld(HL, shown_preset_);
        code.cp(at_HL);
        code.skip(if_zero, Runs::rarely, [&] {
            if (!live_) return write_load_palettes(code);
            // A game's upload is unrolled, and may be too long to jump over.
            code.call(define_routine(program, "lambent_load_palettes", [&](Code& load) { write_load_palettes(load); }));
        });
    });
}

// Takes the preset in A.
void Canvas::write_load_palettes(Code& code) const {
    code.ld(at(shown_preset_), A);
    if (live_) {
        code.ld(HL, live_->colors());
    } else {
        code.rrca();
        code.rrca();
        code.ld(L, A);
        code.ld(H, sm83::high(palettes_));
        write_on_advance(code, host_->on_advance, [&] { code.inc(H); });
    }
    host_->palettes().write_from_table(code, PaletteSet::background, colors_ / palette_colors);
}

Canvas::View::View(const Canvas& canvas, int view, Program& program)
    : canvas_(&canvas),
      view_(view),
      writer_(*canvas.host_, *canvas.screen_, program, fmt::format("lambent_view_{}", view)),
      rows_left_(static_cast<int>(canvas.shaded_->rows(view).size())) {}

void Canvas::View::begin() {
    const Screen& screen = *canvas_->screen_;
    writer_.code().ld(SP, canvas_->buffer_ + 2 * rows_left_);
    for (Transfer& transfer : screen.map_transfers(view_)) writer_.send(std::move(transfer));
    // In place, one copy takes all the tiles; an empty view still needs it to be harmless.
    if (screen.swap() == Swap::in_place)
        writer_.send({Target::band0, 0, std::max(rows_left_ / 8, 1), canvas_->buffer_});
}

void Canvas::View::row_done(bool may_copy) {
    const Layout& layout = canvas_->shaded_->layout();
    if (--rows_left_ % 8 == 0 && canvas_->screen_->swap() == Swap::flip) {
        const auto& tiles = layout.view(view_).tiles;
        int band = 0;
        std::size_t slot = rows_left_ / 8;
        while (slot >= tiles[band].size()) slot -= tiles[band++].size();
        writer_.send({static_cast<Target>(band), static_cast<int>(slot), 1, canvas_->buffer_ + 2 * rows_left_});
    }
    if (may_copy) writer_.offer_burst();
}

Routine Canvas::View::end() {
    writer_.flush();
    canvas_->host_->write_end_draw(writer_.code());
    writer_.close();
    return {writer_.start(), writer_.cycles()};
}

Routine Canvas::define_draw(Program& program, const ViewRoutines& views) const {
    Code code(program, Region::rom0);
    const Label start = code.here("lambent_draw");
    if (live_) live_->write_draw(code);
    host_->write_keep_stack(code);
    views.write_jump(code, *host_, "lambent_views");
    return {start, code.cycles()};
}

int Canvas::own_cycles() const {
    Program scratch;
    return define_draw(scratch, {}).cycles + present_.cycles;
}

EngineCode Canvas::finish(const ViewRoutines& views, const std::function<void(Code&)>& at_start) const {
    Program& program = *host_->program;
    EngineCode engine{.draw = define_draw(program, views),
                      .present = present_,
                      .stack_top = buffer_ + shaded_->layout().most_tiles() * block_size,
                      .palettes = colors_ / palette_colors,
                      .most_tiles = shaded_->layout().most_tiles(),
                      .flips = screen_->swap() == Swap::flip,
                      .presets = presets_,
                      .zenith = shaded_->ramp().zenith()};
    engine.mean_draw_cycles = engine.draw.cycles - views.mean_below_worst();

    engine.start = define_routine(program, "lambent_start", [&](Code& code) {
        screen_->write_start(code);
        if (host_->allowed.video == Video::exclusive) {
            code.xor_(A);
            write_load_palettes(code);
        } else {
            store(code, shown_preset_, no_preset);
        }
        if (live_) live_->write_start(code);
        if (at_start) at_start(code);
    });
    return engine;
}

}  // namespace lambent::gbc
