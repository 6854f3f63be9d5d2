#include "fuzz/fuzz_targets.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <regex>
#include <stdexcept>

#include "bake/surface_point.h"
#include "bake/surroundings.h"
#include "base/error.h"
#include "base/pose.h"
#include "driver/memory_files.h"
#include "gbc/cartridge.h"
#include "import/image/image_subject.h"
#include "import/model/declared_triangles.h"
#include "import/model/model_file.h"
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
    Bytes game_boy(32 << 10), nintendo_64 = to_bytes("\x80\x37\x12\x40" + std::string(60, 0) + "Libdragon IPL3");
    gbc::finish_cartridge(game_boy, "Title", Lcd::corrected);
    game_boy.resize(0x150);
    nintendo_64.resize(4096);
    return {game_boy, nintendo_64};
}

// The first byte chooses the format.
void fuzz_model_counts(const Bytes& bytes) {
    const std::string name = std::array{"m.obj", "m.fbx", "m.stl", "m.ply", "m.off", "m.dae"}[byte_at(bytes, 0) % 6];
    require(declared_triangles(text_of(bytes).substr(bytes.empty() ? 0 : 1), bytes.size(), name) >= 0,
            "a negative count");
}

std::vector<Bytes> count_seeds() {
    return {to_bytes("\0\nf 1 2 3 4\n"s),
            to_bytes("\1Kaydara FBX Binary  \x12PolygonVertexIndexi\3\0\0\0"s),
            to_bytes("\1PolygonVertexIndex: *3"),
            to_bytes("\2solid\nendfacet"),
            to_bytes("\3ply\nelement face 1\nend_header\n"),
            to_bytes("\4OFF\n3 1 0\n"),
            to_bytes("\5<triangles count=\"1\">")};
}

// Whatever is accepted must be fit to pose and to shade.
void import_model_files(const std::string& name, const Artifacts& contents) {
    MemoryFiles files(contents);
    Report report;
    Scene scene = import_model(name, {.skip_missing = true}, {report, files});
    is_solid_anywhere(scene);
    leave_out_surroundings(scene, scene.animations.empty() ? nullptr : scene.animations.data(), Ground::leave_out,
                           report);
    for (const Mesh& mesh : pose(scene)) {
        for (int triangle = 0; triangle < std::min<int>(std::ssize(mesh.triangles), 100); ++triangle) {
            const SurfacePoint point = surface_at(scene.materials, mesh, {0, triangle, 0.3F, 0.3F}, 0.1F);
            require(std::abs(glm::length(point.normal) - 1) < 0.01F, "a normal is not of unit length");
            require(glm::length(point.albedo) < 2, "an albedo is out of range");
        }
    }
}

// Its buffer starts with the numbers 0, 1, 0, 0, 0, 1, 1, 1 and 0, and goes on with its own text.
void fuzz_gltf(const Bytes& bytes) {
    // Assimp, which is not ours to mend, reads glTF 1.
    if (text_of(bytes).starts_with("glTF\1") || std::regex_search(text_of(bytes), std::regex(R"("meshes"\s*:\s*\{)")))
        throw Error("glTF 1");
    Bytes buffer(9 * sizeof(float));
    std::memcpy(buffer.data(), std::array<float, 9>{0, 1, 0, 0, 0, 1, 1, 1, 0}.data(), buffer.size());
    buffer.insert(buffer.end(), bytes.begin(), bytes.end());
    import_model_files("m.gltf", {{"m.gltf", bytes}, {"m.bin", buffer}, {"m.png", png_file(ball_normals(4))}});
}

std::vector<Bytes> gltf_seeds() {
    return {
        to_bytes(R"({"scenes":[{"nodes":[0]}],"buffers":[{"uri":"m.bin"}],"bufferViews":[{"buffer":0,"byteLength":200}],
"nodes":[{"mesh":0,"skin":0,"children":[1]},{"mesh":0,"scale":[1,2,1],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},{"bufferView":0,"componentType":5126,"count":2,"type":"SCALAR"},
{"componentType":5121,"count":3,"type":"VEC4","sparse":{"count":1,"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0}}}],
"meshes":[{"weights":[0.1],"primitives":[{"mode":5,"material":0,"targets":[{"POSITION":0}],"attributes":{"POSITION":0,"TEXCOORD_0":0,"JOINTS_0":2,"WEIGHTS_0":0}}]}],
"skins":[{"joints":[1]}],"images":[{"uri":"m.png"}],"textures":[{"source":0}],
"materials":[{"normalTexture":{"index":0,"scale":2},"extensions":{"KHR_materials_pbrSpecularGlossiness":{"specularGlossinessTexture":{"index":0}}}}],
"animations":[{"samplers":[{"input":1,"output":0,"interpolation":"STEP"}],"channels":[{"sampler":0,"target":{"node":0,"path":"weights"}},{"sampler":0,"target":{"node":1,"path":"translation"}}]}]})")};
}

// One text is both the model and its materials, since each reader passes over the other's statements.
void fuzz_obj(const Bytes& bytes) {
    import_model_files("m.obj", {{"m.obj", bytes}, {"m.mtl", bytes}, {"m.png", png_file(ball_normals(4))}});
}

std::vector<Bytes> obj_seeds() {
    return {to_bytes(
        "mtllib m.mtl\nnewmtl A\nKd 0 0 0\nKs 1 .7 .3\nNs 90\nd .9\nmap_Kd -s 2 2 m.png\nbump \"m.png\" -bm 2\no B\ng "
        "C\n"
        "v 0 0 0 1 0 0\nv 2 0 0\nv 1 1 0\nv 2 2 0\nv 0 2 0\nvt 0 1\nvn 0 0 1\nusemtl A\nf 1/1/1 2 3 \\\n4//1 -1\n")};
}

}  // namespace

std::vector<FuzzTarget> fuzz_targets() {
    return {{"project_file", fuzz_project_file, project_seeds},
            {"cryptomatte", fuzz_cryptomatte, cryptomatte_seeds},
            {"conventions", fuzz_conventions, convention_seeds},
            {"rom_header", fuzz_rom_header, rom_seeds},
            {"model_counts", fuzz_model_counts, count_seeds},
            {"gltf", fuzz_gltf, gltf_seeds},
            {"obj", fuzz_obj, obj_seeds}};
}

}  // namespace lambent::test
