#include "n64_support/scenes.h"

#include <fmt/format.h>

#include "bench.h"
#include "import/image/image_file.h"
#include "n64/reference.h"
#include "n64_support/borders.h"
#include "n64_support/drawn_model.h"
#include "support/loading.h"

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

// One scene under one baked sun, in both looks. The classic look has no lamps, so neither has.
class Trial {
public:
    Trial(const Scene& scene, const std::optional<Image>& sky, std::optional<glm::vec2> sun)
        : standard_(compile(scene, {.n64 = {.lamps = 0, .sun = sun}}, sky)),
          poses_(scene_poses(standard_.presentation.pose)),
          shots_(shoot(rom_of(standard_), poses_)),
          classic_shots_(
              shoot(rom_of(compile(scene, {.light = {.look = Look::classic}, .n64 = {.lamps = 0, .sun = sun}}, sky)),
                    poses_)) {}

    const Compiled& standard() const { return standard_; }
    std::span<const console::Pose> poses() const { return poses_; }
    std::span<const Shot> shots() const { return shots_; }

    // Prints the errors over some of the poses, and saves their pictures.
    void compare(const Folders& folders, const std::string& name, std::size_t first, std::size_t end,
                 const auto& trace) const {
        PictureError ours, theirs;
        for (std::size_t i = first; i < end; ++i) {
            const Reference reference = trace(poses_[i]);
            ours.add(reference, shots_[i].picture);
            theirs.add(reference, classic_shots_[i].picture);
            folders.save(fmt::format("{}-{}", name, i), comparison(reference.picture, shots_[i].picture));
            folders.save(fmt::format("{}-classic-{}", name, i),
                         comparison(reference.picture, classic_shots_[i].picture));
        }
        fmt::print(
            "  {:20} squared error in brightness {:.5f}, classic {:.5f}, ratio {:.2f}; PSNR {:.2f}, classic {:.2f}\n",
            name, ours.brightness / ours.pixels, theirs.brightness / theirs.pixels, ours.brightness / theirs.brightness,
            ours.psnr(), theirs.psnr());
    }

    void compare(const Folders& folders, const std::string& name, std::size_t first, std::size_t end) const {
        compare(folders, name, first, end, [&](const console::Pose& pose) { return trace_reference(standard_, pose); });
    }

private:
    Compiled standard_;
    std::vector<console::Pose> poses_;
    std::vector<Shot> shots_, classic_shots_;
};

void print_frame_time(std::string_view label, const Compiled& compiled, std::span<const Shot> shots) {
    FrameTime time;
    for (const Shot& shot : shots) time.keep_worst(model_frame(shot));
    fmt::print(
        "  {}, {} triangles: {:.0f} instructions; modelled ms: palettes {:.2f}, CPU {:.1f}, RSP {:.1f}, RDP {:.1f}\n",
        label, compiled.scenery.value().polygons.size(), time.cpu_instructions, time.palettes, time.cpu, time.rsp,
        time.rdp);
}

void measure_scene(const Folders& folders, const std::string& name, const Scene& scene,
                   const std::optional<Image>& sky) {
    const Stopwatch stopwatch;
    const Compiled with_lamps = compile(scene, {.n64 = {.lamps = 4}}, sky);
    const Bytes rom = rom_of(with_lamps);
    fmt::print("\n{}; wall and CPU seconds to compile:{}\n", name, stopwatch.columns());

    const Trial trial(scene, sky, std::nullopt);
    trial.compare(folders, name + "-baked-sun", 0, camera_count);
    trial.compare(folders, name + "-moved-sun", camera_count, trial.poses().size());
    const Compiled drawn = test::with_drawn_model(trial.standard());
    trial.compare(folders, name + "-light-only", 0, camera_count,
                  [&](const console::Pose& pose) { return without_outline(trace_reference(drawn, pose)); });
    Trial(scene, sky, glm::vec2(100, 18)).compare(folders, name + "-low-sun", 0, camera_count);
    Trial(scene, sky, glm::vec2(-150, 60)).compare(folders, name + "-high-sun", 0, camera_count);
    print_frame_time("no lamps", trial.standard(), trial.shots());
    print_frame_time("four lamps", with_lamps, shoot(rom, trial.poses()));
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
    measure_scene(folders, "fort", fort, lambent::test::disk_image(folders.data / "skies/spiaggia_di_mondello_1k.hdr"));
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
