#include "n64_export/support/trials.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <glm/gtc/type_ptr.hpp>

#include "base/error.h"
#include "n64/rom/rom.h"
#include "n64_export/game_asset.h"
#include "n64_export/libdragon.h"
#include "relight/lights.h"
#include "verify/n64/shots.h"
#include "viewer/camera.h"

namespace lambent::n64::test {
namespace {

namespace fs = std::filesystem;

std::string numbers(glm::vec3 v) { return fmt::format("{}, {}, {}", v.x, v.y, v.z); }

std::string view_text(const console::Camera& camera) {
    const glm::vec3 eye = to_glm(camera.eye), forward = to_glm(camera.forward);
    std::string sides;
    for (int i = 0; i < 4; ++i) {
        const float half = 0.5F * (i < 2 ? console::screen_width : console::screen_height);
        const glm::vec3 across =
            (i % 2 ? -camera.focal_length : camera.focal_length) * to_glm(i < 2 ? camera.right : camera.down);
        const glm::vec3 normal = glm::normalize(half * forward + across);
        sides += fmt::format("{{{}, {}}}, ", numbers(normal), -glm::dot(normal, eye));
    }
    return fmt::format("{{{{{}}}, {{{}}}, {}, {{{}}}}}", numbers(eye), numbers(forward), camera.focal_length, sides);
}

std::string lights_text(const Presentation& presentation, const console::Pose& pose) {
    std::string lamps = presentation.lamps.empty() ? "{{0}, {0}, 0}" : "";
    for (const console::Lamp& lamp : presentation.lamps) {
        lamps += fmt::format("{{{{{}}}, {{{}}}, {}}}, ", numbers(to_glm(console::lamp_position(lamp, pose))),
                             numbers(to_glm(lamp.color)), lamp.range);
    }
    return fmt::format("{{{{{}}}, {{{}}}, {{{}}}, {}, {{{}}}}}", numbers(to_glm(console::sun_direction(pose))),
                       numbers(presentation.lighting.lights[0].color), numbers(presentation.lighting.ambient),
                       presentation.lamps.size(), lamps);
}

// As tiny3d's skeleton would hold them, at the nearest key.
std::string joints_text(const Motion& motion, float moment, int position_unit) {
    if (!motion) return "{0}";
    const auto key = std::lround(moment / motion.seconds * static_cast<float>(motion.keys.size() - 1));
    std::vector<glm::mat4> placed;
    std::string text;
    for (const Joint& joint : motion.rig.joints) {
        const JointPose& pose = joint.keys[std::max(key, 0L)];
        glm::mat4 local = glm::scale(glm::mat4_cast(pose.rotation), pose.scale);
        local[3] = glm::vec4(static_cast<float>(position_unit) * pose.position, 1);
        placed.push_back(joint.parent < 0 ? local : placed[joint.parent] * local);
        text += fmt::format("{{{}}}, ", fmt::join(std::span(glm::value_ptr(placed.back()), 16), ", "));
    }
    return text;
}

void copy_game_files(const ScratchFolder& folder) {
    fs::copy(GAME_DIR, folder.path(), fs::copy_options::recursive | fs::copy_options::skip_existing);
}

void prepare_trial(const ScratchFolder& folder, const Compiled& compiled, std::span<const console::Pose> poses) {
    Report report;
    const Asset asset = make_asset(compiled);
    for (const auto& [name, bytes] : libdragon_files(asset, "model", "", report)) folder.write("lit" / name, bytes);
    const Motion& motion = compiled.model.motion;
    const int position_unit = make_game_asset(asset).fields.position_unit;
    std::string cases;
    for (const console::Pose& pose : poses) {
        cases += fmt::format("{{{}, {}, {{{}}}, {}, {{{}}}}},\n", view_text({pose, compiled.presentation.focal_length}),
                             lights_text(compiled.presentation, pose), numbers(to_glm(pose.focus)), pose.moment,
                             joints_text(motion, pose.moment, position_unit));
    }
    folder.write("cases.inc", to_bytes(fmt::format(R"(#define ANIMATION "{}"
typedef struct trial_case {{
    lambent_view view;
    lambent_lights lights;
    float place[3], moment, joints[{}][16];
}} trial_case;
static const trial_case cases[] = {{{}}};
)",
                                                   motion.name, motion.rig.joints.size() + 1, cases)));
    copy_game_files(folder);
}

// Gives each trial the memory that follows its result.
template <class Take>
std::vector<Trial> run_trials(const Bytes& rom, std::size_t count, Take take) {
    Script script;
    script.wait_for_count(TRIAL_FINISHED, 1, 1500).read(TRIAL_FINISHED, 4).read(TRIAL_LOG, TRIAL_LOG_BYTES);
    for (std::size_t i = 0; i < count; ++i) script.read(TRIAL_RESULTS + i * TRIAL_RESULT_BYTES, TRIAL_RESULT_BYTES);
    const std::vector<Bytes> reads = run_in_mame(rom, script).reads;
    const std::string log(reads[1].begin(), std::ranges::find(reads[1], 0));
    if (from_console<std::uint32_t>(reads[0])[0] == 0) throw Error("the trial did not finish: " + log);
    std::vector<Trial> trials(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Bytes& bytes = reads[2 + i];
        trials[i] = {.result = from_console<trial_result>(bytes)[0], .complaints = log};
        take(trials[i], Bytes(bytes.begin() + sizeof(trial_result), bytes.end()));
    }
    return trials;
}

}  // namespace

fs::path needed_program(const std::string& name) {
    const auto found = find_program(name, "/usr/bin");
    if (!found) throw Error(name + " is not installed");
    return *found;
}

std::vector<std::string> freestanding_sources(const fs::path& folder, const std::string& extension) {
    std::vector<std::string> sources;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const fs::path& path = entry.path();
        if (path.extension() == extension && path.parent_path().filename() != "libdragon") sources.push_back(path);
    }
    std::ranges::sort(sources);
    return sources;
}

void cross_compile(const ScratchFolder& folder, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"-march=vr4300", "-G0", "-mno-abicalls", "-fno-pic", "-ffreestanding", "-fno-math-errno", "-Wall",
                      "-Wextra", "-Wshadow", "-Werror", "-Wno-missing-field-initializers", "-Ilit", "-Ilit/lambent"});
    folder.run(needed_program("mips-linux-gnu-gcc"), arguments);
}

std::vector<Trial> try_without_libdragon(const Compiled& compiled, std::span<const console::Pose> poses) {
    const ScratchFolder folder;
    prepare_trial(folder, compiled, poses);
    const std::vector<std::string> flags{"-mabi=o64", "-O2", "-ffinite-math-only", "-fno-stack-protector"};
    std::vector<std::string> link = flags;
    if (compiled.scenery || compiled.model.motion) {
        std::vector<std::string> scene = flags;
        scene.insert(scene.end(), {"-c", "-std=c++20", "-fno-exceptions"});
        for (const std::string& source : freestanding_sources(folder.path() / "lit", ".cpp")) {
            scene.push_back(source);
            link.push_back(fs::path(source).stem().string() + ".o");
        }
        cross_compile(folder, scene);
    }
    std::ranges::copy(freestanding_sources(folder.path() / "lit", ".c"), std::back_inserter(link));
    link.insert(link.end(),
                {fs::path(RUNTIME_DIR) / "system/start.S", "bare_trial.c", "-nostdlib", "-static", "-no-pie",
                 "-Wl,-n,--build-id=none,--no-warn-rwx-segments", "-Tbare_trial.ld", "-otrial.elf"});
    cross_compile(folder, link);
    folder.run(needed_program("mips-linux-gnu-objcopy"), {"-Obinary", "trial.elf", "trial.bin"});
    return run_trials(rom_with_stub(folder.read("trial.bin"), "trial"), poses.size(),
                      [](Trial& trial, const Bytes& bytes) {
                          const auto middle = bytes.begin() + 2 * TRIAL_MOST_COLORS;
                          trial.palettes = from_console<std::uint16_t>({bytes.begin(), middle}, 2);
                          trial.colors = from_console<std::uint32_t>({middle, bytes.end()});
                      });
}

std::vector<Trial> try_with_libdragon(const Compiled& compiled, std::span<const console::Pose> poses,
                                      const std::string& options) {
    const ScratchFolder folder;
    prepare_trial(folder, compiled, poses);
    return run_trials(make_game(folder, "libdragon_trial.mk", {"OPTIONS=" + options}), poses.size(),
                      [](Trial& trial, const Bytes& bytes) { trial.picture = picture_from_console(bytes); });
}

bool has_libdragon() {
    const char *libdragon = std::getenv("N64_INST"), *tiny3d = std::getenv("T3D_INST");
    if (!libdragon || !exists(fs::path(libdragon) / "include/n64.mk")) return false;
    return exists((tiny3d ? fs::path(tiny3d) : fs::path(libdragon) / "include") / "t3d.mk");
}

Bytes make_game(const ScratchFolder& folder, const std::string& makefile, std::vector<std::string> settings) {
    copy_game_files(folder);
    settings.insert(settings.end(), {"-f", makefile, "-f", "linked_files.mk"});
    folder.run(needed_program("make"), settings, {"MAKEFLAGS="});
    return folder.read("game.z64");
}

Picture picture_from_console(const Bytes& frame_buffer) {
    Picture picture(console::screen_width, console::screen_height);
    const std::vector<std::uint16_t> pixels = from_console<std::uint16_t>(frame_buffer, 2);
    for (std::size_t i = 0; i < picture.cells.size(); ++i) {
        const auto channel = [&](int shift) {
            const int level = pixels[i] >> shift & 31;
            return static_cast<std::uint8_t>(level << 3 | level >> 2);
        };
        picture.cells[i] = {channel(11), channel(6), channel(1)};
    }
    return picture;
}

}  // namespace lambent::n64::test
