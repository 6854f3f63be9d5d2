#include "bake/ray_scene.h"

#include <embree3/rtcore.h>

#include <algorithm>
#include <bit>
#include <new>
#include <stdexcept>
#include <utility>

#include "base/pose.h"

namespace lambent {
namespace {

struct RayContext : RTCIntersectContext {
    RayContext(const RayScene& rays, bool coherent) : scene(rays) {
        rtcInitIntersectContext(this);
        if (coherent) flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    }

    const RayScene& scene;
    std::span<const glm::vec3> views;  // as for sky_shares
};

// Rejects the hits for which `is_unseen(context, hit, face normal, ray's direction)` holds.
template <class Test>
void reject_hits(const RTCFilterFunctionNArguments* arguments, const Test& is_unseen) {
    const auto& context = *static_cast<const RayContext*>(arguments->context);
    const unsigned n = arguments->N;
    RTCHitN* hits = arguments->hit;
    RTCRayN* rays = arguments->ray;
    for (unsigned i = 0; i < n; ++i) {
        if (arguments->valid[i] == 0) continue;
        const Hit hit{static_cast<int>(RTCHitN_geomID(hits, n, i)), static_cast<int>(RTCHitN_primID(hits, n, i)),
                      RTCHitN_u(hits, n, i), RTCHitN_v(hits, n, i)};
        const glm::vec3 normal(RTCHitN_Ng_x(hits, n, i), RTCHitN_Ng_y(hits, n, i), RTCHitN_Ng_z(hits, n, i));
        const glm::vec3 direction(RTCRayN_dir_x(rays, n, i), RTCRayN_dir_y(rays, n, i), RTCRayN_dir_z(rays, n, i));
        if (is_unseen(context, hit, normal, direction)) arguments->valid[i] = 0;
    }
}

bool is_culled(const RayScene& scene, const Hit& hit, glm::vec3 normal, glm::vec3 direction) {
    return glm::dot(normal, direction) > 0 && !scene.materials()[scene.meshes()[hit.mesh].material].double_sided;
}

void skip_back_faces(const RTCFilterFunctionNArguments* arguments) {
    reject_hits(arguments, [](const RayContext& context, const Hit& hit, glm::vec3 normal, glm::vec3 direction) {
        return is_culled(context.scene, hit, normal, direction);
    });
}

void skip_holes(const RTCFilterFunctionNArguments* arguments) {
    reject_hits(arguments, [](const RayContext& context, const Hit& hit, glm::vec3, glm::vec3) {
        const Mesh& mesh = context.scene.meshes()[hit.mesh];
        return !is_solid_at(context.scene.materials()[mesh.material], mesh, hit);
    });
}

void skip_holes_and_outlines(const RTCFilterFunctionNArguments* arguments) {
    reject_hits(arguments, [](const RayContext& context, const Hit& hit, glm::vec3, glm::vec3) {
        const Mesh& mesh = context.scene.meshes()[hit.mesh];
        return context.scene.is_outline(hit.mesh) || !is_solid_at(context.scene.materials()[mesh.material], mesh, hit);
    });
}

// A ray to the sky that meets a face's front stands for light that comes in through its back.
void skip_culled_faces(const RTCFilterFunctionNArguments* arguments) {
    reject_hits(arguments, [](const RayContext& context, const Hit& hit, glm::vec3 normal, glm::vec3 direction) {
        if (glm::dot(normal, direction) > 0) return false;
        if (context.scene.materials()[context.scene.meshes()[hit.mesh].material].double_sided) return false;
        // A face that is seen edge on is not seen through.
        const float edge_on = 1e-3F * glm::length(normal);
        return std::ranges::any_of(context.views, [&](glm::vec3 view) { return glm::dot(normal, view) > edge_on; });
    });
}

bool is_inside_out(const Mesh& mesh) {
    const glm::vec3 apex = mesh.vertices[mesh.triangles[0].x].position;
    double volume = 0;
    for (const glm::uvec3 corners : mesh.triangles) {
        const auto at = [&](int corner) { return mesh.vertices[corners[corner]].position - apex; };
        volume += glm::dot(at(0), glm::cross(at(1), at(2)));
    }
    return volume < 0;
}

// Whether the mesh faces inwards at another surface that lies just under nearly all of it, as a room's walls do not.
bool wraps_a_surface(const RayScene& rays, int index) {
    constexpr std::size_t samples = 64;
    constexpr float thickest = 0.12F;  // of the mesh's diagonal
    const Mesh& mesh = rays.meshes()[index];
    const Bounds bounds = bounds_of({&mesh, 1});
    const float reach = thickest * glm::length(bounds.size());
    std::size_t wrapping = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const glm::uvec3 corners = mesh.triangles[sample * mesh.triangles.size() / samples];
        const auto at = [&](int corner) { return mesh.vertices[corners[corner]].position; };
        const glm::vec3 inwards = unit_or(glm::cross(at(1) - at(0), at(2) - at(0)), {0, 0, 1});
        const Hit hit = rays.cast({(at(0) + at(1) + at(2)) / 3.F, inwards, 1e-4F * reach, reach}, BackFaces::skip);
        wrapping += hit && hit.mesh != index;
    }
    return 4 * wrapping >= 3 * samples;
}

RTCRay to_embree(const Ray& ray) {
    return {ray.origin.x, ray.origin.y, ray.origin.z, ray.nearest, ray.direction.x, ray.direction.y, ray.direction.z, 0,
            ray.farthest, ~0U};
}

// Triangles that follow each other in a mesh usually lie together.
std::vector<Bounds> boxes_around(std::span<const Mesh> meshes) {
    constexpr std::size_t most_boxes = 4096;
    std::size_t triangles = 0;
    for (const Mesh& mesh : meshes) triangles += mesh.triangles.size();
    const std::size_t run = 1 + triangles / most_boxes;
    std::vector<Bounds> boxes;
    for (const Mesh& mesh : meshes) {
        for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
            if (index % run == 0) boxes.emplace_back();
            for (int corner = 0; corner < 3; ++corner)
                boxes.back().add(mesh.vertices[mesh.triangles[index][corner]].position);
        }
    }
    return boxes;
}

struct alignas(64) Lanes {
    std::array<int, RayScene::bundle> valid{};
};

Lanes fill_bundle(RTCRay16& rays, std::span<const glm::vec3> origins, glm::vec3 direction, unsigned wanted) {
    Lanes lanes;
    for (std::size_t i = 0; i < origins.size(); ++i) {
        lanes.valid[i] = (wanted >> i & 1) != 0 ? -1 : 0;
        rays.org_x[i] = origins[i].x;
        rays.org_y[i] = origins[i].y;
        rays.org_z[i] = origins[i].z;
    }
    std::ranges::fill(rays.dir_x, direction.x);
    std::ranges::fill(rays.dir_y, direction.y);
    std::ranges::fill(rays.dir_z, direction.z);
    // Without AVX-512, Embree ignores `valid`, and skips only the rays that end before they start.
    constexpr float endless = std::numeric_limits<float>::infinity();
    std::ranges::transform(lanes.valid, rays.tfar, [](int valid) { return valid != 0 ? endless : -endless; });
    std::ranges::fill(rays.mask, ~0U);
    return lanes;
}

}  // namespace

struct RayScene::Embree {
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene{nullptr, rtcReleaseScene};

    void check() const {
        const RTCError error = rtcGetDeviceError(device.get());
        if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
        if (error != RTC_ERROR_NONE) throw std::runtime_error("Embree failed with error " + std::to_string(error));
    }
};

RayScene::RayScene(std::span<const SceneMaterial> materials, std::vector<Mesh> meshes)
    : materials_(materials), embree_(std::make_unique<Embree>()) {
    embree_->check();
    replace_meshes(std::move(meshes));
}

RayScene::~RayScene() = default;

void RayScene::replace_meshes(std::vector<Mesh> meshes) {
    embree_->scene.reset(rtcNewScene(embree_->device.get()));
    meshes_ = std::move(meshes);
    // Without this, rays slip between triangles that share an edge.
    rtcSetSceneFlags(embree_->scene.get(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION);
    has_single_sided_ =
        std::ranges::any_of(meshes_, [&](const Mesh& mesh) { return !materials_[mesh.material].double_sided; });
    outlines_.assign(meshes_.size(), false);
    for (std::size_t index = 0; index < meshes_.size(); ++index) {
        const Mesh& mesh = meshes_[index];
        if (mesh.triangles.empty()) continue;
        RTCGeometry geometry = rtcNewGeometry(embree_->device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh.vertices.data(), 0,
                                   sizeof(Vertex), mesh.vertices.size());
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.triangles.data(), 0,
                                   sizeof(glm::uvec3), mesh.triangles.size());
        const SceneMaterial& material = materials_[mesh.material];
        const bool has_holes = material.alpha_mode != AlphaMode::opaque;
        if (has_holes) rtcSetGeometryIntersectFilterFunction(geometry, skip_holes);
        outlines_[index] = !material.double_sided && meshes_.size() > 1 && is_inside_out(mesh);
        if (has_holes || outlines_[index]) rtcSetGeometryOccludedFilterFunction(geometry, skip_holes_and_outlines);
        rtcCommitGeometry(geometry);
        rtcAttachGeometryByID(embree_->scene.get(), geometry, index);
        rtcReleaseGeometry(geometry);
    }
    rtcCommitScene(embree_->scene.get());
    embree_->check();
    for (int index = 0; index < std::ssize(meshes_); ++index)
        outlines_[index] = outlines_[index] && wraps_a_surface(*this, index);
    boxes_ = boxes_around(meshes_);
    Bounds bounds;
    for (const Bounds& box : boxes_) bounds.add(box);
    clearance_ = bounds.empty() ? 0 : 1e-4F * glm::length(bounds.size()) + 1e-6F * glm::length(bounds.centre());
}

Hit RayScene::cast(const Ray& ray, BackFaces back_faces) const {
    RayContext context(*this, false);
    if (back_faces == BackFaces::skip && has_single_sided_) context.filter = skip_back_faces;
    RTCRayHit query{to_embree(ray)};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(embree_->scene.get(), &context, &query);
    return {static_cast<int>(query.hit.geomID),
            static_cast<int>(query.hit.primID),
            query.hit.u,
            query.hit.v,
            query.ray.tfar,
            {query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z}};
}

bool RayScene::is_blocked(const Ray& ray) const {
    RayContext context(*this, false);
    RTCRay query = to_embree(ray);
    rtcOccluded1(embree_->scene.get(), &context, &query);
    return query.tfar < 0;
}

std::array<Hit, RayScene::bundle> RayScene::cast(std::span<const glm::vec3> origins, glm::vec3 direction,
                                                 BackFaces back_faces) const {
    RayContext context(*this, true);
    std::array<Hit, bundle> hits;
    // A filter is slow, and few rays first meet a back face, so only those are cast again with one.
    for (unsigned wanted = (1U << origins.size()) - 1; wanted != 0; context.filter = skip_back_faces) {
        RTCRayHit16 query{};
        const Lanes lanes = fill_bundle(query.ray, origins, direction, wanted);
        std::ranges::fill(query.hit.geomID, RTC_INVALID_GEOMETRY_ID);
        rtcIntersect16(lanes.valid.data(), embree_->scene.get(), &context, &query);
        const bool checks_sides = back_faces == BackFaces::skip && has_single_sided_ && !context.filter;
        for (unsigned left = std::exchange(wanted, 0); left != 0; left &= left - 1) {
            const int i = std::countr_zero(left);
            hits[i] = {static_cast<int>(query.hit.geomID[i]),
                       static_cast<int>(query.hit.primID[i]),
                       query.hit.u[i],
                       query.hit.v[i],
                       query.ray.tfar[i],
                       {query.hit.Ng_x[i], query.hit.Ng_y[i], query.hit.Ng_z[i]}};
            if (checks_sides && hits[i] && is_culled(*this, hits[i], hits[i].normal, direction)) wanted |= 1U << i;
        }
    }
    return hits;
}

unsigned RayScene::which_blocked(std::span<const glm::vec3> origins, glm::vec3 direction, unsigned wanted,
                                 std::span<const glm::vec3> views) const {
    if (wanted == 0) return 0;
    RayContext context(*this, true);
    context.views = views;
    if (!views.empty() && has_single_sided_) context.filter = skip_culled_faces;
    RTCRay16 query{};
    const Lanes lanes = fill_bundle(query, origins, direction, wanted);
    rtcOccluded16(lanes.valid.data(), embree_->scene.get(), &context, &query);
    unsigned blocked = 0;
    for (int i = 0; i < bundle; ++i) blocked |= (query.tfar[i] < 0 ? 1U : 0U) << i;
    return blocked & wanted;
}

std::vector<float> RayScene::sky_shares(std::span<const SurfacePoint> points, std::span<const glm::vec3> directions,
                                        std::span<const glm::vec3> views) const {
    std::vector<float> shares(points.size());
    for (std::size_t first = 0; first < points.size(); first += bundle) {
        const auto group = points.subspan(first, std::min<std::size_t>(bundle, points.size() - first));
        std::array<glm::vec3, bundle> origins{};
        std::array<float, bundle> cosines{}, open{}, whole{};
        for (std::size_t i = 0; i < group.size(); ++i) origins[i] = lifted(group[i]);
        for (const glm::vec3 direction : directions) {
            unsigned wanted = 0;
            for (std::size_t i = 0; i < group.size(); ++i) {
                cosines[i] = sky_weight(group[i].face_normal, group[i].smooth_normal, direction);
                wanted |= (cosines[i] > 0 ? 1U : 0U) << i;
            }
            const unsigned blocked = which_blocked(origins, direction, wanted, views);
            for (std::size_t i = 0; i < group.size(); ++i) {
                whole[i] += cosines[i];
                if ((blocked >> i & 1) == 0) open[i] += cosines[i];
            }
        }
        for (std::size_t i = 0; i < group.size(); ++i) shares[first + i] = whole[i] > 0 ? open[i] / whole[i] : 1;
    }
    return shares;
}

}  // namespace lambent
