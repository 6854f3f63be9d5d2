#include "import/image/metal_colors.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <map>

namespace lambent {
namespace {

constexpr float least_gloss_tint = 0.05F;  // between a reflection's channels; lower catches duller metals, and noise
constexpr float most_nonmetal = 0.2F;      // of the light that black plastic reflects, short of its very rim
constexpr float blackest_diffuse = 0.02F;  // of the glossy colour; any more, and the surface is paint
constexpr float metal_brightness = 0.9F;   // where only a metal's hue is known

float strongest_channel(glm::vec3 color) { return std::max({color.r, color.g, color.b}); }

// Blender 3 writes a white glossy colour for metal and for black plastic alike. The finished picture tells which.
struct WhiteGlossPart {
    std::vector<std::size_t> pixels;
    glm::vec3 rendered{0};
    float coverage = 0;
};

}  // namespace

void add_metal_colors(Frame& render, const Image& glossy, const Image& combined) {
    if (render.albedo->size() != glossy.size() || render.shape.size() != glossy.size()) return;
    auto& albedo = std::get<Image::Floats>(render.albedo->pixels);
    const auto &gloss = std::get<Image::Floats>(glossy.pixels), &normals = std::get<Image::Floats>(render.shape.pixels);
    const auto* picture = combined.size() == glossy.size() ? &std::get<Image::Floats>(combined.pixels) : nullptr;
    const NameMap* materials =
        render.parts.empty() || render.parts[0].indices.cells.size() != albedo.size() ? nullptr : &render.parts[0];
    std::map<int, WhiteGlossPart> undecided;
    float paint = 0, lit_paint = 0, lit = 0;
    for (std::size_t at = 0; at < albedo.size(); ++at) {
        const glm::vec3 rendered = picture ? (*picture)[at] : glm::vec3(0);
        const float reflected = strongest_channel(gloss[at]), coverage = glm::length(glm::vec3(normals[at]));
        const bool is_tinted = reflected + strongest_channel(-gloss[at]) > least_gloss_tint;
        const bool is_black = strongest_channel(albedo[at]) < blackest_diffuse * reflected;
        lit += strongest_channel(rendered);
        if (is_black && !is_tinted && reflected >= 0.99F * coverage) {
            WhiteGlossPart& part = undecided[materials ? materials->indices.cells[at] : 0];
            part.pixels.push_back(at);
            part.rendered += rendered;
            part.coverage += reflected;
        } else if (is_tinted || (is_black && reflected > most_nonmetal)) {
            albedo[at] += glm::vec4(glm::vec3(gloss[at]), 0);
        } else if (!is_black) {
            paint += strongest_channel(albedo[at]);
            lit_paint += strongest_channel(rendered);
        }
    }
    const float exposure = paint > 0 ? lit_paint / paint : 1;
    for (const auto& [material, part] : undecided) {
        glm::vec3 color(metal_brightness);
        if (lit > 0) {
            if (strongest_channel(part.rendered) <= std::max(most_nonmetal * exposure * part.coverage, 0.F)) continue;
            color *= part.rendered / strongest_channel(part.rendered);
        } else {
            render.notes.say("metal", fmt::format("the passes hold no colour for '{}', so it is silver; render it with "
                                                  "a light on, or set the part's color",
                                                  materials ? materials->names[material] : "surface"));
        }
        for (const std::size_t at : part.pixels) albedo[at] = glm::vec4(gloss[at].r * color, albedo[at].a);
    }
}

}  // namespace lambent
