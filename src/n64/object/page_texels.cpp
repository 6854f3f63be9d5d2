#include "n64/object/page_texels.h"

#include <algorithm>

#include "base/pose.h"
#include "n64/animation/motion.h"

namespace lambent::n64 {
namespace {

constexpr int page_texel_count = console::page_width * console::page_height;
constexpr std::array<glm::vec2, 4> texel_samples{{{-0.1F, -0.3F}, {0.1F, 0.3F}, {0.3F, -0.1F}, {-0.3F, 0.1F}}};

// The face of a chart that lies nearest to a point of the page.
struct NearestFace {
    float distance = INFINITY;
    std::size_t face = 0;
    glm::vec3 weights{0};        // of the point itself
    glm::vec3 inner_weights{0};  // of the nearest point of the face

    void consider(std::size_t candidate, const FlatTriangle& t, glm::vec2 point) {
        const glm::vec3 areas{cross(t[1] - point, t[2] - point), cross(t[2] - point, t[0] - point),
                              cross(t[0] - point, t[1] - point)};
        const float whole = cross(t[1] - t[0], t[2] - t[0]);
        const bool has_area = whole > 1e-3F;
        if (has_area && std::min({areas.x, areas.y, areas.z}) >= 0) {
            *this = {0, candidate, areas / whole, areas / whole};
            return;
        }
        for (int k = 0; k < 3; ++k) {
            const glm::vec2 edge = t[(k + 1) % 3] - t[k];
            const float along = std::clamp(glm::dot(point - t[k], edge) / (glm::dot(edge, edge) + 1e-12F), 0.F, 1.F);
            const float gap = glm::distance(point, t[k] + along * edge);
            if (gap >= distance) continue;
            glm::vec3 on_edge{0};
            on_edge[k] = 1 - along;
            on_edge[(k + 1) % 3] = along;
            // A little way in, for a ray along the very edge may miss.
            on_edge = glm::mix(on_edge, glm::vec3(1.F / 3), 0.02F);
            *this = {gap, candidate, has_area ? areas / whole : on_edge, on_edge};
        }
    }
};

std::vector<std::array<NearestFace, 4>> nearest_faces(const Chart& chart) {
    std::vector<std::array<NearestFace, 4>> nearest(page_texel_count);
    for (std::size_t i = 0; i < chart.faces.size(); ++i) {
        const FlatTriangle& t = chart.flat[i];
        const glm::ivec2 low = glm::max(glm::ivec2(glm::min(t[0], glm::min(t[1], t[2]))) - 1, 0);
        const glm::ivec2 high = glm::min(glm::ivec2(glm::max(t[0], glm::max(t[1], t[2]))) + 2,
                                         {console::page_width - 1, console::page_height - 1});
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                for (int s = 0; s < 4; ++s) {
                    NearestFace& sample = nearest[y * console::page_width + x][s];
                    if (sample.distance > 0) sample.consider(chart.faces[i], t, glm::vec2(x, y) + texel_samples[s]);
                }
            }
        }
    }
    return nearest;
}

// Whether a texel's first two samples say all that there is to say. Stricter limits are slower, and smooth more edges.
bool look_alike(const SurfacePoint& a, const SurfacePoint& b) {
    constexpr float least_cosine = 0.94F, most_contrast = 0.09F;
    return a.alpha == b.alpha && glm::dot(a.normal, b.normal) > least_cosine &&
           glm::distance(glm::sqrt(a.albedo), glm::sqrt(b.albedo)) < most_contrast;
}

// Whether two texels of a square of four see nearly the same sky. Stricter limits are slower, and keep creases sharper.
bool share_a_view(const SurfacePoint& a, const SurfacePoint& b, float texel_size) {
    constexpr float least_cosine = 0.75F, most_texels = 2.5F;
    return glm::dot(a.smooth_normal, b.smooth_normal) > least_cosine &&
           glm::distance(a.position, b.position) < most_texels * texel_size;
}

class PageBaker {
public:
    PageBaker(const LowPoly& low_poly, const Projector& projector) : low_poly_(low_poly), projector_(projector) {}

    void add(const Chart& chart) {
        const auto nearest = nearest_faces(chart);
        const TexelMask mask = texels_read(chart);
        std::vector<int> found, missed;
        // Along a Z curve, so that each bundle of occlusion rays starts close together.
        for (int i = 0; i < page_texel_count; ++i) {
            const int x = (i & 1) | (i >> 1 & 2) | (i >> 2 & 4) | (i >> 3 & 56),
                      y = (i >> 1 & 1) | (i >> 2 & 2) | (i >> 3 & 4) | (i >> 6 & 24);
            const int index = y * console::page_width + x;
            if (i % 4 == 0) leader_ = points_.size();
            if (mask[y] >> x & 1)
                (bake_texel(index, nearest[index], 0.5F / chart.density) ? found : missed).push_back(index);
        }
        for (const int index : missed) borrowings_.emplace_back(index, closest_to(index, found));
    }

    PageTexels finish(const Occluders& occluders) {
        std::vector<float> shares(points_.size());
        for (const RayScene& rays : occluders) {
            const bool is_still = low_poly_.influences.empty();
            const std::vector<SkyView> views = sky_views(rays, is_still ? points_ : points_on(rays), teams_);
            for (std::size_t i = 0; i < views.size(); ++i)
                shares[i] += views[i].share / static_cast<float>(occluders.size());
            if (!is_still) continue;
            page_.views.resize(page_texel_count);
            for (std::size_t i = 0; i < views.size(); ++i) page_.views[indices_[i]] = views[i];
            for (const auto& [index, donor] : borrowings_) page_.views[index] = page_.views[donor];
        }
        for (std::size_t i = 0; i < shares.size() && !occluders.empty(); ++i)
            page_.texels[indices_[i]].albedo *= occlusion_factor(shares[i]);
        for (const auto& [index, donor] : borrowings_) page_.texels[index] = page_.texels[donor];
        return std::move(page_);
    }

private:
    // The texels' points, on the model in another pose.
    std::vector<SurfacePoint> points_on(const RayScene& posed) const {
        std::vector<SurfacePoint> points;
        for (std::size_t i = 0; i < hits_.size(); ++i) {
            const Mesh& mesh = posed.meshes()[hits_[i].mesh];
            const auto corner = [&](int k) { return mesh.vertices[mesh.triangles[hits_[i].triangle][k]].position; };
            const glm::vec3 front = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
            const bool shows_front = glm::dot(points_[i].face_normal, hits_[i].normal) > 0;
            points.emplace_back(posed.surface_at(hits_[i])).face_against(shows_front ? -front : front);
        }
        return points;
    }

    static int closest_to(int index, const std::vector<int>& others) {
        const auto place = [](int i) { return glm::vec2(i % console::page_width, i / console::page_width); };
        const auto distance = [&](int other) { return glm::distance(place(other), place(index)); };
        return others.empty() ? index : *std::ranges::min_element(others, {}, distance);
    }

    bool bake_texel(int index, const std::array<NearestFace, 4>& samples, float footprint) {
        const Face& face = low_poly_.faces[samples[0].face];
        Texel& texel = page_.texels[index];
        texel = {.normal = unit_or(low_poly_.area_vector(face), {0, 0, 1}), .albedo = glm::vec3(0.1F), .coverage = 1};
        for (int k = 0; k < 3; ++k) page_.positions[index] += samples[0].inner_weights[k] * low_poly_.corner(face, k);
        if (!low_poly_.influences.empty()) {
            InfluenceSum sum;
            for (int k = 0; k < 3; ++k) sum.add(low_poly_.influences[samples[0].face][k], samples[0].inner_weights[k]);
            page_.influences.resize(page_texel_count);
            page_.influences[index] = sum.mean();
        }
        // Filtering gives less weight to texels farther outside.
        page_.weights[index] = std::max(1 - 0.7F * samples[0].distance, 0.1F) * (0.1F + std::sqrt(face.openness));

        glm::vec3 albedo{0}, normal{0};
        float weight = 0, alpha = 0, count = 0;
        for (const NearestFace& sample : samples) {
            std::optional<ModelPoint> point = projector_.project(sample.face, sample.weights, footprint);
            if (!point && sample.distance > 0) point = projector_.project(sample.face, sample.inner_weights, footprint);
            if (!point) continue;
            if (count++ == 0) {
                points_.push_back(*point);
                hits_.push_back(point->hit);
                indices_.push_back(index);
                if (!share_a_view(points_[leader_], *point, 2 * footprint)) leader_ = points_.size() - 1;
                teams_.push_back(static_cast<int>(leader_));
            }
            const float share = point->alpha + 1e-3F;
            albedo += share * point->albedo;
            normal += share * point->normal;
            weight += share;
            alpha += point->alpha;
            if (count == 2 && look_alike(points_.back(), *point)) break;
        }
        if (count > 0)
            texel = {.normal = unit_or(normal, texel.normal), .albedo = albedo / weight, .coverage = alpha / count};
        return count > 0;
    }

    const LowPoly& low_poly_;
    const Projector& projector_;
    PageTexels page_{std::vector<Texel>(page_texel_count), std::vector<glm::vec3>(page_texel_count, glm::vec3(0)),
                     std::vector<float>(page_texel_count)};
    std::vector<SurfacePoint> points_;  // one for each texel that found the model
    std::vector<Hit> hits_;
    std::vector<int> indices_, teams_;
    std::size_t leader_ = 0;                       // the first point of the team that the next may join
    std::vector<std::pair<int, int>> borrowings_;  // for each that did not, itself and the one that it copies
};

}  // namespace

Occluders occluders_of(const Model& model) {
    // More poses blur the shade that limbs cast on each other as they pass, and each costs all the rays again.
    constexpr std::size_t poses = 3;
    Occluders occluders;
    if (!model.motion) occluders.emplace_back(model.materials, model.meshes);
    for (std::size_t pose = 0; model.motion && pose < poses; ++pose) {
        const std::vector<glm::mat4>& bones =
            model.motion.keys[(2 * pose + 1) * model.motion.keys.size() / (2 * poses)];
        std::vector<Mesh> meshes = model.meshes;
        for (Mesh& mesh : meshes) {
            for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
                Vertex& vertex = mesh.vertices[i];
                const glm::mat4 matrix = blended(bones, mesh.influences[i]);
                vertex.position = matrix * glm::vec4(vertex.position, 1);
                vertex.normal = unit_or(glm::mat3(matrix) * vertex.normal, vertex.normal);
            }
        }
        occluders.emplace_back(model.materials, std::move(meshes));
    }
    return occluders;
}

PageTexels bake_page(const PageLayout& layout, const LowPoly& low_poly, const Projector& projector,
                     const Occluders& occluders) {
    PageBaker baker(low_poly, projector);
    for (const Chart& chart : layout.charts) baker.add(chart);
    return baker.finish(occluders);
}

}  // namespace lambent::n64
