// Walks every option over every target and engine: the output changes, or the flag is refused.
#include <gmock/gmock.h>

#include "base/error.h"
#include "driver/compile.h"
#include "driver/load_project.h"
#include "driver/memory_files.h"
#include "small_inputs.h"

namespace lambent::test {
namespace {

struct Trial {
    std::string value;
    Settings beside;    // what the option needs if it is to matter
    std::string input;  // in place of the usual one of its kind
    // A limit or a promise changes nothing when it is kept anyway, so its own tests show that it works.
    bool is_a_bound = false;
};

Trial bound(const std::string& value) { return {.value = value, .is_a_bound = true}; }

const std::map<std::string_view, Trial> trials{
    {"title", {"Other"}},
    {"size", {"8x8"}},
    {"rows", {"2", {{"frame", "8x8"}}}},
    {"hide", {"Blue", {}, "gem.gltf"}},
    {"normals", {"camera-dx"}},
    {"albedo", {"holed.tga"}},
    {"frame", {"8x8"}},
    {"play", {"12", {{"frame", "8x8"}}}},
    {"height", {"true", {}, "paint.png"}},
    {"depth", {"40", {}, "hill.png"}},
    {"view-layer", {"Other"}},
    {"walls", {"hill.png"}},
    {"views", {"3"}},
    {"tilt", {"50"}},
    {"turn", {"100"}},
    {"span", {"5"}},
    {"up", {"z"}},
    {"animation", {"Rock"}},
    {"green", {"down", {}, "bumpy.obj"}},
    {"keep-all", {"true", {}, "bumpy.obj"}},
    {"skip-missing", {"true", {}, "bare.obj"}},
    {"look", {"classic"}},
    {"light-color", {"ff4000"}},
    {"ambient", {"0060a0"}},
    {"highlight", {"0.9"}},
    {"tightness", {"3", {{"highlight", "0.9"}}}},
    {"exposure", {"0.3"}},
    {"shadows", {"off", {}, "step.obj"}},
    {"background", {"ff0000"}},
    {"sky", {"sky.png"}},
    {"engine", {"direct"}},
    {"layer", {"sprites"}},
    {"cycles", bound("100000")},
    {"colors", {"000,f00,0f0,fff"}},
    {"backdrop", {"paint.png"}},
    {"lock", {"123456"}},
    {"copies", {"3"}},
    {"layers", {"3"}},
    {"tall-sprites", {"true"}},
    {"sprite-colors", {"200,f00,ff0"}},
    {"palette-count", bound("2")},
    {"small-bank0", {"true"}},
    {"dither", {"noise"}},
    {"lcd", {"corrected", {{"lcd", "raw"}}}},
    {"outline", {"true"}},
    {"toon", {"2"}},
    {"rim", {"00ff00"}},
    {"second-light", {"0080ff"}},
    {"second-azimuth", {"40", {{"second-light", "0080ff"}}}},
    {"second-elevation", {"60", {{"second-light", "0080ff"}}}},
    {"matcap", {"matcap.png"}},
    {"radius", {"30"}},
    {"lamp-height", {"40"}},
    {"moving-lamps", {"2"}},
    {"tiles", bound("used")},
    {"first-tile", {"3"}},
    {"vram-bank", {"0"}},
    {"tile-data", {"8000", {{"first-tile", "3"}}}},
    {"palettes", {"4-7"}},
    {"map", {"9c00"}},
    {"at", {"3,5"}},
    {"high-ram", bound("0")},
    {"interrupt-stack", {"200"}},
    {"interrupt-cycles", {"0"}},
    {"first-bank", {"9"}},
    {"single-speed", bound("true")},
    {"overlay", {"true"}},
    {"triangles", {"4"}},
    {"texture-bytes", {"1024"}},
    {"texture-format", {"ci8", {{"texture-format", "ci4"}}}},
    {"stage", {"scene", {{"stage", "object"}}}},
    {"rate", bound("60")},
    {"no-self-shadows", {"true"}},
    {"groups", bound("2")},
    {"sun", {"100,20"}},
    {"saturation", {"0"}},
    {"lamps", {"2"}},
    {"ipl3", bound("none")},
};

struct Case {
    std::string name;
    Target target;
    Settings flags;
    std::vector<std::string> inputs{"ball_n.png"};
};

std::vector<Case> all_cases() {
    const std::vector<std::string> model{"gem.gltf"}, both{"ball_n.png", "gem.gltf"};
    const Settings object{{"stage", "object"}, {"texture-bytes", "2048"}},
        scene{{"stage", "scene"}, {"texture-bytes", "6144"}, {"triangles", "40"}};
    std::vector<Case> cases{{"sheet", Target::sheet, {}, both},
                            {"rgbds", Target::rgbds, {}, both},
                            {"n64_object", Target::n64_rom, object, model},
                            {"n64_scene", Target::n64_rom, scene, model},
                            {"libdragon_object", Target::libdragon, object, model},
                            {"libdragon_scene", Target::libdragon, scene, model},
                            {"rom_model", Target::gbc_rom, {{"engine", "palette"}}, model}};
    const std::map<std::string, Settings> ways{{"hicolor", {{"engine", "hicolor"}}},
                                               {"palette", {{"engine", "palette"}}},
                                               {"compiled", {{"engine", "compiled"}}},
                                               {"direct", {{"engine", "direct"}}},
                                               {"map", {{"layer", "map"}}},
                                               {"lamp", {{"engine", "lamp"}}},
                                               {"sprites", {{"layer", "sprites"}}},
                                               {"sprite", {{"engine", "sprite"}}},
                                               {"classic", {{"look", "classic"}}},
                                               {"colors", {{"colors", "000,555,aaa,fff"}}},
                                               {"matcap", {{"matcap", "paint.png"}}}};
    for (const auto& [name, flags] : ways) {
        cases.push_back({"rom_" + name, Target::gbc_rom, flags});
        cases.push_back({"gbdk_" + name, Target::gbdk, flags});
    }
    return cases;
}

struct Result {
    Artifacts artifacts;
    std::vector<Claim> claims;
    std::string failure;
    bool is_refusal = false;

    bool operator==(const Result&) const = default;
};

class EverySetting : public testing::TestWithParam<Case> {
protected:
    const Result& result_of(const std::string& input, const Settings& flags) {
        const auto [known, is_new] = results_.try_emplace({input, flags});
        if (!is_new) return known->second;
        try {
            Project project = load_project(files_, {input}, flags);
            project.target = GetParam().target;
            project.name = "lit";
            if (!input.ends_with(".png") && !is_among(project.target, only::n64)) {
                project.input.size = project.input.size.value_or(Size{16, 16});
                project.input.views = project.input.views.value_or(2);
            }
            Compilation compilation = compile(project, files_);
            compilation.artifacts.erase(symbols_artifact);
            return known->second = {compilation.artifacts, compilation.claims};
        } catch (const Error& error) {
            return known->second = {{}, {}, error.what(), dynamic_cast<const UsageError*>(&error) != nullptr};
        }
    }

    void try_option(const std::string& name, const Trial& trial, const std::string& input) {
        Settings without = GetParam().flags;
        for (const auto& [other, value] : trial.beside) {
            Settings more = without;
            more[other] = value;
            if (result_of(input, more).failure.empty()) without = more;
        }
        Settings with = without;
        with[name] = trial.value;
        if (with == without) return;
        const Result &before = result_of(input, without), &after = result_of(input, with);
        if (after.is_refusal) {
            EXPECT_THAT(after.failure, testing::HasSubstr("--"));
        } else if (!trial.is_a_bound) {
            EXPECT_FALSE(before == after) << "--" << name << " does nothing to " << input << ' ' << after.failure;
        }
    }

private:
    MemoryFiles files_{small_inputs()};
    std::map<std::pair<std::string, Settings>, Result> results_;
};

TEST_P(EverySetting, TakesEffectOrIsRefused) {
    for (const std::string& usual : GetParam().inputs) {
        ASSERT_EQ(result_of(usual, GetParam().flags).failure, "");
        for (const OptionGroup& group : project_options()) {
            for (const Option& option : group.options) {
                ASSERT_TRUE(trials.contains(option.name)) << "give --" << option.name << " a row in this file";
                const Trial& trial = trials.at(option.name);
                const bool is_same_kind = trial.input.ends_with(".png") == usual.ends_with(".png");
                try_option(std::string(option.name), trial, !trial.input.empty() && is_same_kind ? trial.input : usual);
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(On, EverySetting, testing::ValuesIn(all_cases()),
                         [](const auto& named) { return named.param.name; });

void PrintTo(const Case& tried, std::ostream* out) { *out << tried.name; }

}  // namespace
}  // namespace lambent::test
