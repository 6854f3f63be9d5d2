#include "bake/surroundings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/pose.h"

namespace lambent {
namespace {

// Lower values of the first two, or higher ones of the last two, frame more tightly and risk losing real parts.
constexpr float stray_gap = 2;       // strays lie this many of the subject's sizes from it
constexpr float ground_width = 4;    // ground is this many of the subject's sizes across, both ways
constexpr double stray_share = 0.1;  // strays have at most this share of the triangles, or of the area
constexpr float flatness = 0.05F;    // ground is at most this tall for its width

// Triangles that are joined through their vertices.
struct Piece {
    enum class Kind { subject, stray, ground };

    int instance = 0;
    Bounds bounds;
    double triangles = 0;
    double area = 0;
    double level_area = 0;  // as seen from above
    Kind kind = Kind::subject;

    bool is_flat() const { return bounds.size().y <= flatness * std::max(bounds.size().x, bounds.size().z); }
};

// For each vertex, the number of its piece.
std::vector<unsigned> number_pieces(const Mesh& mesh) {
    std::vector<unsigned> leaders(mesh.vertices.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](unsigned vertex) {
        while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
        return vertex;
    };
    for (const glm::uvec3 corners : mesh.triangles) {
        const unsigned a = leader_of(corners.x), b = leader_of(corners.y), c = leader_of(corners.z);
        leaders[a] = leaders[b] = leaders[c] = std::min({a, b, c});
    }
    // A vertex's leader comes before it, and so has its number already.
    unsigned count = 0;
    for (unsigned vertex = 0; vertex < leaders.size(); ++vertex)
        leaders[vertex] = leaders[vertex] == vertex ? count++ : leaders[leaders[vertex]];
    return leaders;
}

Bounds bounds_of_pieces(std::span<Piece* const> pieces) {
    Bounds bounds;
    for (const Piece* piece : pieces) bounds.add(piece->bounds);
    return bounds;
}

float longest_side(const Bounds& bounds) { return std::max({bounds.size().x, bounds.size().y, bounds.size().z}); }

float gap_between(const Bounds& first, const Bounds& second) {
    return glm::length(glm::max(glm::max(first.low - second.high, second.low - first.high), 0.F));
}

double sum_of(std::span<Piece* const> pieces, double Piece::*amount) {
    return std::accumulate(pieces.begin(), pieces.end(), 0.0,
                           [&](double sum, const Piece* piece) { return sum + piece->*amount; });
}

// Where half of the triangles lie on each side.
glm::vec3 median_place(std::vector<Piece*> pieces) {
    const double half = sum_of(pieces, &Piece::triangles) / 2;
    glm::vec3 median(0);
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(pieces, {}, [&](const Piece* piece) { return piece->bounds.centre()[axis]; });
        double passed = 0;
        median[axis] = (*std::ranges::find_if(pieces, [&](const Piece* piece) {
                           return (passed += piece->triangles) >= half;
                       }))->bounds.centre()[axis];
    }
    return median;
}

// Grows the subject from its middle until a wide gap has little beyond it. Puts the subject first, and gives its count.
std::size_t sort_out_strays(std::vector<Piece*>& pieces) {
    Bounds subject;
    subject.add(median_place(pieces));
    std::ranges::stable_sort(pieces, {}, [&](const Piece* piece) { return gap_between(subject, piece->bounds); });
    const Bounds middle = std::exchange(subject, {});
    const double all_triangles = sum_of(pieces, &Piece::triangles), all_area = sum_of(pieces, &Piece::area);
    double triangles = all_triangles, area = all_area;
    for (std::size_t count = 1; count < pieces.size(); ++count) {
        subject.add(pieces[count - 1]->bounds);
        triangles -= pieces[count - 1]->triangles;
        area -= pieces[count - 1]->area;
        // A detailed knob has most of a plain door's triangles, so having few is not enough.
        constexpr double few_enough_for_any_area = 12;
        const bool is_little =
            (area <= stray_share * all_area && triangles <= all_triangles / 2) ||
            (triangles <= stray_share * all_triangles && (area <= all_area / 2 || triangles < few_enough_for_any_area));
        const float gap = gap_between(middle, pieces[count]->bounds) - glm::length(subject.size()) / 2;
        if (is_little && gap > stray_gap * longest_side(subject)) return count;
    }
    return pieces.size();
}

// Marks flat pieces that reach well beyond everything else, if together they make a wide floor under it.
void mark_ground(std::span<Piece* const> pieces) {
    std::vector<Piece*> standing, floor;
    for (Piece* piece : pieces) (piece->is_flat() ? floor : standing).push_back(piece);
    if (standing.empty() || floor.empty()) return;
    const std::size_t kept = sort_out_strays(standing);
    const Bounds subject = bounds_of_pieces(std::span(standing).first(kept));
    const float size = longest_side(subject);
    const Bounds near{subject.low - size / 2, subject.high + size / 2};
    std::erase_if(floor, [&](const Piece* piece) { return near.holds(piece->bounds); });
    if (floor.empty()) return;
    const Bounds ground = bounds_of_pieces(floor);
    const bool is_wide = std::min(ground.size().x, ground.size().z) >= ground_width * size;
    const bool is_filled = sum_of(floor, &Piece::level_area) >= 0.5 * ground.size().x * ground.size().z;
    const bool is_under = ground.centre().y < subject.high.y - subject.size().y / 4;
    if (!is_wide || !is_filled || !is_under) return;
    for (Piece* piece : floor) piece->kind = Piece::Kind::ground;
    for (Piece* piece : std::span(standing).subspan(kept)) piece->kind = Piece::Kind::stray;
}

class Pieces {
public:
    Pieces(Scene& scene, const Animation* animation) : scene_(scene) {
        for (const Mesh& mesh : scene.meshes) numbers_.push_back(number_pieces(mesh));
        for (int index = 0; index < std::ssize(scene.instances); ++index) {
            firsts_.push_back(pieces_.size());
            const std::vector<unsigned>& numbers = numbers_[scene.instances[index].mesh];
            if (!numbers.empty()) pieces_.resize(pieces_.size() + std::ranges::max(numbers) + 1, {index});
        }
        // A mesh in one piece has no surroundings.
        if (pieces_.size() < 2) return;
        const int moments = animation ? 8 : 1;
        for (int step = 0; step < moments; ++step)
            measure(pose(scene, animation,
                         animation ? glm::mix(animation->start, animation->end, step / (moments - 1.F)) : 0));
    }

    void sort_out(Ground ground) {
        std::vector<Piece*> seen;
        for (Piece& piece : pieces_) {
            if (piece.triangles > 0) seen.push_back(&piece);
        }
        if (seen.empty()) return;
        const std::size_t kept = sort_out_strays(seen);
        for (Piece* piece : std::span(seen).subspan(kept)) piece->kind = Piece::Kind::stray;
        if (ground == Ground::leave_out) mark_ground(std::span(seen).first(kept));
    }

    // Removes the pieces of this kind. Gives the count of their triangles, and adds the names of their objects.
    std::size_t remove(Piece::Kind kind, std::set<std::string>& names) {
        std::set<int> instances;
        for (const Piece& piece : pieces_) {
            if (piece.kind == kind) instances.insert(piece.instance);
        }
        std::size_t count = 0;
        for (const int index : instances) {
            Instance& instance = scene_.instances[index];
            // Other instances may share the mesh.
            Mesh mesh = scene_.meshes[instance.mesh];
            count += std::erase_if(mesh.triangles,
                                   [&](glm::uvec3 corners) { return piece_of(index, corners).kind == kind; });
            if (!scene_.nodes[instance.node].name.empty()) names.insert(scene_.nodes[instance.node].name);
            numbers_.push_back(numbers_[instance.mesh]);
            instance.mesh = static_cast<int>(scene_.meshes.size());
            scene_.meshes.push_back(std::move(mesh));
        }
        return count;
    }

private:
    Piece& piece_of(std::size_t instance, glm::uvec3 corners) {
        return pieces_[firsts_[instance] + numbers_[scene_.instances[instance].mesh][corners.x]];
    }

    void measure(std::span<const Mesh> posed) {
        std::vector<Piece> before = pieces_;
        for (Piece& piece : pieces_) piece.triangles = piece.area = piece.level_area = 0;
        for (std::size_t instance = 0; instance < posed.size(); ++instance) {
            const Mesh& mesh = posed[instance];
            for (const glm::uvec3 corners : mesh.triangles) {
                Piece& piece = piece_of(instance, corners);
                const auto at = [&](int corner) { return mesh.vertices[corners[corner]].position; };
                for (int corner = 0; corner < 3; ++corner) piece.bounds.add(at(corner));
                const glm::dvec3 area = 0.5 * glm::cross(glm::dvec3(at(1) - at(0)), glm::dvec3(at(2) - at(0)));
                piece.triangles += 1;
                piece.area += glm::length(area);
                piece.level_area += std::abs(area.y);
            }
        }
        // A piece may be scaled to nothing for a while.
        for (std::size_t index = 0; index < pieces_.size(); ++index) {
            for (double Piece::*amount : {&Piece::triangles, &Piece::area, &Piece::level_area})
                pieces_[index].*amount = std::max(pieces_[index].*amount, before[index].*amount);
        }
    }

    Scene& scene_;
    std::vector<std::vector<unsigned>> numbers_;  // for each mesh
    std::vector<std::size_t> firsts_;             // for each instance, its first piece
    std::vector<Piece> pieces_;
};

// Framing looks at vertices, so those that no triangle uses any more move in among the rest.
void gather_unused_vertices(Mesh& mesh) {
    std::vector<bool> used(mesh.vertices.size());
    for (const glm::uvec3 corners : mesh.triangles) used[corners.x] = used[corners.y] = used[corners.z] = true;
    for (std::size_t at = 0; at < used.size() && !mesh.triangles.empty(); ++at) {
        if (used[at]) continue;
        mesh.vertices[at] = mesh.vertices[mesh.triangles[0].x];
        if (!mesh.influences.empty()) mesh.influences[at] = mesh.influences[mesh.triangles[0].x];
    }
}

}  // namespace

void leave_out_surroundings(Scene& scene, const Animation* animation, Ground ground, Report& report) {
    const std::size_t meshes_before = scene.meshes.size();
    Pieces pieces(scene, animation);
    pieces.sort_out(ground);
    for (const auto& [kind, what] : {std::pair(Piece::Kind::ground, "a ground plane of {} triangle{}"),
                                     {Piece::Kind::stray, "{} stray triangle{} far from the rest"}}) {
        std::set<std::string> names;
        const std::size_t count = pieces.remove(kind, names);
        if (count == 0) continue;
        constexpr std::size_t most_named = 3;
        const std::string place =
            names.empty() || names.size() > most_named ? "" : fmt::format(", in {}", fmt::join(names, ", "));
        report.say("left out", fmt::format(fmt::runtime(what), count, count == 1 ? "" : "s") + place +
                                   " (--keep-all keeps everything)");
    }
    for (Mesh& mesh : std::span(scene.meshes).subspan(meshes_before)) gather_unused_vertices(mesh);
    std::erase_if(scene.instances,
                  [&](const Instance& instance) { return scene.meshes[instance.mesh].triangles.empty(); });
}

}  // namespace lambent
