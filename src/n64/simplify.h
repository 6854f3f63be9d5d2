// Collapses a mesh's edges, cheapest first, by Garland and Heckbert's quadrics. Unlike meshoptimizer's, the cost grows
// with the area that moves and with how well it shows, and points move to where they fit best. So at a twentieth of its
// triangles a tower is still round, and it is the small stones that go.
#pragma once

#include <glm/mat4x4.hpp>
#include <queue>
#include <vector>

namespace lambent::n64 {

struct TaggedTriangle {
    glm::uvec3 corners;
    int kind = 0;            // borders between kinds are kept where they can be
    float importance = 1;    // 0 to 1
    std::size_t origin = 0;  // for the caller
    int limb = 0;            // borders between limbs are kept too, so that a straight arm can still bend
};

// Whether two of its corners are one point.
bool is_collapsed(const TaggedTriangle& tagged);

class Simplifier {
public:
    // Triangles are joined where they share an index.
    Simplifier(std::vector<glm::vec3> points, std::vector<TaggedTriangle> triangles);

    // Carries on until at most `budget` triangles are left, and returns them.
    std::vector<TaggedTriangle> reduce_to(std::size_t budget);

    const std::vector<glm::vec3>& points() const { return points_; }
    // About how far the mesh has moved.
    float error() const { return error_; }

private:
    struct Collapse {
        float cost;
        unsigned kept, lost;
        unsigned age;  // the sum of its ends' ages when it was priced
        glm::vec3 position;
        bool pays_for_pinch = false;

        bool operator<(const Collapse& other) const { return cost > other.cost; }
    };

    void add_planes(unsigned triangle);
    void offer_all();
    void offer(unsigned kept, unsigned lost);
    bool folds(const Collapse& collapse) const;
    bool is_slender(const Collapse& collapse) const;
    bool pinches(const Collapse& collapse) const;
    void apply(const Collapse& collapse);

    std::vector<glm::vec3> points_;
    std::vector<TaggedTriangle> triangles_;
    std::size_t left_;
    std::vector<glm::dmat4> quadrics_;
    std::vector<unsigned> ages_;
    std::vector<std::vector<unsigned>> around_;  // each point's triangles, some of which may have gone
    std::priority_queue<Collapse> queue_;
    float least_cosine_ = 0.2F;  // through which a collapse may turn a triangle
    float error_ = 0;
};

}  // namespace lambent::n64
