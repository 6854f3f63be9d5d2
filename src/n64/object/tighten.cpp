#include "n64/object/tighten.h"

#include "base/parallel.h"
#include "base/pose.h"

namespace lambent::n64 {
namespace {

constexpr std::array<glm::vec3, 7> face_probes{{{0.33F, 0.33F, 0.34F},
                                                {0.8F, 0.1F, 0.1F},
                                                {0.1F, 0.8F, 0.1F},
                                                {0.1F, 0.1F, 0.8F},
                                                {0.1F, 0.45F, 0.45F},
                                                {0.45F, 0.1F, 0.45F},
                                                {0.45F, 0.45F, 0.1F}}};

// How far the model lies above each probe of a face.
using Gaps = std::array<std::optional<float>, face_probes.size()>;

std::vector<Gaps> measure_gaps(const LowPoly& low_poly, const Projector& projector) {
    std::vector<Gaps> gaps(low_poly.faces.size());
    for_each_index(gaps.size(), [&](std::size_t i) {
        const Face& face = low_poly.faces[i];
        const glm::vec3 normal = unit_or(low_poly.area_vector(face), {});
        for (std::size_t probe = 0; probe < face_probes.size(); ++probe) {
            const auto point = projector.project(i, face_probes[probe], 0);
            if (!point || glm::dot(point->face_normal, normal) < 0.3F) continue;
            const float gap = glm::dot(point->position - low_poly.corner(face, 0), normal);
            if (std::abs(gap) < 2 * low_poly.error) gaps[i][probe] = gap;
        }
    });
    return gaps;
}

}  // namespace

void tighten(LowPoly& low_poly, const Projector& projector) {
    if (low_poly.error == 0) return;
    const std::vector<Gaps> gaps = measure_gaps(low_poly, projector);

    // Least squares, by rounds in which each point takes up what is left of the gaps around it.
    std::vector<glm::vec3> moves(low_poly.points.size(), glm::vec3(0));
    for (int round = 0; round < 6; ++round) {
        std::vector<glm::mat3> stiffness(moves.size(), glm::mat3(1e-10F));
        std::vector<glm::vec3> pulls(moves.size(), glm::vec3(0));
        for (std::size_t i = 0; i < gaps.size(); ++i) {
            const Face& face = low_poly.faces[i];
            const glm::vec3 normal = unit_or(low_poly.area_vector(face), {});
            const glm::vec3 lifts =
                normal * glm::mat3(moves[face.corners.x], moves[face.corners.y], moves[face.corners.z]);
            for (std::size_t probe = 0; probe < face_probes.size(); ++probe) {
                const glm::vec3 weights = glm::length(low_poly.area_vector(face)) * face_probes[probe];
                const float left = gaps[i][probe].value_or(0) - glm::dot(face_probes[probe], lifts);
                // A light spring holds each point, so that it does not slide along the surface.
                constexpr float spring = 0.03F;
                for (int k = 0; k < 3; ++k) {
                    stiffness[face.corners[k]] += weights[k] * (glm::outerProduct(normal, normal) + glm::mat3(spring));
                    pulls[face.corners[k]] += weights[k] * (left * normal - spring * moves[face.corners[k]]);
                }
            }
        }
        for (std::size_t i = 0; i < moves.size(); ++i)
            moves[i] += glm::vec3(glm::inverse(glm::dmat3(stiffness[i])) * glm::dvec3(pulls[i]));
    }
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const glm::vec3 moved = low_poly.points[i] + moves[i];
        low_poly.points[i] = snapped(moved / std::max(glm::length(moved), 1.F));
    }
}

}  // namespace lambent::n64
