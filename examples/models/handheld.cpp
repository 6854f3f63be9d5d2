#include "models/gltf_writer.h"
#include "models/models.h"

namespace lambent::example {

Bytes handheld() {
    GltfWriter file;
    const int shell = file.add_material("Shell", {150, 96, 230}, 0.5F);
    const int trim = file.add_material("Trim", {58, 52, 84}, 0.6F);
    const int screen = file.add_material("Screen", {190, 205, 150}, 0.9F);
    const int buttons = file.add_material("Buttons", {255, 190, 56}, 0.3F);
    const int lamp = file.add_material("Lamp", {200, 40, 30}, 0.3F);
    file.add_object("Case", slab({0, 0, 0}, {8.6F, 12, 2}, 1.4F, 0.8F), shell);
    file.add_object("Battery cover", slab({0, -2.6F, -1}, {6.2F, 4.4F, 1.2F}, 1, 0.55F), shell);
    file.add_object("Cartridge", slab({0, 3.8F, -0.85F}, {5.4F, 5, 0.9F}, 0.5F, 0.25F), trim);
    file.add_object("Label", slab({0, 3.6F, -1.3F}, {4, 3.2F, 0.1F}, 0.4F, 0.04F), buttons);
    file.add_object("Bezel", slab({0, 2.3F, 0.95F}, {7.4F, 6.3F, 0.5F}, 0.7F, 0.22F), trim);
    file.add_object("Display",
                    sheet(1, 1, [](float u, float v) { return glm::vec3(6.2F * u - 3.1F, 4.9F - 5.2F * v, 1.21F); }),
                    screen);
    file.add_object("Power", ball({-3, -1.35F, 1}, glm::vec3(0.22F), 8), lamp);
    for (const float angle : {0.F, 1.5708F}) {
        file.add_object("Pad", slab({-2, -3, 1.1F}, {2.7F, 0.95F, 0.8F}, 0.3F, 0.25F, angle), trim);
    }
    file.add_object("A", ball({2.75F, -2.3F, 1}, {0.72F, 0.72F, 0.55F}), buttons);
    file.add_object("B", ball({1.15F, -3.2F, 1}, {0.72F, 0.72F, 0.55F}), buttons);
    for (const float x : {-0.75F, 0.75F}) {
        file.add_object("Keys", slab({x, -4.85F, 1}, {1.15F, 0.44F, 0.44F}, 0.22F, 0.2F), trim);
    }
    return file.glb();
}

}  // namespace lambent::example
