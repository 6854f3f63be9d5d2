#include <fmt/format.h>

#include <fstream>

#include "base/error.h"
#include "bench.h"
#include "n64/object/pages.h"
#include "n64/palette.h"
#include "n64/reference.h"
#include "n64/rom/rom.h"
#include "n64_support/kernels.h"
#include "n64_support/posed.h"
#include "verify/n64/commands.h"

namespace lambent::n64::bench {
namespace {

// The squared error after lighting, summed over the texels that show and 64 lights all round, and the count of terms.
glm::dvec2 relit_error(std::span<const Texel> texels, std::span<const float> weights, const IndexedTexture& texture) {
    glm::dvec2 sum{0};
    for (const glm::vec3 direction : fibonacci_directions(64, true)) {
        const Lighting lighting{.lights = {{direction}}};
        for (std::size_t i = 0; i < texels.size(); ++i) {
            if (weights[i] == 0 || !texels[i].covered()) continue;
            const Entry& entry = texture.entries[texture.indices.cells[i]];
            const glm::vec3 wanted = shade(texels[i].albedo, texels[i].normal, {}, lighting);
            const glm::vec3 shown = shade(entry.albedo, entry.normal, {}, lighting);
            for (int c = 0; c < 3; ++c)
                sum += glm::dvec2(std::pow(linear_to_srgb(wanted[c]) - linear_to_srgb(shown[c]), 2), 1);
        }
    }
    return sum;
}

}  // namespace

void measure_kernels() {
    const std::vector<lambent_block> blocks = to_blocks({}, 128);
    const std::int32_t ambient[] = {500, 600, 800}, color[] = {4096, 3700, 3000}, up[] = {0, 4096, 0};
    const std::int32_t point[] = {0, 3000, 9000};
    fmt::print("\nInstructions an entry, in MAME, on 2048 entries\n{:32}{:>8}{:>12}\n", "", "RSP", "CPU cycles");
    for (const auto& [name, highlight, lamps, shadows] : {std::tuple("diffuse and ambient", 0, 0, 0),
                                                          {"with shadows", 0, 0, 1},
                                                          {"with a highlight", 1000, 0, 0},
                                                          {"with a highlight and shadows", 1000, 0, 1},
                                                          {"with a lamp", 0, 1, 0},
                                                          {"with a highlight and a lamp", 1000, 1, 0},
                                                          {"with a highlight and four lamps", 1000, 4, 0}}) {
        lambent_lighting lighting{};
        lambent_set_sun(&lighting, ambient, color, up);
        lambent_set_shadows(&lighting, shadows);
        lambent_set_highlight(&lighting, point, highlight, 24 * LAMBENT_ONE);
        for (int i = 0; i < lamps; ++i) lambent_add_lamp(&lighting, point, 3 * LAMBENT_ONE, color);
        const test::KernelTrial trial = test::shade_in_mame(std::vector(3, lighting), blocks);
        fmt::print("{:32}{:8.2f}{:12.1f}", name, trial.rsp_instructions, trial.cpu_cycles);
        if (highlight == 0 && lamps == 0 && shadows == 0) {
            // The sun kernel multiplies three times for two entries.
            fmt::print("  ({:.1f} instructions: a multiplication counts {} cycles)",
                       trial.cpu_cycles - 1.5 * (trial.multiply_cycles - 1), trial.multiply_cycles);
        }
        fmt::print("\n");
    }
}

void measure_pages(const Folders& folders) {
    fmt::print("\nRelit PSNR of 256x256 texels at 4 bits\n{:16}{:>14}{:>8}{:>8}\n", "", "one palette", "pages", "gain");
    for (const char* name : {"marble_bust", "cat"}) {
        const Model model = make_model(load(folders.model(name)));
        const std::vector<BakedPage> baked = bake_pages(model, model.meshes, share_finishes(model, {}, 1),
                                                        {{2500}, 256 * 256 / 2}, occluders_of(model), ignore_progress);
        const std::vector<Page> pages = index_pages(baked, 16);
        std::vector<Texel> texels;
        std::vector<float> weights;
        glm::dvec2 paged{0};
        for (std::size_t i = 0; i < pages.size(); ++i) {
            const PageTexels& page = baked[i].texels;
            paged += relit_error(page.texels, page.weights, pages[i].texture);
            texels.insert(texels.end(), page.texels.begin(), page.texels.end());
            for (const float weight : page.weights) weights.push_back(weight > 0 ? 1 : 0);
        }
        const IndexedTexture whole =
            index_texels(texels, console::page_width, weights, {}, 16, LitSpace(LightRange::sphere));
        const glm::dvec2 single = relit_error(texels, weights, whole);
        const double before = -10 * std::log10(single.x / single.y), after = -10 * std::log10(paged.x / paged.y);
        fmt::print("{:16}{:14.2f}{:8.2f}{:8.2f}\n", name, before, after, after - before);
    }
}

void model_rom(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    const Bytes rom{std::istreambuf_iterator<char>(file), {}};
    if (!is_rom(rom)) throw Error(path.string() + " is not a ROM");
    const console::Pose pose = header_of(rom).pose;
    const Shot shot = shoot(rom, {&pose, 1})[0];
    const FrameTime time = model_frame(shot);
    const console::Status& status = shot.status;
    fmt::print(
        "{}: CPU {:.2f} RSP {:.2f} RDP {:.2f} ms, modelled from {} cycles {} bytes {} orders {} batches {} vertices {} "
        "triangles {} drawn {} jobs\n",
        path.stem().string(), time.cpu, time.rsp, time.rdp, time.cpu_instructions, status.bytes_touched, status.orders,
        status.batches, status.vertices, status.triangles, survey_commands(shot.commands).triangles, shot.jobs.size());
}

void measure_shadows(const Folders& folders) {
    fmt::print("\nPSNR against the ray tracer with shadows, under light from either side\n{:22}{:>10}{:>8}\n", "",
               "without", "with");
    for (const char* name : {"marble_bust", "flight_helmet"}) {
        const Scene scene = load(folders.model(name));
        const Compiled both[] = {compile(scene, {.n64 = {.has_shadows = false}}), compile(scene, {})};
        std::vector<console::Pose> poses(2, both[1].presentation.pose);
        poses[0].light_azimuth = -1.3F;
        poses[1].light_azimuth = 1.3F;
        PictureError errors[2];
        for (int with = 0; with < 2; ++with) {
            const std::vector<Shot> shots = shoot(rom_of(both[with]), poses);
            for (std::size_t i = 0; i < poses.size(); ++i) {
                const Reference reference = trace_reference(both[1], poses[i]);
                errors[with].add(reference, shots[i].picture);
                folders.save(fmt::format("shadows-{}-{}-{}", name, with, i),
                             comparison(reference.picture, shots[i].picture));
            }
        }
        fmt::print("{:22}{:10.2f}{:8.2f}\n", name, errors[0].psnr(), errors[1].psnr());
    }
}

void measure_animations(const Folders& folders) {
    fmt::print("\nPSNR against the ray tracer, without shadows, from two sides\n{:22}{:>8}{:>10}\n", "", "still",
               "animated");
    for (const char* name : {"lumberjack", "n64_snake"}) {
        const Scene scene = load(folders.model(name));
        Project project{.n64 = {.stage = Stage::object, .has_shadows = false}};
        const Compiled still = compile(scene, project);
        project.input.animation =
            std::ranges::max(scene.animations, {}, [](const Animation& a) { return a.tracks.size(); }).name;
        const Compiled moving = compile(scene, project);
        PictureError errors[2];
        for (const Compiled* compiled : {&still, &moving}) {
            std::vector<console::Pose> poses(2, compiled->presentation.pose);
            poses[0].moment = 0.4F * moving.model.motion.seconds;
            poses[1].moment = 0.7F * moving.model.motion.seconds;
            poses[1].turn = 0.9F;
            const std::vector<Shot> shots = shoot(rom_of(*compiled), poses);
            for (std::size_t i = 0; i < poses.size(); ++i) {
                const Reference reference = trace_reference(
                    compiled == &still ? still : test::posed_at(moving, scene, poses[i].moment), poses[i]);
                errors[compiled == &moving].add(reference, shots[i].picture);
                folders.save(fmt::format("moving-{}-{}", name, i), comparison(reference.picture, shots[i].picture));
            }
        }
        fmt::print("{:22}{:8.2f}{:10.2f}  {}\n", name, errors[0].psnr(), errors[1].psnr(), project.input.animation);
    }
}

void measure_objects(const Folders& folders) {
    fmt::print(
        "\nObjects at default settings. PSNR: MAME against the ray tracer, over four poses. Frame: the worst of "
        "those\nand a close-up; instructions are counted and milliseconds are modelled.\n");
    fmt::print("{:22}{:>8}{:>7}{:>7}{:>10}{:>7}{:>13}{:>8}{:>8}{:>8}\n", "", "wall s", "CPU s", "PSNR", "triangles",
               "pages", "instructions", "CPU ms", "RSP ms", "RDP ms");
    for (const char* name :
         {"cat", "flight_helmet", "fort", "lumberjack", "marble_bust", "n64_snake", "normal_tangent_test", "suzanne"}) {
        const Stopwatch stopwatch;
        const Compiled compiled = compile(load(folders.model(name)), {.n64 = {.stage = Stage::object}});
        const Bytes rom = rom_of(compiled);
        const std::string times = stopwatch.columns();

        std::vector<console::Pose> poses(5, compiled.presentation.pose);
        for (int i = 1; i < 4; ++i) {
            poses[i].turn = std::array{0.F, 0.7F, -1.1F, 2.8F}[i];
            poses[i].light_azimuth = std::array{0.F, 1.F, 0.1F, -1.3F}[i];
        }
        poses[4].distance *= 0.6F;
        const std::vector<Shot> shots = shoot(rom, poses);
        PictureError error;
        FrameTime worst;
        for (std::size_t i = 0; i < shots.size(); ++i) {
            const Reference reference = trace_reference(compiled, poses[i]);
            if (i < 4) error.add(reference, shots[i].picture);
            folders.save(fmt::format("{}-{}", name, i), comparison(reference.picture, shots[i].picture));
            worst.keep_worst(model_frame(shots[i]));
        }
        fmt::print("{:22}{}{:7.2f}{:10}{:7}{:13.0f}{:8.1f}{:8.1f}{:8.1f}\n", name, times, error.psnr(),
                   compiled.object.triangle_count(), compiled.object.pages.size(), worst.cpu_instructions, worst.cpu,
                   worst.rsp, worst.rdp);
    }
}

}  // namespace lambent::n64::bench
