#include "gbc/engines/shared/color/view_loader.h"

#include <fmt/format.h>

#include "gbc/hosts/view_writer.h"

namespace lambent::gbc {

ViewLoader::ViewLoader(const Host& host, const TiledViews& tiles, int palettes_in_vblank)
    : view_(host.view),
      screen_(host.make_screen(tiles.layout(), tiles.source(), palettes_in_vblank)),
      watch_(*host.program, 1),
      flip_due_(host.program->reserve("lambent_flip_due", Region::wram, 1)) {
    loads_.add_each(*host.placement, [&](int view) {
        // Where the screen writes the cells itself, a mirror image has only its original's tiles to load.
        const std::optional<int> original = tiles.mirrors().original_of(view);
        if (original && screen_->map_transfers(view).empty()) return loads_[*original];
        ViewWriter writer(host, *screen_, *host.program, fmt::format("lambent_load_view_{}", view));
        for (Transfer& transfer : tiles.transfers(view, *screen_)) {
            if (!screen_->write_load(writer, transfer)) writer.send(std::move(transfer));
        }
        writer.flush();
        if (screen_->swap() == Swap::flip) writer.hand_over();
        store(writer.code(), flip_due_, 1);
        writer.code().ret();
        writer.close();
        return Routine{writer.start(), writer.cycles()};
    });
    load_ = loads_.define(host, "lambent_load_view");
}

void ViewLoader::write_start(Code& code) const {
    screen_->write_start(code);
    watch_.write_start(code);
    store(code, flip_due_, 0);
}

void ViewLoader::write_draw(Code& code) const {
    code.ld(A, at(view_));
    code.ld(B, A);
    watch_.write_if_changed(code, load_);
}

void ViewLoader::write_present(Code& code) const {
    code.ld(HL, flip_due_);
    code.srl(at_HL);
    code.skip(if_no_carry, Runs::usually, [&] { screen_->write_present(code); });
}

}  // namespace lambent::gbc
