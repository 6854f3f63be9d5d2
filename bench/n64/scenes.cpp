#include "n64_support/scenes.h"

#include <fmt/core.h>

#include "bench.h"
#include "import/image_file.h"
#include "n64/measure/reference.h"
#include "n64_support/borders.h"
#include "n64_support/drawn_model.h"

namespace lambent::n64::bench {
namespace {

constexpr std::size_t camera_count = 4;

// The starting camera, two more from outside and one from within, all under the baked sun; then two of them under
// other suns, between those whose shadows were baked.
std::vector<console::Pose> scene_poses(const console::Pose& start) {
    std::vector<console::Pose> poses(camera_count, start);
    const auto place = [&](int i, float from_sun, float elevation, float distance, float height) {
        poses[i].camera_azimuth = start.light_azimuth + from_sun;
        poses[i].camera_elevation = elevation;
        poses[i].focus =
            distance * console::direction_from(poses[i].camera_azimuth, elevation) + console::Vector{0, height, 0};
    };
    const float low = start.focus.y - length(start.focus) * std::sin(start.camera_elevation);
    place(1, -1.1F, 0.25F, 1.2F, low);
    place(2, 2, 0.5F, 1.3F, low);
    place(3, 0.6F, 0.2F, 0.8F, 2 * low);
    for (const float turn : {1.F, -2.1F}) poses.emplace_back(poses[turn > 0 ? 0 : 1]).light_azimuth += turn;
    return poses;
}

void measure_scene(const Folders& folders, const std::string& name, const Scene& scene,
                   const std::optional<Image>& sky) {
    // The classic look has no lamps, so the comparison has none.
    const Stopwatch stopwatch;
    const Compiled standard = compile(scene, {.n64 = {.lamps = 0}}, sky);
    const Bytes rom = rom_of(standard);
    const std::string times = stopwatch.columns();
    const std::vector<console::Pose> poses = scene_poses(standard.staging.pose);
    const std::vector<Shot> shots = shoot(rom, poses);
    const Compiled classic = compile(scene, {.light = {.look = Look::classic}, .n64 = {.lamps = 0}}, sky);
    const std::vector<Shot> classic_shots = shoot(rom_of(classic), poses);

    const Compiled drawn = test::with_drawn_model(standard);
    std::array<PictureError, 3> errors, classic_errors;
    FrameTime worst, with_lamps;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const Reference reference = trace_reference(standard, poses[i]);
        errors[i >= camera_count].add(reference, shots[i].picture);
        classic_errors[i >= camera_count].add(reference, classic_shots[i].picture);
        folders.save(fmt::format("{}-scene-{}", name, i), comparison(reference.picture, shots[i].picture));
        folders.save(fmt::format("{}-classic-{}", name, i), comparison(reference.picture, classic_shots[i].picture));
        worst.keep_worst(model_frame(shots[i]));
        if (i >= camera_count) continue;
        const Reference same_shape = without_outline(trace_reference(drawn, poses[i]));
        errors[2].add(same_shape, shots[i].picture);
        classic_errors[2].add(same_shape, classic_shots[i].picture);
        folders.save(fmt::format("{}-drawn-{}", name, i), comparison(same_shape.picture, shots[i].picture));
    }
    for (const Shot& shot : shoot(rom_of(compile(scene, {.n64 = {.lamps = 4}}, sky)), poses))
        with_lamps.keep_worst(model_frame(shot));

    fmt::print("\n{}: {} triangles; wall and CPU seconds to compile:{}\n", name, standard.scenery.value().facets.size(),
               times);
    for (int i = 0; i < 3; ++i) {
        const double ours = errors[i].brightness / errors[i].pixels,
                     theirs = classic_errors[i].brightness / classic_errors[i].pixels;
        fmt::print(
            "  {}: squared error in brightness {:.5f}, classic {:.5f}, ratio {:.2f}; PSNR {:.2f}, classic {:.2f}\n",
            std::array{"baked sun ", "other suns", "light only"}[i], ours, theirs, ours / theirs, errors[i].psnr(),
            classic_errors[i].psnr());
    }
    for (const auto& [label, time] : {std::pair("no lamps  ", worst), {"four lamps", with_lamps}}) {
        fmt::print("  {}: {:.0f} instructions; modelled ms: palettes {:.2f}, CPU {:.1f}, RDP {:.1f}, frame {:.1f}\n",
                   label, time.cpu_instructions, time.palettes, time.cpu, time.rdp, time.whole());
    }
}

// Copies of the scene, side by side.
Scene repeated(Scene scene, int count) {
    const std::vector<Node> nodes = scene.nodes;
    const std::vector<Instance> instances = scene.instances;
    for (int copy = 1; copy < count; ++copy) {
        const auto first = static_cast<int>(scene.nodes.size());
        for (Node node : nodes) {
            if (node.parent < 0) node.transform[3] += glm::vec4(copy % 3 * 50, 0, copy / 3 * 80, 0);
            if (node.parent >= 0) node.parent += first;
            scene.nodes.push_back(node);
        }
        for (const Instance& instance : instances)
            scene.instances.push_back({instance.node + first, instance.mesh, instance.material});
    }
    return scene;
}

}  // namespace

void measure_scenes(const Folders& folders) {
    const Scene fort = load(folders.model("fort"));
    measure_scene(folders, "fort", fort, load_image(folders.data / "skies/spiaggia_di_mondello_1k.hdr"));
    measure_scene(folders, "castle", load_castle(folders), {});

    const Stopwatch stopwatch;
    rom_of(compile(repeated(fort, 10), {}));
    fmt::print("\nTen forts; wall and CPU seconds to compile:{}\n", stopwatch.columns());

    fmt::print("\nMean step across group borders on a cylinder, in 31sts\n");
    for (const int groups : {8, 16}) {
        const double ours = 31 * test::mean_border_step(Look::standard, groups, 4);
        const double theirs = 31 * test::mean_border_step(Look::classic, groups, 4);
        fmt::print("  {:2} groups: {:.3f}, classic {:.3f}, ratio {:.2f}\n", groups, ours, theirs, ours / theirs);
    }
}

}  // namespace lambent::n64::bench
