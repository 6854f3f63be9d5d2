#pragma once

#include <memory>

#include "gbc/engines/shared/color/color_scene.h"
#include "gbc/hosts/host.h"

namespace lambent::gbc {

// The part of the hardware in which the palette engine's still tiles are shown.
class PaletteLayer {
public:
    virtual ~PaletteLayer() = default;

    // One for each view.
    virtual std::span<const PaletteFit> fits() const = 0;
    // Says what the layer needs and offers.
    virtual void describe(EngineCode& engine) const = 0;
    virtual void report(Report& /*report*/) const {}

    // These add to the engine's routines. What they add on the usual path is for a pose with new tiles.
    virtual void write_start(Code& code) const = 0;
    virtual void write_draw(Code& /*code*/) const {}
    virtual void write_present(Code& code) const = 0;

    // How many cycles fewer write_draw's code takes for the mean view than for the slowest.
    virtual int mean_below_worst() const { return 0; }

    // The screen, given the lit colours.
    virtual Grid<Color15> picture(const Pose& pose, std::span<const Color15> colors) const = 0;
};

// The host and the scene must outlive these. The last two throw an Error if the hardware cannot hold the subject.

// Views on the background, with a hidden one loading while another shows.
std::unique_ptr<PaletteLayer> make_picture_layer(const Host& host, const ColorScene& scene, const Progress& progress);
// One picture, perhaps larger than the screen, which scrolls.
std::unique_ptr<PaletteLayer> make_map_layer(const Host& host, const ColorScene& scene);
// Views as hardware sprites, with three colours to a palette.
std::unique_ptr<PaletteLayer> make_sprite_layer(const Host& host, const ColorScene& scene);

}  // namespace lambent::gbc
