#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "cluster/lit_space.h"
#include "gbc/engines/shared/glosses.h"
#include "gbc/placement.h"
#include "gbc/presets.h"

namespace lambent::gbc {

// A LitSpace feature, then glow and the kind of highlight. Means of features stand for several pixels.
constexpr int feature_size = 8;
constexpr int first_color_axis = 3, glow_axis = 6, gloss_axis = 7;
using Feature = std::array<float, feature_size>;

// LitSpace's own coordinates, and back. The eye minds a wrong hue more than a wrong shade, so features stress it.
Feature stressed(Feature feature);
Feature unstressed(Feature feature);

inline float distance_squared(const Feature& a, const Feature& b) {
    Feature squares;
    for (int i = 0; i < feature_size; ++i) squares[i] = (a[i] - b[i]) * (a[i] - b[i]);
    return ((squares[0] + squares[4]) + (squares[1] + squares[5])) +
           ((squares[2] + squares[6]) + (squares[3] + squares[7]));
}

class FeatureMean {
public:
    void add(const Feature& feature, float its_weight = 1) {
        for (int i = 0; i < feature_size; ++i) sum_[i] += feature[i] * its_weight;
        weight_ += its_weight;
    }
    float weight() const { return weight_; }
    Feature mean() const {
        Feature mean = sum_;
        for (float& coordinate : mean) coordinate /= weight_;
        return mean;
    }

private:
    Feature sum_{};
    float weight_ = 0;
};

// As in ColorTile::covered.
constexpr std::uint64_t all_pixels = ~std::uint64_t{0};

struct ColorTile {
    Cell cell;
    std::uint64_t covered = 0;  // bit 8 * y + x
    std::array<Feature, 64> features{};
    std::array<const Texel*, 64> texels{};  // of the lit pixels, if entries are to be fitted to their responses
    int family = 0;                         // tiles of different families start in different palettes

    bool covers(int pixel) const { return covered >> pixel & 1; }
    bool shows_background(int y) const { return (covered >> 8 * y & 255) != 255; }
    void for_each_in_row(int y, auto visit) const {
        for (unsigned left = covered >> 8 * y & 255; left; left &= left - 1)
            visit(features[8 * y + std::countr_zero(left)]);
    }
};

// What one colour of a palette stands for.
struct Swatch {
    LitPoint point;
    Finish finish;
    // If they are not the normal's own: what N.L is, with w added to it, and the highlight's place in x and y.
    std::optional<glm::vec4> response;
    std::optional<glm::vec2> highlight_centre;
};

// The console has a table for each of a few tightnesses: the subject's tightest, and wider ones.
std::vector<float> table_tightnesses(std::span<const Gloss> glosses);
int nearest_tightness(std::span<const float> tightnesses, float wanted);

// Turns pixels into features, and features back into what the console lights.
class FeatureSpace {
public:
    // The placement must outlive this.
    FeatureSpace(const Placement& placement, const Lighting& lighting);

    const std::vector<Gloss>& glosses() const { return glosses_.kinds(); }
    std::vector<ColorTile> tiles(int view) const;
    Swatch swatch(const Feature& feature) const;
    static bool is_unlit(const Feature& feature);
    // A pixel that is not empty, as the engines try to show it.
    Swatch exact(const Pixel& pixel) const;

private:
    struct Ink {
        glm::vec3 color;
        Feature feature;
    };

    float gloss_coordinate(int gloss) const;
    Feature unlit_feature(glm::vec3 color, float stress) const;

    const Placement* placement_;
    LitSpace space_;
    Glosses glosses_;
    std::vector<Ink> inks_;  // of the unlit pixels, if they are few
};

}  // namespace lambent::gbc
