#include "import/image/normal_axes.h"

#include <glm/glm.hpp>

namespace lambent {
namespace {

struct AxisEvidence {
    // At a silhouette the normal points outwards, so these are the picture's right and up, in the file's axes.
    // They have length 1 on a sphere and 0 on a flat cut-out.
    glm::vec3 right{0};
    glm::vec3 up{0};
    glm::vec3 facing{0};        // the mean normal
    glm::vec3 first_facing{0};  // the same, in the first view
    float toward_share = 0;     // of normals with z clearly positive
    float away_share = 0;
    // A real surface has d(nx)/dy = d(ny)/dx. Their correlation is positive if red and green agree with the picture.
    float curl_agreement = 0;
};

AxisEvidence gather_axis_evidence(const Subject& subject) {
    constexpr std::size_t most_views = 32;
    glm::dvec3 right(0), up(0), facing(0), first_facing(0);
    glm::dvec2 outward_squares(1e-9);
    double lit = 1e-9, toward = 0, away = 0, curl_product = 0, curl_squares = 1e-3;
    for (std::size_t index = 0; index < subject.views.size(); index += 1 + subject.views.size() / (most_views + 1)) {
        const Surface& view = subject.views[index];
        // The picture's own edge is no silhouette.
        const auto at = [&](int x, int y) -> const Texel& {
            return view(glm::clamp(x, 0, view.width - 1), glm::clamp(y, 0, view.height - 1));
        };
        for (int y = 0; y < view.height; ++y) {
            for (int x = 0; x < view.width; ++x) {
                if (!subject.is_lit(view(x, y))) continue;
                const glm::dvec3 normal = view(x, y).normal;
                const Texel &east = at(x + 1, y), &west = at(x - 1, y), &north = at(x, y - 1), &south = at(x, y + 1);
                const glm::dvec2 outward(west.covered() - east.covered(), south.covered() - north.covered());
                right += outward.x * normal;
                up += outward.y * normal;
                outward_squares += outward * outward;
                facing += normal;
                ++lit;
                toward += normal.z > 0.25;
                away += normal.z < -0.25;
                if (!subject.is_lit(east) || !subject.is_lit(west) || !subject.is_lit(north) ||
                    !subject.is_lit(south)) {
                    continue;
                }
                const double x_rise = north.normal.x - south.normal.x, y_run = east.normal.y - west.normal.y;
                curl_product += 2 * x_rise * y_run;
                curl_squares += x_rise * x_rise + y_run * y_run;
            }
        }
        if (index == 0) first_facing = facing / lit;
    }
    return {right / outward_squares.x,
            up / outward_squares.y,
            facing / lit,
            first_facing,
            static_cast<float>(toward / lit),
            static_cast<float>(away / lit),
            static_cast<float>(curl_product / curl_squares)};
}

NormalAxes camera_axes(glm::vec3 signs) {
    return {glm::mat3(signs.x, 0, 0, 0, signs.y, 0, 0, 0, signs.z),
            std::string("camera space, ") + (signs.x < 0 ? "red left, " : "") +
                (signs.y < 0 ? "green down (DirectX)" : "green up") + (signs.z < 0 ? ", Z away" : "")};
}

NormalAxes concluded(NormalAxes axes, const std::string& reason) {
    axes.description += " (" + reason + ")";
    return axes;
}

}  // namespace

NormalAxes axes_of(NormalSpace space) {
    if (space == NormalSpace::world) return {glm::mat3(1), "world space, so the light stays with the object"};
    if (space == NormalSpace::world_z_up) {
        return {glm::mat3(1, 0, 0, 0, 0, -1, 0, 1, 0), "world space with Z up, so the light stays with the object"};
    }
    return camera_axes({1, space == NormalSpace::camera_dx ? -1 : 1, space == NormalSpace::camera_z_away ? -1 : 1});
}

NormalAxes detect_axes(const Subject& subject, bool may_be_world, std::optional<Green> named) {
    // Hand-painted maps lean a few normals backwards; a camera sees no more than that.
    constexpr float stray_share = 0.08F, clear_silhouette = 0.15F, clear_curl = 0.1F;
    constexpr float least_facing = 0.7F;  // the cosine of the furthest that a camera's mean normal strays from z
    constexpr float top_weight = 1.5F;    // of having its top upwards, against facing the light in the first view
    const AxisEvidence seen = gather_axis_evidence(subject);
    const bool faces_along_z = std::min(seen.toward_share, seen.away_share) <= stray_share &&
                               std::abs(seen.facing.z) >= least_facing * glm::length(seen.facing);
    const bool has_silhouette = glm::length(seen.up) > clear_silhouette;

    // From behind, world space has x to the left and z away.
    const bool is_from_behind = seen.facing.z < 0 && seen.right.x < -clear_silhouette;
    if (may_be_world && (!faces_along_z || is_from_behind)) {
        // The better reading has its top upwards and, less importantly, turns the first view towards the light.
        const glm::vec3 up = has_silhouette ? top_weight * glm::normalize(seen.up) : glm::vec3(0);
        const bool z_is_up = up.z - seen.first_facing.y > up.y + seen.first_facing.z;
        return concluded(axes_of(z_is_up ? NormalSpace::world_z_up : NormalSpace::world),
                         has_silhouette ? "from the silhouette" : "a guess: --normals settles it");
    }
    glm::vec3 signs(1, 1, seen.away_share > seen.toward_share ? -1 : 1);
    if (named) {
        signs.y = named == Green::down ? -1 : 1;
        return concluded(camera_axes(signs), "from its name");
    }
    if (std::abs(seen.up.y) > clear_silhouette) {
        // A bowl's rim leans inwards on every side, so only the two signs' disagreement tells.
        const bool red_left = seen.right.x < -clear_silhouette, green_down = seen.up.y < 0;
        if (red_left != green_down) signs[red_left ? 0 : 1] = -1;
        return concluded(camera_axes(signs), "from the silhouette");
    }
    if (seen.curl_agreement < -clear_curl) signs.y = -1;
    return concluded(camera_axes(signs), std::abs(seen.curl_agreement) > clear_curl
                                             ? "from the slopes"
                                             : "a guess: --normals camera or camera-dx settles it");
}

}  // namespace lambent
