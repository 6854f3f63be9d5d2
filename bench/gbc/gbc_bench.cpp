// Prints the tables of docs/game-boy-figures.md. Pictures and cycles are measured in mGBA.
//
//   gbc_bench BUILD_FOLDER DATA_FOLDER [PATTERN]
//
// With a pattern, only the rows whose "table: scene: engine" matches it are measured, such as "colour: cat".

#include <fmt/format.h>

#include <glm/glm.hpp>
#include <regex>

#include "bake/self_shadows.h"
#include "bake/turntable.h"
#include "encode/png.h"
#include "gbc_support/game_watch.h"
#include "gbc_support/measures.h"
#include "import/image/image_file.h"
#include "process/process.h"
#include "support/loading.h"

namespace lambent::test {
namespace {

namespace fs = std::filesystem;

struct Scene {
    std::string name;
    fs::path input;
    Flags flags;
};

class RowFilter {
public:
    explicit RowFilter(const std::string& pattern) : pattern_(pattern) {}
    bool wants(const std::string& table, const Scene& scene, const std::string& engine) const {
        return std::regex_search(fmt::format("{}: {}: {}", table, scene.name, engine), pattern_);
    }

private:
    std::regex pattern_;
};

struct Played {
    double cycles, pictures_per_second, views_per_second;
    int broken_frames;
};

// With Up and Right held.
Played play(const Built& built) {
    constexpr int held = button::up | button::right;
    constexpr int frames = 768;
    Debugger console(built.rom);
    console.run(60);
    PictureChecker checker(built);
    checker.ask(console.pose());
    int broken = 0;
    for (int i = 0; i < 200; ++i) {
        console.run(1, held);
        checker.ask(console.pose());
        broken += checker.mismatch(console.screen()).has_value();
    }
    const Debugger::Timing timing = console.time(frames, held);
    return {timing.busy_cycles * frames / timing.pictures, gbc::refresh_rate * timing.pictures / frames,
            gbc::refresh_rate * timing.flips / frames, broken + console.lost_writes()};
}

Scene with(Scene scene, const Flags& more) {
    for (const auto& [name, value] : more) scene.flags[name] = value;
    return scene;
}

// The middle of each of Suzanne's views, enlarged to fill the screen. What little background there is becomes flat.
void write_faces(const fs::path& suzanne, const ScratchFolder& folder) {
    for (int view = 1; view <= 32; ++view) {
        const std::string name = fmt::format("{:04}.png", view);
        const Image image = lambent::test::disk_image(suzanne / name);
        Picture face(gbc::screen_width, gbc::screen_height);
        for (int i = 0; i < face.width * face.height; ++i) {
            const glm::vec2 place = glm::vec2(55, 32) + glm::vec2(i % face.width, i / face.width) / 3.2F;
            const glm::ivec2 corner(place);
            const auto row = [&](int y) {
                return glm::mix(image(corner.x, y), image(corner.x + 1, y), glm::fract(place.x));
            };
            const glm::vec3 normal =
                glm::normalize(glm::vec3(glm::mix(row(corner.y), row(corner.y + 1), glm::fract(place.y))) -
                               glm::vec3(0.5F, 0.5F, 0.48F));
            const glm::u8vec3 bytes(normal * 127.49F + 128.F);
            face.cells[i] = {bytes.r, bytes.g, bytes.b};
        }
        folder.write(name, encode_png(face));
    }
}

void print_shade_row(const Scene& scene) {
    const Built built(load_views(scene.input, scene.flags), scene.flags);
    const Played played = play(built);
    fmt::print("| {} | {} | {} | {:.0f} | {:+.2f}% | {:.1f} | {:.1f}% | {} | {} KiB |\n", scene.name,
               scene.flags.at("engine"), scene.flags.contains("cycles") ? scene.flags.at("cycles") : "", played.cycles,
               100 * (built.figure("mean_cycles") / played.cycles - 1), played.pictures_per_second,
               100 * measure_wrong_shade(built), played.broken_frames, built.rom.bytes.size() >> 10);
}

void print_color_row(const Scene& scene) {
    const Built built(load_views(scene.input, scene.flags), scene.flags);
    const Played played = play(built);
    const std::string particular =
        scene.flags.at("engine") == "palette"
            ? fmt::format("{} cycles to relight", built.figure("relight_cycles"))
            : fmt::format("{} colours, {} a line", built.figure("lit_colors"), built.figure("colors_per_line"));
    const RelitError error = measure_relit(built, built.subject.views.size() > 1 ? 7 : 1);
    fmt::print("| {} | {} | {:.1f} dB | {:.2f} | {:.1f} | {:.1f} | {} | {} | {} KiB |\n", scene.name,
               scene.flags.at("engine"), error.psnr, error.seam_ratio, played.pictures_per_second,
               played.views_per_second, particular, played.broken_frames, built.rom.bytes.size() >> 10);
}

bool is_model(const Scene& scene) { return scene.input.extension() == ".glb" || scene.input.extension() == ".gltf"; }

// Under side light, against a ray from every pixel to the light itself.
void print_shadow_rows(const Scene& scene) {
    constexpr int views = 8, lights = 8, side_zenith = 50;
    const auto light_of = [](int light) { return gbc::LightAngles{light * 256 / lights + 5, side_zenith}; };
    const Flags flags = with(scene, {{"views", std::to_string(views)}, {"exposure", "1"}, {"lcd", "raw"}}).flags;
    const Project project = disk_project(scene.input, flags);
    std::vector<std::vector<bool>> is_blocked;
    const Subject exact = render_turntable(
        disk_scene(project), project.input, ignore_progress,
        [&](const RayScene& rays, const Camera& camera, Surface& view) {
            const auto points = shadow_points(rays, camera, view);
            for (int light = 0; light < lights; ++light) {
                const glm::vec3 direction = light_of(light).direction() * camera.rotation;
                auto& blocked = is_blocked.emplace_back();
                for (const auto& point : points.cells)
                    blocked.push_back(point && point->faces(direction) && rays.is_blocked({point->origin, direction}));
            }
        });
    const auto psnr = [&](Flags chosen) {
        chosen.insert(flags.begin(), flags.end());
        const Built built(load_views(scene.input, chosen), chosen);
        Debugger console(built.rom);
        console.run(60);
        double error = 0, count = 0;
        for (int i = 0; i < views * lights; ++i) {
            const Lighting lighting{.lights = {{light_of(i % lights).direction()}}};
            const Screenshot shot = console.show({i / lights, light_of(i % lights)}, views, i % lights ? 4 : 16);
            for (std::size_t pixel = 0; pixel < shot.cells.size(); ++pixel) {
                const Texel& texel = exact.views[i / lights].cells[pixel];
                if (!exact.is_lit(texel)) continue;
                const Rgb8 right =
                    to_rgb8(shade(texel.albedo, texel.normal, exact.materials[texel.material].finish, lighting,
                                  {0, 0, 1}, {texel.occlusion, {is_blocked[i][pixel] ? 0.F : 1.F}}));
                const Rgb8 shown = gbc::displayed(shot.cells[pixel], Lcd::raw);
                for (const int miss : {right.r - shown.r, right.g - shown.g, right.b - shown.b}) error += miss * miss;
                count += 3;
            }
        }
        return 10 * std::log10(255.0 * 255 * count / error);
    };
    for (const char* engine : {"hicolor", "palette"}) {
        fmt::print("| {} | {} | {:.1f} dB | {:.1f} dB |\n", scene.name, engine,
                   psnr({{"engine", engine}, {"shadows", "off"}}), psnr({{"engine", engine}}));
    }
}

// The viewer plays with Up and Right held. Then a game asks for the same pictures, and pays for every call.
void print_export_row(const Scene& scene) {
    constexpr int frames = 384;
    const Subject subject = load_views(scene.input, scene.flags);
    const Built built(subject, scene.flags);
    std::vector<gbc::Pose> poses;
    double viewer_cycles = 0;
    {
        Debugger viewer(built.rom);
        viewer.run(60);
        const int draw = viewer.address_of("lambent_draw"), pose = viewer.address_of("lambent_azimuth");
        // Nothing else can use the time in which hicolor waits for HBlank.
        const bool raster = scene.flags.at("engine") == "hicolor";
        viewer.trace(frames, button::up | button::right, [&](const Debugger::Step& step) {
            viewer_cycles += step.idle && !raster ? 0 : step.cycles;
            if (step.pc == draw && !step.interrupt_due) poses.push_back(pose_in(viewer, pose));
        });
        viewer_cycles /= static_cast<double>(poses.size());
    }

    const Exported thing(subject, with(scene, {{"first-bank", "1"}, {"palettes", "0-7"}, {"first-tile", "1"}}).flags);
    Probe probe(thing, {.quiet = true});
    probe.run(30);
    probe.calls.clear();
    const int paused = probe.console.address_of("lambent_paused_bank");
    for (const gbc::Pose& pose : poses) {
        probe.ask(pose);
        const auto before = probe.calls["lambent_work"].count;
        while (probe.calls["lambent_work"].count == before || probe.console.peek(paused) ||
               probe.drawn_pose("thing").light.azimuth != pose.light.azimuth)
            probe.run(1);
    }
    double cycles = 0;
    for (const auto& [routine, calls] : probe.calls)
        cycles += static_cast<double>(calls.cycles) /
                  static_cast<double>(routine == "thing_hblank" ? calls.count : std::ssize(poses));

    Report report;
    gbc::report_export(thing.exported, report);
    const auto error = [&](const Report& of) {
        return gbc::has_four_shades(thing.exported.job.engine())
                   ? fmt::format("{:.1f}%", 100 * of.number("wrong_shade"))
                   : fmt::format("{:.1f} dB", of.number("relit_psnr"));
    };
    fmt::print("| {} | {} | {:.0f} | {:.0f} | {:+.1f}% | {}, {} | {} | {} | {} + {} | {} |\n", scene.name,
               scene.flags.at("engine"), viewer_cycles, cycles, 100 * (cycles / viewer_cycles - 1), error(built.report),
               error(report), report.number("bank0_bytes"), report.number("rom_banks"), report.number("ram_bytes"),
               report.number("high_ram_bytes"), report.number("vblank_lines"));
}

void print_exports(std::span<const Scene> shaded, std::span<const Scene> colored, const RowFilter& rows) {
    fmt::print(
        "| Scene | Engine | Viewer's cycles | Export's | | Error of each | Bank 0 | Other banks | RAM + high RAM | "
        "VBlank lines |\n"
        "|---|---|---|---|---|---|---|---|---|---|\n");
    for (const Scene& scene : shaded) {
        for (const char* engine : {"compiled", "direct"}) {
            if (rows.wants("exports", scene, engine))
                print_export_row(with(scene, {{"look", "classic"}, {"engine", engine}}));
        }
    }
    for (const Scene& scene : colored) {
        for (const char* engine : {"compiled", "palette", "hicolor"}) {
            if (rows.wants("exports", scene, engine)) print_export_row(with(scene, {{"engine", engine}}));
        }
    }
}

void run_benchmark(const fs::path& build, const fs::path& data, const RowFilter& rows) {
    const fs::path maps = data / "normal-maps", example = build / "examples/teapot.glb";
    const ScratchFolder faces;
    std::vector<std::pair<Scene, std::vector<int>>> shaded{
        {{"example teapot, 64x64", example, {{"size", "64x64"}}}, {0}}};
    std::vector<Scene> colored{{"example teapot", example}};
    if (exists(data)) {
        write_faces(maps / "suzanne", faces);
        const Scene face{"full screen", faces.path(), {{"normals", "camera"}}};
        shaded.insert(shaded.begin(), {{{"teapot", maps / "teapot", {{"normals", "world-z-up"}, {"outline", "true"}}},
                                        {0, 38500, 23100}},
                                       {{"gbspin", maps / "gbspin", {{"normals", "world"}}}, {0, 39400, 31500}},
                                       {{"suzanne", maps / "suzanne"}, {0}},
                                       {face, {0, gbc::frame_cycles}}});
        colored.insert(colored.begin(), {{"suzanne", maps / "suzanne"},
                                         face,
                                         {"flight_helmet", data / "models/flight_helmet/FlightHelmet.gltf"},
                                         {"cat", data / "models/cat/scene.gltf"},
                                         {"marble_bust", data / "models/marble_bust/marble_bust_01_1k.gltf"},
                                         {"lumberjack", data / "models/lumberjack/lumberjack.glb"},
                                         {"tileset", data / "sprites/tileset", {{"size", "160x144"}}},
                                         {"skull", data / "sprites/skull", {{"size", "144x144"}}},
                                         {"bricks", data / "materials/bricks", {{"size", "160x144"}}}});
    }

    std::vector<Scene> exported;
    for (const auto& [scene, budgets] : shaded) {
        if (scene.name != "full screen") exported.push_back(scene);
    }
    print_exports(exported,
                  {{{"example teapot, 48x48", example, {{"size", "48x48"}}},
                    {"example teapot, 96x96", example, {{"size", "96x96"}}}}},
                  rows);

    fmt::print(
        "\n| Scene | Engine | `--cycles` | Cycles a picture | Predicted | Pictures a second | Wrong shade | Broken "
        "frames | ROM |\n"
        "|---|---|---|---|---|---|---|---|---|\n");
    for (const auto& [scene, budgets] : shaded) {
        if (rows.wants("shades", scene, "direct"))
            print_shade_row(with(scene, {{"look", "classic"}, {"engine", "direct"}}));
        if (!rows.wants("shades", scene, "compiled")) continue;
        for (const int cycles : budgets) {
            const Scene compiled = with(scene, {{"look", "classic"}, {"engine", "compiled"}});
            print_shade_row(cycles ? with(compiled, {{"cycles", std::to_string(cycles)}}) : compiled);
        }
    }
    fmt::print(
        "\n| Scene | Engine | Relit PSNR | Seam ratio | Pictures a second | Views a second | | Broken frames | ROM |\n"
        "|---|---|---|---|---|---|---|---|---|\n");
    for (const Scene& scene : colored) {
        const Scene plain = is_model(scene) ? with(scene, {{"shadows", "off"}, {"exposure", "1"}}) : scene;
        for (const char* engine : {"hicolor", "palette"}) {
            if (rows.wants("colour", scene, engine)) print_color_row(with(plain, {{"engine", engine}, {"lcd", "raw"}}));
        }
    }
    fmt::print("\n| Scene | Engine | Shadows off | Shadows on |\n|---|---|---|---|\n");
    for (const Scene& scene : colored) {
        if (is_model(scene) && rows.wants("shadows", scene, "")) print_shadow_rows(scene);
    }
}

}  // namespace
}  // namespace lambent::test

int main(int argc, char** argv) {
    if (argc != 3 && argc != 4) return 2;
    lambent::test::run_benchmark(std::filesystem::absolute(argv[1]), std::filesystem::absolute(argv[2]),
                                 lambent::test::RowFilter(argc == 4 ? argv[3] : ""));
}
