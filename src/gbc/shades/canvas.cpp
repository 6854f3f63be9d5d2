#include "gbc/shades/canvas.h"

#include <fmt/core.h>

namespace lambent::gbc {

namespace {

constexpr int palettes_size = 64;

}  // namespace

Canvas::Canvas(const Runtime& runtime, const Stage& stage, const LookPalettes& palettes)
    : runtime_(&runtime),
      stage_(&stage),
      looks_(static_cast<int>(palettes.size())),
      colors_(static_cast<int>(palettes[0].size())),
      screen_(runtime, stage.layout()) {
    Program& program = *runtime.program;
    const int size = interrupt_room + stage.layout().most_tiles() * block_size;
    buffer_ = program.reserve("lambent_canvas", Region::wram, size, block_size) + interrupt_room;
    saved_sp_ = program.reserve("lambent_saved_sp", Region::wram, 2);
    Code colors(program, Region::rom0, 256);
    palettes_ = colors.here("lambent_palettes");
    for (const auto& look : palettes) {
        colors.align(palettes_size);
        for (const Color15 color : look) colors.word(color);
    }
    shown_look_ = program.reserve("lambent_shown_look", Region::wram, 1);
    leave_ = define_routine(program, "lambent_draw_done", [&](Code& code) { restore_sp(code, saved_sp_); });
    present_ = define_routine(program, "lambent_present", [&](Code& code) {
        screen_.write_present(code);
        if (looks_ == 1) return;
        code.ld(A, at(runtime.look));
        code.ld(HL, shown_look_);
        code.cp(at_HL);
        code.skip(if_zero, Runs::rarely, [&] { write_load_palettes(code); });
    });
}

// Takes the look in A.
void Canvas::write_load_palettes(Code& code) const {
    code.ld(at(shown_look_), A);
    code.rrca();
    code.rrca();
    code.ld(L, A);
    code.ld(H, sm83::high(palettes_));
    store_high(code, reg::BCPS, palette_auto_increment);
    code.ld(C, reg::BCPD & 255);
    code.repeat(B, colors_ / 4, [&] {
        for (int i = 0; i < 8; ++i) {
            code.ld(A, at_HL_up);
            code.ldh(at_high_C, A);
        }
    });
}

Canvas::View::View(const Canvas& canvas, int view, Program& program)
    : canvas_(&canvas),
      view_(view),
      writer_(*canvas.runtime_, canvas.screen_, program, fmt::format("lambent_view_{}", view)),
      rows_left_(static_cast<int>(canvas.stage_->rows(view).size())) {}

void Canvas::View::begin() {
    const Layout& layout = canvas_->stage_->layout();
    writer_.code().ld(SP, canvas_->buffer_ + 2 * rows_left_);
    for (Transfer& transfer : layout.map_transfers(view_)) writer_.send(std::move(transfer));
    // In place, one copy takes all the tiles; an empty view still needs it to be harmless.
    if (layout.swap() == Swap::in_place)
        writer_.send({Target::band0, 0, std::max(rows_left_ / 8, 1), canvas_->buffer_});
}

void Canvas::View::row_done(bool may_copy) {
    const Layout& layout = canvas_->stage_->layout();
    if (--rows_left_ % 8 == 0 && layout.swap() == Swap::flip) {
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
    writer_.code().jp(canvas_->leave_.label);
    writer_.close();
    return {writer_.start(), writer_.cycles()};
}

Routine Canvas::define_draw(const Runtime& runtime, const ViewRoutines& views) const {
    Code code(*runtime.program, Region::rom0);
    const Label start = code.here("lambent_draw");
    code.ld(at(saved_sp_), SP);
    views.write_jump(code, runtime, "lambent_views");
    return {start, code.cycles() + leave_.cycles};
}

int Canvas::own_cycles() const {
    Program scratch;
    return define_draw(Runtime(scratch), {}).cycles + present_.cycles;
}

EngineCode Canvas::finish(const ViewRoutines& views, const std::function<void(Code&)>& at_start) const {
    Program& program = *runtime_->program;
    EngineCode engine{.draw = define_draw(*runtime_, views),
                      .present = present_,
                      .most_tiles = stage_->layout().most_tiles(),
                      .looks = looks_,
                      .zenith = stage_->ramp().zenith()};
    engine.mean_draw_cycles = engine.draw.cycles - views.mean_below_worst();

    engine.start = define_routine(program, "lambent_start", [&](Code& code) {
        screen_.write_start(code);
        code.xor_(A);
        write_load_palettes(code);
        if (at_start) at_start(code);
    });
    return engine;
}

}  // namespace lambent::gbc
