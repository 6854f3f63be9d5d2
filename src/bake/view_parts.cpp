#include <algorithm>
#include <map>

#include "bake/parts.h"
#include "base/parallel.h"
#include "base/pose.h"
#include "base/resize.h"

namespace lambent {
namespace {

// The parallelogram with upright sides that has the same middle and spread as a part's pixels: a screen, seen askew.
struct Patch {
    glm::vec2 middle{0};
    glm::vec2 size{0};
    float shear = 0;  // of y, for each pixel of x
};

Patch patch_of(const Surface& view, const std::vector<bool>& is_part) {
    double count = 0, xy = 0;
    glm::dvec2 sum(0), squares(0);
    for (int y = 0; y < view.height; ++y) {
        for (int x = 0; x < view.width; ++x) {
            if (!view(x, y).covered() || !is_part[view(x, y).material]) continue;
            const glm::dvec2 at(x + 0.5, y + 0.5);
            ++count;
            sum += at;
            squares += at * at;
            xy += at.x * at.y;
        }
    }
    if (count == 0) return {};
    const glm::dvec2 middle = sum / count;
    // An even spread over a width w has a variance of w * w / 12; that goes for each pixel too.
    glm::dvec2 variance = squares / count - middle * middle + 1. / 12;
    const double shear = (xy / count - middle.x * middle.y) / variance.x;
    variance.y -= shear * shear * variance.x;
    return {middle, glm::sqrt(12. * variance), static_cast<float>(shear)};
}

void draw_inset(Surface& view, const std::vector<bool>& is_part, const Patch& patch, glm::vec2 fill,
                const Surface& inset, int first_material) {
    constexpr int side = 4;
    TexelMean mean;
    for (int y = 0; y < view.height; ++y) {
        for (int x = 0; x < view.width; ++x) {
            const Texel screen = view(x, y);
            if (!screen.covered() || !is_part[screen.material]) continue;
            const glm::vec3 right = perpendicular_to(screen.normal);
            const glm::mat3 onto_screen(right, glm::cross(screen.normal, right), screen.normal);
            for (int sample = 0; sample < side * side; ++sample) {
                const glm::ivec2 step(sample % side, sample / side);
                glm::vec2 at = glm::vec2(x, y) + (glm::vec2(step) + 0.5F) / float{side} - patch.middle;
                at.y -= patch.shear * at.x;
                const glm::ivec2 cell =
                    glm::floor((0.5F + at / (fill * patch.size)) * glm::vec2(inset.width, inset.height));
                Texel texel = screen;
                if (inset.contains(cell.x, cell.y) && inset(cell.x, cell.y).covered()) {
                    texel = inset(cell.x, cell.y);
                    texel.normal = onto_screen * texel.normal;
                    texel.coverage = screen.coverage;
                    texel.material += first_material;
                }
                mean.add(texel, 1);
            }
            view(x, y) = mean.take();
        }
    }
}

void show_on_views(Subject& subject, std::vector<bool> is_part, const std::filesystem::path& input,
                   const LoadInset& load_inset) {
    is_part.resize(subject.materials.size());
    std::vector<Patch> patches;
    for (const Surface& view : subject.views) patches.push_back(patch_of(view, is_part));
    const glm::vec2 face_on = std::ranges::max(patches, {}, [](const Patch& p) { return p.size.x * p.size.y; }).size;
    if (face_on.x == 0) return;
    const Subject inset = load_inset(input, inset_size(face_on.x, face_on.y));
    const glm::vec2 relative = glm::vec2(inset.views[0].width, inset.views[0].height) / face_on;
    const glm::vec2 fill = inset_fill * relative / std::max(relative.x, relative.y);
    const std::size_t run = subject.views.size() / subject.rows, inset_run = inset.views.size() / inset.rows;
    for_each_index(subject.views.size(), [&](std::size_t view) {
        draw_inset(subject.views[view], is_part, patches[view], fill, inset.views[view % run * inset_run / run],
                   static_cast<int>(subject.materials.size()));
    });
    subject.materials.insert(subject.materials.end(), inset.materials.begin(), inset.materials.end());
    subject.has_albedo |= inset.has_albedo;
}

}  // namespace

void apply_parts(Subject& subject, const PartNames& names, const InputOptions& options, const LoadInset& load_inset) {
    if (options.parts.empty() && options.hide.empty()) return;
    std::vector<PartOptions> parts;
    std::vector<glm::vec3> colors;
    std::map<std::filesystem::path, std::vector<bool>> screens;
    for (const auto& matched : match_parts(options, names)) {
        const std::size_t material = parts.size();
        const PartOptions& part = parts.emplace_back(merge_parts(matched));
        subject.materials[material].finish = finish_with(subject.materials[material].finish, part);
        colors.push_back(to_linear(part.color.value_or(Rgb8{})));
        subject.has_albedo |= part.color.has_value();
        if (!part.show.empty()) screens.try_emplace(part.show, names.size()).first->second[material] = true;
    }
    for (Surface& view : subject.views) {
        for (Texel& texel : view.cells) {
            if (texel.coverage == 0) continue;
            if (parts[texel.material].color) texel.albedo = colors[texel.material];
            if (parts[texel.material].hidden) texel = {};
        }
    }
    for (const auto& [input, is_part] : screens) show_on_views(subject, is_part, input, load_inset);
}

}  // namespace lambent
