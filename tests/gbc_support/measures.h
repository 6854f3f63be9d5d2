#pragma once

#include <optional>

#include "gbc_support/debugger.h"

// Judges what an emulator shows. The references here are worked out from the subject alone, in floating point.
namespace lambent::test {

// Of a --look classic ROM: the share of lit pixels with the wrong shade, over every `step`th view and light.
double measure_wrong_shade(const Built& built, int step = 1);

struct RelitError {
    double psnr;
    // The mean step in the error between neighbours across the borders of tiles, over that inside them.
    double seam_ratio;
};

// Of a colour ROM: the PSNR over lit pixels, in sRGB, over every `step`th of 64 lights on the hemisphere and all views.
RelitError measure_relit(const Built& built, int step = 1, int preset = 0);
inline double measure_relit_psnr(const Built& built, int step = 1, int preset = 0) {
    return measure_relit(built, step, preset).psnr;
}

// The buttons for each frame.
using Script = std::vector<int>;
Script random_script(int frames, unsigned seed, int allowed_buttons = 255);

// Checks that each frame is the whole picture of a pose that was asked for lately.
class PictureChecker {
public:
    explicit PictureChecker(const Built& built) : built_(&built) {}

    void ask(const gbc::Pose& pose);
    // Leaves out the lines where the help may be, if asked to. On a mismatch, gives the likeliest of those pictures.
    std::optional<Screenshot> mismatch(const Screenshot& frame, bool ignore_help = false);

private:
    const Screenshot& prediction(const gbc::Pose& pose);

    const Built* built_;
    std::vector<gbc::Pose> poses_;
    std::map<std::array<int, 6>, Screenshot> predictions_;
};

}  // namespace lambent::test
