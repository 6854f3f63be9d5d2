#include "bake/render_view.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "bake/occlusion.h"
#include "base/resize.h"

namespace lambent {
namespace {

constexpr int samples = RayScene::bundle;
constexpr int block_side = 2;  // a block's first samples make one bundle

// A lattice in which no two samples share a row or a column, so that an edge of any slope passes through 16 levels.
glm::vec2 sample_offset(int sample) { return (glm::vec2(sample, (sample * 7 + 3) % samples) + 0.5F) / float{samples}; }

// Those that are always taken: a turned square about the pixel's middle. No upright or level line a third of a pixel
// wide misses it.
constexpr std::array first_samples{1, 6, 9, 14};
constexpr int firsts = first_samples.size();

// The first samples are enough if they lie on one mesh, face within this cosine of each other, and are within this many
// pixels of one plane. Stricter values smooth shallower creases and steps, for more rays.
constexpr float smooth_cosine = 0.9F, smooth_pixels = 0.2F;

class ViewRenderer {
public:
    ViewRenderer(const RayScene& rays, const Camera& camera, float moment)
        : rays_(rays),
          camera_(camera),
          moment_(moment),
          to_world_(glm::transpose(camera.rotation)),
          forward_(-to_world_[2]) {
        int first = 0, later = firsts;
        for (int sample = 0; sample < samples; ++sample) {
            const glm::vec2 offset = camera.window.pixel * sample_offset(sample);
            const int place = std::ranges::count(first_samples, sample) > 0 ? first++ : later++;
            offsets_[0][place] = to_world_ * glm::vec3(offset.x, -offset.y, 0);
            offsets_[1][place] = to_world_ * glm::vec3(camera.window.pixel - offset.x, -offset.y, 0);
        }
    }

    [[gnu::flatten]] void render_block(int left, int top, TexelMean& mean, Surface& view,
                                       Grid<PixelPoint>& points) const {
        std::array<glm::vec3, samples> origins;
        const auto pixel_at = [&](int index) {
            return glm::ivec2(left + index % block_side, top + index / block_side);
        };
        for (int index = 0; index < block_side * block_side; ++index) {
            const glm::vec3 corner = corner_of(pixel_at(index));
            for (int sample = 0; sample < firsts; ++sample)
                origins[firsts * index + sample] = corner + offsets_at(pixel_at(index))[sample];
        }
        std::array<Hit, samples> hits = rays_.cast(origins, forward_, BackFaces::skip);
        for (int index = 0; index < block_side * block_side; ++index) {
            const glm::ivec2 at = pixel_at(index);
            const std::span<Hit> own = std::span(hits).subspan(firsts * index, firsts);
            if (!view.contains(at.x, at.y) ||
                std::ranges::none_of(own, [](const Hit& hit) { return static_cast<bool>(hit); }))
                continue;
            view(at.x, at.y) = is_smooth(at, own) ? shade(own, mean, points(at.x, at.y))
                                                  : shade_finely(at, own, mean, points(at.x, at.y));
        }
    }

private:
    using Offsets = std::array<glm::vec3, samples>;  // the first samples come first

    // The right half's are the left half's mirror image, so that a symmetrical model's views are too.
    const Offsets& offsets_at(glm::ivec2 pixel) const { return offsets_[2 * pixel.x >= camera_.size.width]; }

    glm::vec3 corner_of(glm::ivec2 pixel) const {
        const Window& window = camera_.window;
        const glm::vec2 corner(pixel.x - 0.5F * camera_.size.width, 0.5F * camera_.size.height - pixel.y);
        return camera_.centre + to_world_ * glm::vec3(window.middle + window.pixel * corner, window.front);
    }

    // A second input's pixels are not filtered, as a texture's are.
    bool shows_inset(const Hit& hit) const {
        return rays_.materials()[rays_.meshes()[hit.mesh].material].inset != nullptr;
    }

    bool is_smooth(glm::ivec2 pixel, std::span<const Hit> hits) const {
        const Offsets& offsets = offsets_at(pixel);
        const Hit& first = hits[0];
        if (!first || shows_inset(first)) return false;
        const glm::vec3 normal = unit_or(first.normal, forward_);
        for (int sample = 1; sample < firsts; ++sample) {
            const Hit& hit = hits[sample];
            if (hit.mesh != first.mesh) return false;
            if (hit.triangle == first.triangle) continue;
            const glm::vec3 apart = offsets[sample] - offsets[0] + (hit.distance - first.distance) * forward_;
            if (std::abs(glm::dot(apart, normal)) > smooth_pixels * camera_.window.pixel ||
                glm::dot(hit.normal, normal) < smooth_cosine * glm::length(hit.normal))
                return false;
        }
        return true;
    }

    Texel shade_finely(glm::ivec2 pixel, std::span<const Hit> first_hits, TexelMean& mean, PixelPoint& main) const {
        std::array<glm::vec3, samples - firsts> origins;
        const glm::vec3 corner = corner_of(pixel);
        for (int sample = firsts; sample < samples; ++sample)
            origins[sample - firsts] = corner + offsets_at(pixel)[sample];
        std::array<Hit, samples> hits = rays_.cast(origins, forward_, BackFaces::skip);
        std::ranges::copy(first_hits, hits.begin() + origins.size());
        return shade(hits, mean, main);
    }

    // Each triangle in the pixel is shaded once, at the middle of its samples. `main` is on the one with the most.
    Texel shade(std::span<Hit> hits, TexelMean& mean, PixelPoint& main) const {
        const int total = static_cast<int>(hits.size());
        int covered = 0;
        int most = 0;
        for (int sample = 0; sample < total; ++sample) {
            Hit hit = hits[sample];
            if (!hit) continue;
            int count = 1;
            const bool is_filtered = !shows_inset(hit);
            for (int other = sample + 1; other < total && is_filtered; ++other) {
                if (hits[other].mesh != hit.mesh || hits[other].triangle != hit.triangle) continue;
                hit.u += hits[other].u;
                hit.v += hits[other].v;
                hits[other].mesh = -1;
                ++count;
            }
            hit.u /= count;
            hit.v /= count;
            // The samples of one triangle may lie far apart, so none stands for less than this much of the pixel.
            constexpr float least_share = 0.3F;
            const float share = std::max(static_cast<float>(count) / total, least_share);
            SurfacePoint point = rays_.surface_at(hit, camera_.window.pixel * std::sqrt(share), moment_);
            point.face_against(forward_);
            mean.add({camera_.rotation * point.normal, point.albedo, 1, 1, static_cast<std::uint16_t>(point.material)},
                     count);
            covered += count;
            if (count > most) main = {rays_.lifted(point), point.face_normal, point.smooth_normal};
            most = std::max(most, count);
        }
        mean.add({}, total - covered);
        return mean.take();
    }

    const RayScene& rays_;
    const Camera& camera_;
    float moment_;
    glm::mat3 to_world_;
    glm::vec3 forward_;
    std::array<Offsets, 2> offsets_{};
};

// The blocks in which a ray might meet something. Most of a view is empty.
Grid<std::uint8_t> blocks_to_render(const RayScene& rays, const Camera& camera) {
    const glm::vec2 size = glm::vec2(camera.size.width, camera.size.height) / float{block_side};
    Grid<std::uint8_t> blocks(static_cast<int>(std::ceil(size.x)), static_cast<int>(std::ceil(size.y)));
    const float block = block_side * camera.window.pixel;
    for (const Bounds& box : rays.boxes()) {
        const Bounds seen = turned_bounds({box.low - camera.centre, box.high - camera.centre}, camera.rotation);
        const glm::vec2 offset = glm::vec2(seen.centre()) - camera.window.middle;
        const glm::vec2 middle = 0.5F * size + glm::vec2(offset.x, -offset.y) / block;
        const glm::vec2 reach = glm::vec2(seen.size()) / (2 * block) + 0.01F;
        const glm::ivec2 first = glm::clamp(middle - reach, glm::vec2(0), size);
        const glm::ivec2 end = glm::ceil(glm::clamp(middle + reach, glm::vec2(0), size));
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) blocks(x, y) = 1;
        }
    }
    return blocks;
}

}  // namespace

Surface render_view(const RayScene& rays, const Camera& camera, float moment) {
    const ViewRenderer renderer(rays, camera, moment);
    Surface view(camera.size.width, camera.size.height);
    Grid<PixelPoint> points(view.width, view.height);
    const Grid<std::uint8_t> blocks = blocks_to_render(rays, camera);
    tbb::parallel_for(0, blocks.height, [&](int y) {
        TexelMean mean;
        for (int x = 0; x < blocks.width; ++x) {
            if (blocks(x, y)) renderer.render_block(x * block_side, y * block_side, mean, view, points);
        }
    });
    occlude_view(rays, points, camera.window.pixel, camera.views, view);
    return view;
}

}  // namespace lambent
