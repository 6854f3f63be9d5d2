#pragma once

#include "gbc/engine.h"
#include "gbc/engines/shared/shades/live_tints.h"
#include "gbc/engines/shared/shades/shaded_views.h"
#include "gbc/hosts/view_routines.h"
#include "gbc/hosts/view_writer.h"

namespace lambent::gbc {

// What the four-shade engines share on the console: a buffer that rows are pushed into, and its way to the screen.
class Canvas {
public:
    // The host and the views must outlive this.
    Canvas(const Host& host, const ShadedViews& shaded, const PresetPalettes& palettes);

    // The code of one view. Between `begin` and `end`, SP points into the buffer and each row is a `push`.
    class View {
    public:
        View(const Canvas& canvas, int view, Program& program);

        ViewWriter& writer() { return writer_; }
        void begin();
        // Call this after each row. A and C must be free if `may_copy`.
        void row_done(bool may_copy = true);
        Routine end();

    private:
        const Canvas* canvas_;
        int view_;
        ViewWriter writer_;
        int rows_left_;
    };

    // The cycles of `draw` and `present` outside the views' code.
    int own_cycles() const;

    // Joins the views up. `at_start` adds to EngineCode::start.
    EngineCode finish(const ViewRoutines& views, const std::function<void(Code&)>& at_start) const;

private:
    void write_load_palettes(Code& code) const;
    Routine define_draw(Program& program, const ViewRoutines& views) const;

    const Host* host_;
    const ShadedViews* shaded_;
    int presets_, colors_;
    Value buffer_;
    std::unique_ptr<Screen> screen_;
    Label palettes_, shown_preset_;
    std::optional<LiveTints> live_;  // in a game
    Routine present_;
};

}  // namespace lambent::gbc
