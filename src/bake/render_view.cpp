#include "bake/render_view.h"

#include <tbb/parallel_for.h>

#include "base/resize.h"
#include "light/lighting.h"

namespace lambent {
namespace {

constexpr int samples = RayScene::bundle;
constexpr int block_side = 4;  // a block's sky rays make one bundle

// A lattice in which no two samples share a row or a column, so that an edge of any slope passes through 16 levels.
glm::vec2 sample_offset(int sample) { return (glm::vec2(sample, (sample * 7 + 3) % samples) + 0.5F) / float{samples}; }

class ViewRenderer {
public:
    ViewRenderer(const RayScene& rays, const Camera& camera, float moment)
        : rays_(rays),
          camera_(camera),
          moment_(moment),
          to_world_(glm::transpose(camera.rotation)),
          forward_(-to_world_[2]) {
        for (int sample = 0; sample < samples; ++sample) {
            const glm::vec2 offset = camera.window.pixel * sample_offset(sample);
            offsets_[sample] = to_world_ * glm::vec3(offset.x, -offset.y, 0);
        }
    }

    void render_block(Surface& view, int left, int top, TexelMean& mean) const {
        std::array<SurfacePoint, samples> points;
        std::array<Texel*, samples> texels{};
        std::size_t count = 0;
        for (int y = top; y < std::min(top + block_side, view.height); ++y) {
            for (int x = left; x < std::min(left + block_side, view.width); ++x) {
                view(x, y) = render_pixel(x, y, mean, points[count]);
                if (view(x, y).coverage > 0) texels[count++] = &view(x, y);
            }
        }
        const std::vector<float> shares = rays_.sky_shares(std::span(points).first(count), sky_, camera_.views);
        for (std::size_t index = 0; index < count; ++index) texels[index]->occlusion = shares[index];
    }

private:
    // Each triangle in the pixel is shaded once, at the middle of its samples. `main` is the one with the most.
    Texel render_pixel(int x, int y, TexelMean& mean, SurfacePoint& main) const {
        const Window& window = camera_.window;
        const glm::vec2 corner(x - 0.5F * camera_.size.width, 0.5F * camera_.size.height - y);
        const glm::vec3 origin =
            camera_.centre + to_world_ * glm::vec3(window.middle + window.pixel * corner, window.front);
        std::array<glm::vec3, samples> origins{};
        for (int sample = 0; sample < samples; ++sample) origins[sample] = origin + offsets_[sample];
        std::array<Hit, samples> hits = rays_.cast(origins, forward_, BackFaces::skip);
        int covered = 0;
        int most = 0;
        for (int sample = 0; sample < samples; ++sample) {
            Hit hit = hits[sample];
            if (!hit) continue;
            int count = 1;
            const bool is_filtered = !rays_.materials()[rays_.meshes()[hit.mesh].material].inset;
            for (int other = sample + 1; other < samples && is_filtered; ++other) {
                if (hits[other].mesh != hit.mesh || hits[other].triangle != hit.triangle) continue;
                hit.u += hits[other].u;
                hit.v += hits[other].v;
                hits[other].mesh = -1;
                ++count;
            }
            hit.u /= count;
            hit.v /= count;
            // The samples of one triangle may lie far apart, so none stands for less than a quarter of the pixel.
            SurfacePoint point =
                rays_.surface_at(hit, window.pixel * std::sqrt(std::max(count / float{samples}, 0.25F)), moment_);
            point.face_against(forward_);
            mean.add({camera_.rotation * point.normal, point.albedo, 1, 1, static_cast<std::uint16_t>(point.material)},
                     count);
            covered += count;
            if (count > most) main = point;
            most = std::max(most, count);
        }
        mean.add({}, samples - covered);
        return mean.take();
    }

    const RayScene& rays_;
    const Camera& camera_;
    float moment_;
    glm::mat3 to_world_;
    glm::vec3 forward_;
    std::array<glm::vec3, samples> offsets_{};
    // Fixed to the model, so that occlusion holds still as it turns.
    std::vector<glm::vec3> sky_ = fibonacci_directions(32, true);
};

// The blocks in which a ray might meet something. Most of a view is empty.
Grid<std::uint8_t> blocks_to_render(const RayScene& rays, const Camera& camera) {
    const glm::vec2 size = glm::vec2(camera.size.width, camera.size.height) / float{block_side};
    Grid<std::uint8_t> blocks(static_cast<int>(std::ceil(size.x)), static_cast<int>(std::ceil(size.y)));
    const glm::mat3 widening(glm::abs(camera.rotation[0]), glm::abs(camera.rotation[1]), glm::abs(camera.rotation[2]));
    const float block = block_side * camera.window.pixel;
    for (const Bounds& box : rays.boxes()) {
        const glm::vec2 offset = glm::vec2(camera.rotation * (box.centre() - camera.centre)) - camera.window.middle;
        const glm::vec2 middle = 0.5F * size + glm::vec2(offset.x, -offset.y) / block;
        const glm::vec2 reach = glm::vec2(widening * box.size()) / (2 * block) + 0.01F;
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
    const Grid<std::uint8_t> blocks = blocks_to_render(rays, camera);
    tbb::parallel_for(0, blocks.height, [&](int y) {
        TexelMean mean;
        for (int x = 0; x < blocks.width; ++x) {
            if (blocks(x, y)) renderer.render_block(view, x * block_side, y * block_side, mean);
        }
    });
    return view;
}

}  // namespace lambent
