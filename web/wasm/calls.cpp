// What the studio's worker can ask of the compiler. Questions and answers are JSON, with the types of
// web/studio/types.d.ts. The user's files are in the current folder, and bytes are handed to Module.onBytes.
#include <emscripten.h>

#include <sstream>

#include "base/error.h"
#include "cli/program.h"
#include "driver/load_project.h"
#include "gbc/build.h"
#include "gbc/control_list.h"
#include "n64/compile.h"
#include "pictures.h"
#include "plan.h"
#include "process/disk_files.h"

// clang-format off
EM_JS(void, tell_progress, (const char* stage, int length, double done), {
    Module.onProgress(UTF8ToString(stage >>> 0, length), done);
});
EM_JS(void, hand_over, (const char* name, const void* bytes, int count), {
    Module.onBytes(UTF8ToString(name >>> 0), HEAPU8.slice(bytes >>> 0, (bytes >>> 0) + count));
});
// clang-format on

namespace lambent::studio {
namespace {

using nlohmann::json;

// A worker builds once, and then answers for that build.
Compilation built;

json hand_over_picture(const char* name, const Picture& picture) {
    Bytes rgba;
    rgba.reserve(4 * picture.cells.size());
    for (const Rgb8 color : picture.cells) rgba.insert(rgba.end(), {color.r, color.g, color.b, 255});
    hand_over(name, rgba.data(), std::ssize(rgba));
    return {{"width", picture.width}, {"height", picture.height}};
}

// How each of the console's colours looks on its screen.
void hand_over_lcd(Lcd lcd) {
    Picture table(1 << 15, 1);
    for (int color = 0; color < table.width; ++color) table.cells[color] = gbc::displayed(color, lcd);
    hand_over_picture("lcd", table);
}

json controls_of(const Bytes& rom) {
    const auto names = [](gbc::Buttons buttons) {
        namespace button = gbc::button;
        json held = json::array();
        for (const auto& [bit, name] : {std::pair{button::a, "a"},
                                        {button::b, "b"},
                                        {button::select, "select"},
                                        {button::start, "start"},
                                        {button::up, "up"},
                                        {button::down, "down"},
                                        {button::left, "left"},
                                        {button::right, "right"}}) {
            if (buttons & bit) held.push_back(name);
        }
        return held;
    };
    json controls = json::array();
    for (const gbc::ListedControl& control : gbc::read_control_list(rom))
        controls.push_back(
            {{"buttons", names(control.buttons)}, {"held", names(control.held)}, {"action", control.action}});
    return controls;
}

json build_rom(const json& request, Files& files) {
    Project project = load_project(files, {request.at("file").get<std::string>()});
    project.target = request.at("console") == "n64" ? Target::n64_rom : Target::gbc_rom;
    if (project.title.empty()) project.title = request.at("name");
    built = compile(project, files,
                    [](std::string_view stage, double done) { tell_progress(stage.data(), std::ssize(stage), done); });

    const Bytes& rom = built.artifacts.at(main_artifact);
    hand_over("rom", rom.data(), std::ssize(rom));
    if (built.gbc) hand_over_lcd(built.gbc->lcd);
    json answer{{"lines", json::array()}, {"figures", json::object()}, {"views", view_count(built)}};
    answer["controls"] = built.gbc ? controls_of(rom) : json::array();
    for (const auto& [label, text] : built.report.lines) answer["lines"].push_back(json::array({label, text}));
    for (const auto& figure : built.report.figures)
        std::visit([&](const auto& value) { answer["figures"][figure.first] = value; }, figure.second);
    if (const auto light = first_light(built)) answer["light"] = {{"x", light->x}, {"y", light->y}};
    if (built.n64) answer["stage"] = built.n64->scenery ? "scene" : "object";
    return answer;
}

json draw_pictures(const json& request) {
    static const Painter paint = painter_for(built);
    const json& light = request.at("light");
    const PicturePair pair =
        paint({request.at("view"), {light.at("x").get<float>(), light.at("y").get<float>()}, request.at("draft")});
    return {{"exact", hand_over_picture("exact", pair.exact)}, {"shown", hand_over_picture("shown", pair.shown)}};
}

// The names that `lambent export --for` takes.
json tool_chains() {
    for (const Command& command : all_commands()) {
        for (const Flag& flag : command.flags) {
            if (command.name == "export" && flag.name == "for") return flag.value_name;
        }
    }
    return "";
}

json run_command(const json& request) {
    std::ostringstream out, err;
    const int status = run_program(request.at("words"), {out, err, false, false});
    return {{"status", status}, {"errors", err.str()}};
}

json answer(std::string_view call, const json& request) {
    DiskFiles files;
    const auto failure = [&](const Error& error) {
        std::vector<std::string> sought;
        for (const auto& path : files.were_sought()) sought.push_back(path.lexically_normal().string());
        const bool is_usage = dynamic_cast<const UsageError*>(&error) != nullptr;
        return json{{"failure",
                     {{"message", error.what()}, {"help", error.help()}, {"sought", sought}, {"isUsage", is_usage}}}};
    };
    try {
        if (call == "build") return build_rom(request, files);
        if (call == "pictures") return draw_pictures(request);
        if (call == "command") return run_command(request);
        json plan = make_plan(request, files);
        plan["toolChains"] = tool_chains();
        return plan;
    } catch (const Error& error) {
        return failure(error);
    } catch (const std::bad_alloc&) {
        return failure(out_of_memory());
    } catch (const std::exception& error) {
        return failure(Error(error.what()));
    }
}

}  // namespace
}  // namespace lambent::studio

// The answer lasts until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const char* studio_call(const char* call, const char* request) {
    using nlohmann::json;
    static std::string text;
    text = lambent::studio::answer(call, json::parse(request)).dump(-1, ' ', false, json::error_handler_t::replace);
    return text.c_str();
}
