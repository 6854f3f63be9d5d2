#include "fuzz/fuzz_targets.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

#include "base/error.h"
#include "gbc/cartridge.h"
#include "import/declared_triangles.h"
#include "import/image/image_subject.h"
#include "made_images/made_images.h"
#include "n64/rom/rom.h"
#include "process/disk_files.h"
#include "process/process.h"
#include "project/project_file.h"

namespace lambent::test {
namespace {

using namespace std::string_literals;

void require(bool holds, const char* what) {
    if (!holds) throw std::logic_error(what);
}

std::string text_of(const Bytes& bytes) { return {bytes.begin(), bytes.end()}; }

std::uint8_t byte_at(const Bytes& bytes, std::size_t place) { return bytes.empty() ? 0 : bytes[place % bytes.size()]; }

// What `init` writes must say the same when it is read again.
void fuzz_project_file(const Bytes& bytes) {
    const Project project = parse_project_file(text_of(bytes), "lambent.toml");
    std::vector<std::string> parts;
    for (const PartOptions& part : project.input.parts) parts.push_back(part.name);
    try {
        const Project again = parse_project_file(
            write_project_file(project.inputs, only::models, {{"title", project.title}}, parts), "lambent.toml");
        require(again.title == project.title && again.inputs == project.inputs, "a setting changed");
        require(std::ranges::equal(parts, again.input.parts, {}, {}, &PartOptions::name), "a part changed");
    } catch (const Error& error) {
        throw std::logic_error("our own project file is refused: "s + error.what());
    }
}

std::vector<Bytes> project_seeds() {
    std::string every_key = "input = ['a.png', \"b\\\\c.png\"]\n";
    for (const OptionGroup& group : project_options()) {
        for (const Option& option : group.options) every_key += "#"s.append(option.name) + " = 1\n";
    }
    return {
        to_bytes(every_key),
        to_bytes("format = 1\ninput = \"a.glb\"\ntitle = \"\\u00e9\"\nsize = \"8x8\"\ntilt = [0, 4.5]\noutline = true\n"
                 "colors = ['000', '444', '888', '#ffffff']\n[parts.\"A.1\"]\nunlit = \"f0f4c8\"\nshow = 'b.toml'\n")};
}

// Whatever is accepted must be fit for an engine.
void import_file(const std::string& name, const Bytes& file, const InputOptions& options) {
    const ScratchFolder folder;
    folder.write(name, file);
    Report report;
    DiskFiles files;
    const ImageViews views = import_images({folder.path() / name}, options, {report, files});
    require(views.part_names.size() == views.subject.materials.size(), "a material has no names");
    for (const Surface& view : views.subject.views) {
        for (const Texel& texel : view.cells) {
            require(texel.material < views.subject.materials.size(), "no such material");
            require(texel.coverage >= 0 && texel.coverage <= 1.001F, "coverage is out of range");
            require(!texel.covered() || std::abs(glm::length(texel.normal) - 1) < 0.01F,
                    "a normal is not of unit length");
        }
    }
}

Pixels raw_floats(int width, int height, const Bytes& bytes, std::size_t start) {
    return paint(width, height, [&](int x, int y) {
        std::array<std::uint8_t, sizeof(glm::vec4)> raw{};
        for (std::size_t i = 0; i < raw.size(); ++i) raw[i] = byte_at(bytes, start + raw.size() * (y * width + x) + i);
        glm::vec4 pixel;
        std::memcpy(&pixel.x, raw.data(), raw.size());
        return pixel;
    });
}

// Lines of text for the layer's name and its manifest, and then the ids of the pixels.
void fuzz_cryptomatte(const Bytes& bytes) {
    const std::string text = text_of(bytes);
    const std::size_t name_end = std::min(text.find('\n'), text.size());
    const std::size_t manifest_end = std::min(text.find('\n', name_end + 1), text.size());
    const std::string layer = text.substr(0, std::min<std::size_t>(name_end, 100)).c_str();
    const Pixels normals = paint(4, 4, [](int, int) { return glm::vec4(0, 0, 1, 1); });
    import_file(
        "render.exr",
        exr_file(
            {{"V.Normal.", "XYZ", normals}, {layer + "00.", "rgba", raw_floats(4, 4, bytes, manifest_end + 1)}},
            {{"cryptomatte/0/name", layer}, {"cryptomatte/0/manifest", text.substr(name_end, manifest_end - name_end)}},
            0),
        {});
}

std::vector<Bytes> cryptomatte_seeds() {
    return {to_bytes(
        "V.CryptoMaterial\n{\"Fur\":\"3a1b2cf0\",\"Eyes\":\"7f801234\"}\n\xf0\x2c\x1b\x3a....\x34\x12\x00\x7f...."s)};
}

constexpr int image_settings = 4;

// Four bytes choose the size, the kind of file and the flags, and the rest are pixels.
void fuzz_conventions(const Bytes& bytes) {
    const int width = 1 + byte_at(bytes, 0) % 24, height = 1 + byte_at(bytes, 1) % 24;
    const int kind = byte_at(bytes, 2) % 5, flags = byte_at(bytes, 3);
    InputOptions options{.normals = flags & 1 ? NormalSpace::camera : NormalSpace::automatic};
    options.height = flags & 2;
    if (flags & 4) options.size = Size{5, 7};
    if (flags & 8) options.frame = Size{4, 4};
    if (kind == 4)
        return import_file("view.exr",
                           exr_file({{"", "RGBA", raw_floats(width, height, bytes, image_settings)}}, {}, 0), options);
    const Pixels pixels = paint(width, height, [&](int x, int y) {
        glm::vec4 pixel;
        for (int i = 0; i < 4; ++i) pixel[i] = byte_at(bytes, image_settings + 4 * (y * width + x) + i) / 255.F;
        return pixel;
    });
    if (kind == 3) return import_file("view.exr", exr_file({{"", "RGBA", pixels}}, {}, 0), options);
    import_file("view.png", png_file(pixels, {.color_type = std::array{6, 2, 0}[kind]}), options);
}

std::vector<Bytes> convention_seeds() {
    constexpr int side = 12;
    const Pixels ball = ball_normals(side);
    std::vector<Bytes> seeds;
    for (const auto& [kind, pixels] : {std::pair(0, ball),
                                       {0, turned(ball, {1, 0, 0, 0, -1, 0, 0, 0, 1})},
                                       {1, flattened(ball, glm::vec3(0.5F))},
                                       {2, ball},
                                       {3, ball}}) {
        Bytes& seed = seeds.emplace_back(Bytes{side - 1, side - 1, static_cast<std::uint8_t>(kind), 0});
        for (const glm::vec4 pixel : pixels.cells) {
            for (int i = 0; i < 4; ++i) seed.push_back(std::lround(255 * pixel[i]));
        }
    }
    return seeds;
}

void fuzz_rom_header(const Bytes& rom) {
    const Lcd lcd = gbc::intended_lcd(rom);
    require(lcd == Lcd::raw || gbc::has_viewer(rom), "a ROM that is not ours has our colours");
    if (n64::is_rom(rom)) return static_cast<void>(n64::extract_ipl3(rom, "rom"));
    if (!gbc::has_valid_header(rom)) throw Error("no ROM");
    const std::string title = gbc::cartridge_title(rom);
    require(title.size() <= 11 && std::ranges::all_of(title, [](char c) { return c >= ' ' && c <= '~'; }), "bad title");
    require(gbc::cartridge_size(rom) <= 8 << 20, "no cartridge is so large");
}

std::vector<Bytes> rom_seeds() {
    Bytes game_boy(32 << 10), nintendo_64 = to_bytes("\x80\x37\x12\x40Libdragon IPL3");
    gbc::finish_cartridge(game_boy, "Title", Lcd::corrected);
    game_boy.resize(0x150);
    nintendo_64.resize(4096);
    return {game_boy, nintendo_64};
}

// The first byte chooses the format.
void fuzz_model_counts(const Bytes& bytes) {
    const std::string name = std::array{"m.obj", "m.fbx", "m.stl", "m.ply", "m.off", "m.dae"}[byte_at(bytes, 0) % 6];
    const ScratchFolder folder;
    folder.write(name, {bytes.begin() + (bytes.empty() ? 0 : 1), bytes.end()});
    require(declared_triangles(folder.path() / name, 20) >= 0, "a negative count");
}

std::vector<Bytes> model_seeds() {
    const std::string padding(40, '\n');
    return {to_bytes("\0f 1 2 3 4\n"s + padding),
            to_bytes("\1Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0"
                     "\x50\0\0\0\1\0\0\0\x19\0\0\0\x12PolygonVertexIndex"
                     "i\3\0\0\0\0\0\0\0\x0c\0\0\0\0\0\0\0\1\0\0\0\xfd\xff\xff\xff"s),
            to_bytes("\1PolygonVertexIndex: *3" + padding),
            to_bytes("\2solid" + padding + padding + "endfacet"),
            to_bytes("\3ply\nelement face 1\nend_header\n"),
            to_bytes("\4OFF\n3 1 0\n"),
            to_bytes("\5<triangles count=\"1\">" + padding)};
}

}  // namespace

std::vector<FuzzTarget> fuzz_targets() {
    return {{"project_file", fuzz_project_file, project_seeds},
            {"cryptomatte", fuzz_cryptomatte, cryptomatte_seeds},
            {"conventions", fuzz_conventions, convention_seeds},
            {"rom_header", fuzz_rom_header, rom_seeds},
            {"model_counts", fuzz_model_counts, model_seeds}};
}

}  // namespace lambent::test
