#include "n64/finishes.h"

#include <algorithm>
#include <cmath>

namespace lambent::n64 {
namespace {

// Roughly the largest difference in linear light.
float finish_difference(const Finish& a, const Finish& b) {
    if (a.unlit || b.unlit) return a.unlit == b.unlit ? 0 : 4;
    return std::abs(a.glow - b.glow) + std::abs(a.highlight - b.highlight) +
           0.3F * std::min(a.highlight, b.highlight) * std::abs(std::log2(a.tightness / b.tightness));
}

}  // namespace

Finish settled(Finish finish, const Lighting& lighting) {
    if (finish.highlight < 0) finish.highlight = lighting.highlight;
    if (finish.tightness < 0) finish.tightness = lighting.tightness;
    return finish;
}

Finishes share_finishes(const Model& model, const Lighting& lighting, int most) {
    constexpr float unnoticed = 0.03F;
    std::vector<Finish> wanted;
    for (const SceneMaterial& material : model.materials) wanted.push_back(settled(material.finish, lighting));

    // Start with the largest part's finish, and keep adding the one that is worst served.
    Finishes finishes{.of_material = std::vector<int>(wanted.size())};
    std::vector<float> differences(wanted.size(), INFINITY);
    int next = std::ranges::max_element(model.meshes, {}, [](const Mesh& m) { return m.triangles.size(); })->material;
    do {
        for (std::size_t material = 0; material < wanted.size(); ++material) {
            const float difference = finish_difference(wanted[material], wanted[next]);
            if (difference >= differences[material]) continue;
            differences[material] = difference;
            finishes.of_material[material] = static_cast<int>(finishes.list.size());
        }
        finishes.list.push_back(wanted[next]);
        next = std::ranges::max_element(model.meshes, {}, [&](const Mesh& m) {
                   return differences[m.material];
               })->material;
    } while (std::ssize(finishes.list) < most && differences[next] > unnoticed);
    return finishes;
}

}  // namespace lambent::n64
