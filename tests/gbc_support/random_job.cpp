#include "gbc_support/random_job.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace lambent::test {

RandomJob::RandomJob(unsigned seed, int most_width, int most_height) : random_(seed) {
    kind = std::array{"compiled", "direct", "palette", "hicolor", "sprites", "map"}[any(0, 5)];
    const bool sprites = kind == "sprites", lit_colors = kind != "compiled" && kind != "direct";
    shape = {any(3, sprites ? 56 : most_width),
             any(3, sprites ? 56 : most_height),
             kind == "map" ? 1 : any(1, 4),
             any(0, 3) == 0,
             any(0, 1) == 0,
             static_cast<float>(any(0, 4)) / 6,
             seed};
    flags[sprites || kind == "map" ? "layer" : "engine"] = kind;
    sometimes("dither", std::array{"none", "ordered", "noise"}[any(0, 2)]);
    sometimes("outline", "true");
    sometimes("rim", "604020");
    sometimes("toon", std::to_string(any(2, 8)));
    sometimes("lcd", "raw");
    sometimes("background", "204060");
    if (kind != "direct") sometimes("highlight", "0.6");
    lit_colors ? sometimes("second-light", "2040a0") : sometimes("look", "classic");
    if (kind == "compiled") sometimes("cycles", std::to_string(any(5000, 400000)));
}

void RandomJob::sometimes(const std::string& flag, const std::string& value) {
    if (any(0, 2) == 0) flags[flag] = value;
}

std::string RandomJob::description() const {
    return fmt::format("seed {}: {}x{}, {} views, {}", shape.seed, shape.width, shape.height, shape.views,
                       testing::PrintToString(flags));
}

unsigned first_seed() { return GTEST_FLAG_GET(shuffle) ? 100 * testing::UnitTest::GetInstance()->random_seed() : 1; }

}  // namespace lambent::test
