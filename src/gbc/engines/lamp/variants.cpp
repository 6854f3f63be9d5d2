#include "gbc/engines/lamp/variants.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>

#include "base/color.h"
#include "base/parallel.h"
#include "gbc/engines/lamp/color_search.h"

namespace lambent::gbc::lamp {
namespace {

// How much a colour's look by day counts against its look at night, where the lamp adds nothing. More keeps hues true
// at dusk, and leaves fewer colours for the pool.
constexpr float unlit_day_weight = 0.12F;
// At dusk, the ambient light is about this share of the lamp's.
constexpr float dusk_share = 0.15F;
// The unlit part of the screen is larger than a pool, but less looked at.
constexpr float unlit_area = 0.7F;
// Where nothing lights it, the ground around a prop must match the bare ground, or the prop stands on a square.
constexpr float ground_weight = 4;
// The rim of a pool must match the unlit cells beside it, or its cells show as blocks.
constexpr float rim_weight = 2;
// Least squares loses thin lines, so a colour counts by this power of its pixels in a tile.
constexpr float area_exponent = 0.7F;
// An edge is a step of this much in sRGB, against a colour that has at least so many of its tile's pixels. To keep it,
// a pixel may miss by this many times the step's square: more keeps more edges, in worse colours.
constexpr float least_edge = 0.2F, edge_worth = 1.4F;
constexpr int least_ground = 16;
// Relief fainter than this is noise on a smooth surface.
constexpr float least_relief = 0.15F;
// Two directions share a variant if that adds less than this to each pixel's squared error. More saves ROM, and stills
// pixels that would twinkle, but flattens the relief.
constexpr float sharing_tolerance = 0.0004F;
constexpr std::size_t most_samples = 20;  // that stand for a set, in the search for colours

constexpr int zones = 2 * rings;
int zone_of(int ring, bool is_inside) { return 2 * (ring - 1) + is_inside; }

// The mean light on each pixel of a cell, as a vector towards the lamp, for each direction and each side of a ring.
struct ZoneLight {
    std::array<std::array<std::array<glm::vec3, tile_pixels>, directions>, zones> whole{};
    // For a tile with rings, the light is the same on both sides of a cell's border.
    std::array<std::array<glm::vec3, directions>, rings + 1> bands{};
    std::array<float, zones> area{};  // shares of the pool

    explicit ZoneLight(const Pool& pool) {
        const auto vector_at = [&](glm::vec2 offset) {
            const Light light = pool.lamp().at({offset.x, -offset.y});
            return light.direction * light.color.r;
        };
        std::array<std::array<float, directions>, zones> cells{};
        std::array<std::array<float, directions>, rings + 1> pixels{};
        const int reach = std::max(pool.reach(), 0);
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const glm::vec2 pixel = glm::vec2(x, y) + 0.5F;
                const int band = pool.band_at(glm::length(pixel)), way = Polar({2 * x + 1, 2 * y + 1}).angle >> 5;
                if (band > 0) bands[band][way] += vector_at(pixel);
                ++pixels[band][way];

                const CellLight light = pool.light_at({x, y});
                if (light.level == 0) continue;
                const int zone = zone_of(light.ring(), light.is_inside());
                ++cells[zone][light.direction()];
                area[zone] += 1 / (3.F * static_cast<float>(reach * reach + 1));
                for (int i = 0; i < tile_pixels; ++i)
                    whole[zone][light.direction()][i] += vector_at(glm::vec2(x + i % 8, y + i / 8) - 3.5F);
            }
        }
        for (int way = 0; way < directions; ++way) {
            for (int band = 0; band <= rings; ++band) bands[band][way] /= std::max(pixels[band][way], 1.F);
            for (int zone = 0; zone < zones; ++zone) {
                for (glm::vec3& vector : whole[zone][way]) vector /= std::max(cells[zone][way], 1.F);
            }
        }
    }
};

using TileSamples = std::array<Sample, tile_pixels>;

// The albedos that cover smooth areas, anywhere in the tileset.
struct SurfaceUse {
    int number = 0;
    bool is_ground = false;  // it covers a whole tile
};
using Surfaces = std::map<std::array<float, 3>, SurfaceUse>;

Surfaces find_surfaces(const Tileset& tileset) {
    Surfaces surfaces;
    for (const Tileset::Tile& tile : tileset.tiles) {
        const bool is_ground = tile.is_ground();
        for (int i = 0; i < tile_pixels; ++i) {
            const glm::vec3 albedo = tile.texels[i].albedo;
            if (!tile.is_smooth[i]) continue;
            const SurfaceUse first{static_cast<int>(surfaces.size())};
            surfaces.try_emplace({albedo.r, albedo.g, albedo.b}, first).first->second.is_ground |= is_ground;
        }
    }
    return surfaces;
}

// What each pixel of a tile wants to look like.
class TileSampler {
public:
    TileSampler(const Tileset::Tile& tile, const Surfaces& surfaces) : tile_(&tile) {
        float total = 0;
        for (int i = 0; i < tile_pixels; ++i) {
            const glm::vec3 albedo = tile.texels[i].albedo;
            const auto count = std::ranges::count(tile.texels, albedo, &Texel::albedo);
            total += weights_[i] = std::pow(static_cast<float>(count), area_exponent - 1);
            day_[i] = seen(albedo);
            const auto found = surfaces.find({albedo.r, albedo.g, albedo.b});
            surfaces_[i] = found == surfaces.end() ? -1 : found->second.number;
            grounds_[i] = found != surfaces.end() && found->second.is_ground ? ground_weight : 1;
        }
        for (float& weight : weights_) weight *= tile.weight / total;
    }

    TileSamples by_day() const {
        TileSamples samples;
        for (int i = 0; i < tile_pixels; ++i)
            samples[i] = {{.day = day_[i]}, 0, weights_[i] * grounds_[i], surfaces_[i]};
        return samples;
    }

    TileSamples unlit(const LampLight& light) const {
        TileSamples samples;
        for (int i = 0; i < tile_pixels; ++i) samples[i] = sample(i, light, 0, unlit_area * grounds_[i], 0);
        return samples;
    }

    TileSamples lit(const LampLight& light, const ZoneLight& zones_light, int zone, int way) const {
        TileSamples samples;
        const int band = (zone + 1) / 2;
        for (int i = 0; i < tile_pixels; ++i) {
            const glm::vec3 vector =
                tile_->shows_rings ? zones_light.bands[band][way] : zones_light.whole[zone][way][i];
            const float gain = std::max(0.F, glm::dot(tile_->texels[i].normal, vector));
            const bool is_even = tile_->shows_rings && std::abs(gain - vector.z) <= least_relief * vector.z;
            samples[i] = sample(i, light, is_even ? vector.z : gain,
                                zones_light.area[zone] / directions * (zone == 0 ? rim_weight : 1),
                                is_even && tile_->is_smooth[i] ? band : -1);
        }
        return samples;
    }

private:
    Sample sample(int pixel, const LampLight& light, float gain, float area, int band) const {
        const float ambient_share = dusk_share / (dusk_share + gain), weight = area * weights_[pixel];
        return {{seen(tile_->texels[pixel].albedo * (light.ambient + light.color * gain)), day_[pixel]},
                weight,
                weight * unlit_day_weight * ambient_share * ambient_share,
                band < 0 || surfaces_[pixel] < 0 ? -1 : surfaces_[pixel] * (rings + 1) + band};
    }

    const Tileset::Tile* tile_;
    std::array<float, tile_pixels> weights_{}, grounds_{};
    std::array<glm::vec3, tile_pixels> day_{};
    std::array<int, tile_pixels> surfaces_{};
};

// Joins samples that are alike, on ever coarser grids, until few are left.
SampleSet summarize(std::vector<Sample> samples, bool is_unlit) {
    for (float steps = 48; steps == 48 || (samples.size() > most_samples && steps > 1); steps *= 0.7F) {
        std::vector<std::pair<std::uint64_t, int>> order;
        for (int i = 0; i < std::ssize(samples); ++i) {
            const glm::ivec3 night = samples[i].wanted.night * steps,
                             day = samples[i].wanted.day * steps * (samples[i].night_weight > 0 ? 0.4F : 1);
            std::uint64_t key = samples[i].swatch + 1;
            for (const int digit : {night.r, night.g, night.b, day.r, day.g, day.b}) key = key << 7 | (digit & 127);
            order.emplace_back(key, i);
        }
        std::ranges::sort(order);
        std::vector<Sample> joined;
        for (std::size_t i = 0; i < order.size(); ++i) {
            const Sample& next = samples[order[i].second];
            if (i == 0 || order[i].first != order[i - 1].first) {
                joined.push_back(next);
                continue;
            }
            Sample& sum = joined.back();
            if ((sum.night_weight += next.night_weight) > 0)
                sum.wanted.night += (next.wanted.night - sum.wanted.night) * (next.night_weight / sum.night_weight);
            if ((sum.day_weight += next.day_weight) > 0)
                sum.wanted.day += (next.wanted.day - sum.wanted.day) * (next.day_weight / sum.day_weight);
        }
        samples = std::move(joined);
    }
    return {std::move(samples), is_unlit};
}

// Where two of the artist's colours meet and would be shown as one, the rarer takes the next best on its own side.
void keep_edges(const TileSamples& samples, const FittedPalette& palette, bool is_unlit, TilePixels& pixels) {
    const TilePixels nearest = pixels;
    const auto count_of = [&](int pixel) {
        return std::ranges::count(samples, samples[pixel].wanted.day, [](const Sample& s) { return s.wanted.day; });
    };
    for (int i = 0; i < tile_pixels; ++i) {
        const Sample& own = samples[i];
        for (const int other : {i % 8 > 0 ? i - 1 : i, i % 8 < 7 ? i + 1 : i, i >= 8 ? i - 8 : i, i < 56 ? i + 8 : i}) {
            const glm::vec3 drawn = own.wanted.day - samples[other].wanted.day;
            if (nearest[other] != pixels[i] || glm::length(drawn) < least_edge ||
                count_of(other) < std::max<int>(count_of(i) + 1, least_ground))
                continue;
            const bool by_day = own.night_weight == 0;
            const auto look = [&](const Appearance& appearance) { return by_day ? appearance.day : appearance.night; };
            const glm::vec3 step = look(own.wanted) - look(samples[other].wanted);
            float least = edge_worth * glm::dot(step, step);
            for (int color = 0; color < 4; ++color) {
                const glm::vec3 miss = look(palette.colors[color]) - look(palette.colors[nearest[other]]) - step;
                if (color == nearest[other] || (is_unlit && !palette.ignores_lamp[color]) ||
                    glm::dot(miss, miss) >= least)
                    continue;
                least = glm::dot(miss, miss);
                pixels[i] = color;
            }
        }
    }
}

Variant paint(const TileSamples& samples, const ColorChoice& choice, std::size_t set, bool is_unlit) {
    Variant variant{choice.palette_of[set]};
    const FittedPalette& palette = choice.palettes[variant.palette];
    for (int i = 0; i < tile_pixels; ++i) variant.pixels[i] = palette.nearest(choice.matched(samples[i]), is_unlit);
    keep_edges(samples, palette, is_unlit, variant.pixels);
    return variant;
}

// A tile's sets are its unlit self, and then one for each palette that it may choose.
int zones_a_set(const Tileset::Tile& tile) { return tile.shows_rings ? 2 : 1; }

class TilesetLighter {
public:
    TilesetLighter(const Tileset& tileset, const LampLight& light)
        : tileset_(tileset), light_(light), zones_(Pool(light.radius, light.height)) {
        const Surfaces surfaces = find_surfaces(tileset);
        for (const Tileset::Tile& tile : tileset.tiles) {
            samplers_.emplace_back(tile, surfaces);
            first_sets_.push_back(first_sets_.back() + 1 + zones / zones_a_set(tile));
        }
    }

    std::vector<SampleSet> night_sets() const {
        std::vector<SampleSet> sets(first_sets_.back());
        for_each_index(samplers_.size(), [&](std::size_t tile) {
            const TileSamples unlit = samplers_[tile].unlit(light_);
            sets[first_sets_[tile]] = summarize({unlit.begin(), unlit.end()}, true);
            const int step = zones_a_set(tileset_.tiles[tile]);
            for (int first = 0; first < zones; first += step) {
                std::vector<Sample> samples;
                for (int i = 0; i < step * directions; ++i) {
                    std::ranges::copy(samplers_[tile].lit(light_, zones_, first + i / directions, i % directions),
                                      std::back_inserter(samples));
                }
                sets[first_sets_[tile] + 1 + first / step] = summarize(std::move(samples), false);
            }
        });
        return sets;
    }

    std::vector<SampleSet> day_sets() const {
        std::vector<SampleSet> sets;
        for (const TileSampler& sampler : samplers_) {
            const TileSamples samples = sampler.by_day();
            sets.push_back(summarize({samples.begin(), samples.end()}, false));
        }
        return sets;
    }

    TileVariants variants_of(std::size_t tile, const ColorChoice& night, const ColorChoice& day) const {
        const TileSampler& sampler = samplers_[tile];
        TileVariants variants{tileset_.tiles[tile].shows_rings,
                              paint(sampler.unlit(light_), night, first_sets_[tile], true),
                              paint(sampler.by_day(), day, tile, false)};
        const int step = zones_a_set(tileset_.tiles[tile]);
        for (int first = 0; first < zones; first += step) {
            const std::size_t set = first_sets_[tile] + 1 + first / step;
            const auto& colors = night.palettes[night.palette_of[set]].colors;
            const auto stored = [&](int way, int zone) -> Variant& { return variants.lit[zone / 2][way][zone % 2]; };
            for (int way = 0; way < directions; ++way) {
                // The error of showing each earlier direction's variants here, and last of showing its own.
                std::vector<float> errors(way + 1);
                float weight = 0;
                for (int zone = first; zone < first + step; ++zone) {
                    const TileSamples samples = sampler.lit(light_, zones_, zone, way);
                    stored(way, zone) = paint(samples, night, set, false);
                    for (int i = 0; i < tile_pixels; ++i) {
                        weight += samples[i].night_weight;
                        const Sample sample = night.matched(samples[i]);
                        for (int other = 0; other <= way; ++other)
                            errors[other] += error_of(sample, colors[stored(other, zone).pixels[i]]);
                    }
                }
                errors[way] += sharing_tolerance * weight;
                const auto best = static_cast<int>(std::ranges::min_element(errors) - errors.begin());
                for (int zone = first; zone < first + step; ++zone) stored(way, zone) = stored(best, zone);
            }
        }
        return variants;
    }

private:
    const Tileset& tileset_;
    LampLight light_;
    ZoneLight zones_;
    std::vector<TileSampler> samplers_;
    std::vector<std::size_t> first_sets_{0};
};

}  // namespace

Variant TileVariants::under(CellLight light) const {
    if (light.level == 0) return unlit;
    const Sides& sides = lit[light.ring() - 1][light.direction()];
    if (!shows_rings) return sides[light.is_inside()];
    const RingMask mask = ring_mask(light.crossing(), light.angle);
    Variant variant{sides[0].palette};
    for (int i = 0; i < tile_pixels; ++i) variant.pixels[i] = sides[mask[i / 8] >> (7 - i % 8) & 1].pixels[i];
    return variant;
}

LitTileset light_tileset(const Tileset& tileset, const LampLight& asked, int palettes, const Progress& progress) {
    // A game may change the lamp's colour, so no channel is left out of the fit.
    constexpr float least_channel_share = 0.3F, dimmest_lamp = 0.5F;
    LampLight light = asked;
    light.color = glm::max(light.color,
                           least_channel_share * std::max({light.color.r, light.color.g, light.color.b, dimmest_lamp}));

    progress("choosing colours", 0);
    const TilesetLighter lighter(tileset, light);
    LitTileset lit{std::vector<TileVariants>(tileset.tiles.size())};
    // The rest are free to be other colours by day.
    const int unlit_palettes = (palettes + 1) / 2;
    const ColorChoice night = choose_night_colors(lighter.night_sets(), palettes, unlit_palettes, light.ambient);
    const ColorChoice day = choose_day_colors(lighter.day_sets(), night.palettes);
    progress("lighting tiles", 0);
    for_each_index(lit.tiles.size(),
                   [&](std::size_t tile) { lit.tiles[tile] = lighter.variants_of(tile, night, day); });
    for (int i = 0; i < 4 * palettes; ++i) {
        const FittedPalette& palette = night.palettes[i / 4];
        const glm::vec3 albedo = linear_of(palette.colors[i % 4].day);
        const glm::vec3 from_lamp = glm::max(linear_of(palette.colors[i % 4].night) - albedo * light.ambient, 0.F);
        lit.night_colors.push_back({albedo, palette.ignores_lamp[i % 4] ? glm::vec3(0) : from_lamp / light.color});
        lit.day_colors.push_back({linear_of(day.palettes[i / 4].colors[i % 4].day)});
    }
    return lit;
}

}  // namespace lambent::gbc::lamp
