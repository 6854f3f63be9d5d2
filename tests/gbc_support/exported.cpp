#include "gbc_support/exported.h"

#include <fmt/format.h>

#include <sstream>

#include "driver/compile.h"
#include "driver/load_project.h"
#include "process/disk_files.h"
#include "sm83/linker.h"
#include "support/loading.h"

namespace lambent::test {
namespace {

Project project_with(const Flags& flags, const std::filesystem::path& input = "views") {
    return disk_project(input, flags);
}

using Symbols = std::map<std::string, sm83::Place>;

// sdldgb lists only global names, so some sections are found by the rules that their files follow.
sm83::Place place_of(const gbc::ExportProgram& exported, const sm83::Module& module, const sm83::Section& section,
                     const Symbols& symbols) {
    int offset = 0;
    for (const sm83::Item& item : section.items) {
        if (item.kind == sm83::Item::Kind::label) {
            const auto found = symbols.find(exported.program[item.value.label].name);
            if (found != symbols.end()) return {found->second.bank, found->second.address - offset};
        }
        offset += item.size();
    }
    if (section.region == sm83::Region::wram) return {0, (symbols.at(module.name + "_pages").address + 255) & ~255};
    return {symbols.at("__bank_" + module.name).address, sm83::bank_size};
}

}  // namespace

std::filesystem::path source_path(const std::string& name) { return std::filesystem::path(LAMBENT_SOURCE_DIR) / name; }

Exported::Exported(Subject made_from, const Flags& flags, const std::string& name, gbc::Toolchain tools,
                   std::shared_ptr<const Environment> environment)
    : subject(std::move(made_from)), exported(subject, project_with(flags), std::move(environment), name, tools) {}

Exported::Exported(const std::filesystem::path& file, const Flags& flags, const std::string& name, gbc::Toolchain tools)
    : subject(load_views(file, flags)), exported(subject, project_with(flags, file), nullptr, name, tools) {}

Artifacts Exported::files() const {
    return exported.toolchain == gbc::Toolchain::gbdk ? gbc::gbdk_files(exported) : gbc::rgbds_files(exported);
}

void Exported::paint(const gbc::Pose& pose, glm::ivec2 corner, Screenshot& expected) const {
    const gbc::Placement& placement = exported.job.placement();
    const bool sprites = exported.engine.code.uses_sprites;
    const glm::ivec2 origin(placement.left(), placement.top());
    gbc::Pose scrolled = pose;
    if (const auto range = exported.engine.code.scroll_range) scrolled.scroll = glm::clamp(origin - corner, {}, *range);
    const Screenshot predicted = exported.engine.predict(scrolled);
    for (const gbc::Cell cell : placement.cells_of_any_view()) {
        for (int i = 0; i < 64; ++i) {
            const glm::ivec2 place(8 * cell.column + i % 8, 8 * cell.row + i / 8);
            if (sprites && placement.pixel(pose.view, place.x, place.y).kind == gbc::Pixel::Kind::empty) continue;
            const glm::ivec2 to = (place - origin + corner) & 255, from = place - scrolled.scroll;
            if (expected.contains(to.x, to.y) && predicted.contains(from.x, from.y))
                expected(to.x, to.y) = predicted(from.x, from.y);
        }
    }
}

Artifacts export_project(const std::filesystem::path& file) {
    DiskFiles files;
    Project project = load_project(files, {file}, {{"first-bank", "1"}}, true);
    project.target = Target::gbdk;
    project.name = project.whole_game ? "assets" : project.inputs[0].stem().string();
    return compile(project, files).artifacts;
}

std::string encoding_difference(const gbc::ExportProgram& exported, const gbc::Rom& rom) {
    Symbols symbols;
    std::istringstream lines(rom.symbols);
    for (std::string place, name; lines >> place >> name;)
        symbols[name] = {std::stoi(place, nullptr, 16), std::stoi(place.substr(place.find(':') + 1), nullptr, 16)};
    std::vector<sm83::Place> places(exported.program.labels().size());
    for (const sm83::Label games : {exported.library.current_bank, exported.library.is_advance}) {
        if (games) places[games.id] = symbols.at(exported.program[games].name);
    }
    std::vector<std::pair<const sm83::Section*, sm83::Place>> in_rom;
    for (const sm83::Module& module : exported.modules) {
        for (const sm83::Section* section : module.sections) {
            if (section->size == 0) continue;
            sm83::Place place = place_of(exported, module, *section, symbols);
            if (section->region <= sm83::Region::romx) in_rom.emplace_back(section, place);
            for (const sm83::Item& item : section->items) {
                if (item.kind == sm83::Item::Kind::label) places[item.value.label.id] = place;
                place.address += item.size();
            }
        }
    }
    for (const auto& [section, place] : in_rom) {
        const Bytes ours = sm83::encode(exported.program, *section, place.address, places);
        const auto theirs = rom.bytes.begin() + place.bank * sm83::bank_size + place.address % sm83::bank_size;
        if (place.address % section->alignment != 0 || !std::equal(ours.begin(), ours.end(), theirs))
            return fmt::format("the section at {:02X}:{:04X}", place.bank, place.address);
    }
    return "";
}

std::string symbols_from_noi(const Bytes& noi) {
    std::istringstream lines(std::string(noi.begin(), noi.end()));
    std::string symbols;
    for (std::string word, name, value; lines >> word && word == "DEF" && lines >> name >> value;) {
        const int place = std::stoi(value, nullptr, 16);
        symbols += fmt::format("{:02X}:{:04X} {}\n", place >> 16, place & 0xFFFF, name.substr(name.starts_with('_')));
    }
    return symbols;
}

std::string symbols_from_sym(const Bytes& sym) {
    std::istringstream lines(std::string(sym.begin(), sym.end()));
    std::string symbols;
    for (std::string line; std::getline(lines, line);) symbols += line.starts_with(';') ? "" : line + '\n';
    return symbols;
}

gbc::Rom build_with_sdcc(const std::filesystem::path& main, const Artifacts& exports) {
    const ScratchFolder folder;
    std::vector<std::string> link{"--keep-ram", "game.gbc", "main.rel"};
    for (const auto& [name, bytes] : exports) {
        folder.write(name, bytes);
        if (name.extension() == ".s") link.push_back(name);
    }
    const std::filesystem::path stand_ins = source_path("examples/sdcc");
    folder.run(find_program("sdcc", "/usr/bin").value(), {"-msm83", "--Werror", "--max-allocs-per-node", "200", "-I.",
                                                          "-I", stand_ins, "-o", "main.rel", "-c", main});
    folder.run(stand_ins / "link", link);
    return {folder.read("game.gbc"), symbols_from_noi(folder.read("game.noi"))};
}

}  // namespace lambent::test
