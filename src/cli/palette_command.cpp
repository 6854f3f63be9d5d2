#include "cli/palette_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "cluster/lit_palette.h"
#include "encode/png.h"
#include "import/image/material_maps.h"
#include "project/option.h"

namespace lambent {
namespace {

struct PaletteJob {
    MaterialMaps maps;
    int width = 64, height = 64;
    int colors = 16;
    std::optional<LightRange> lights;  // if none, the normals decide
};

PaletteJob read_palette_job(const Request& request) {
    PaletteJob job;
    const auto read = [&](const std::string& name, const auto& set) {
        try {
            if (const auto value = request.flag(name)) set(std::string_view(*value));
        } catch (const Error& wrong) {
            throw UsageError("--" + name + ": " + wrong.what(), "see lambent palette --help");
        }
    };
    read("albedo", [&](std::string_view value) { job.maps.albedo = value; });
    read("normal", [&](std::string_view value) { job.maps.normal = value; });
    read("colors", [&](std::string_view value) { job.colors = parse_integer(value, 1, 256); });
    read("size", [&](std::string_view value) {
        constexpr int longest_side = 2048;
        const std::size_t cross = value.find_first_of("xX");
        job.width = parse_integer(value.substr(0, cross), 1, longest_side);
        job.height = cross == value.npos ? job.width : parse_integer(value.substr(cross + 1), 1, longest_side);
    });
    read("space", [&](std::string_view value) {
        job.lights =
            parse_choice<LightRange>(value, {{"tangent", LightRange::hemisphere}, {"object", LightRange::sphere}});
    });
    job.maps.vouched_for = job.lights.has_value();
    if (job.maps.albedo.empty() || job.maps.normal.empty()) {
        throw UsageError(job.maps.albedo.empty() ? "--albedo is required" : "--normal is required",
                         "give a colour map with --albedo and a normal map with --normal");
    }
    return job;
}

// A painted rim may lean a little backwards. On a whole object, a quarter of the normals lean this far.
LightRange lights_for(const Surface& surface) {
    const auto backwards = [](const Texel& texel) { return texel.covered() && texel.normal.z < -0.5F; };
    const auto covered = std::ranges::count_if(surface.cells, &Texel::covered);
    return std::ranges::count_if(surface.cells, backwards) > covered / 20 ? LightRange::sphere : LightRange::hemisphere;
}

Bytes encode_entries_json(std::span<const PaletteEntry> entries) {
    std::vector<std::string> lines;
    for (const auto& [albedo, normal] : entries) {
        lines.push_back(fmt::format(R"(  {{"albedo": [{}, {}, {}], "normal": [{}]}})", albedo.r, albedo.g, albedo.b,
                                    fmt::join(normal, ", ")));
    }
    return to_bytes(fmt::format("[\n{}\n]\n", fmt::join(lines, ",\n")));
}

Bytes encode_indices_png(const LitPalette& palette, int width, int height) {
    Grid<std::uint8_t> indices(width, height);
    indices.cells = palette.indices;
    std::vector<Rgb8> albedos(palette.entries.size());
    std::ranges::transform(palette.entries, albedos.begin(), &PaletteEntry::albedo);
    return encode_indexed_png(indices, albedos);
}

Outcome run_palette(const Request& request, Files& files) {
    const PaletteJob job = read_palette_job(request);
    Outcome outcome;
    Surface surface = load_material_maps(job.maps, job.width, job.height, {outcome.report, files});
    const auto covered = std::ranges::count_if(surface.cells, &Texel::covered);
    if (covered == 0) {
        throw Error(fmt::format("{}: at {}x{}, every texel is more than half transparent", job.maps.albedo.string(),
                                job.width, job.height),
                    "save it without alpha, or pass a larger --size");
    }
    std::vector<float> weights;
    for (Texel& texel : surface.cells) {
        // The goal is the full-colour texture of this size, so one with few enough colours is kept exactly.
        const LitPoint rounded = PaletteEntry::nearest_to({texel.albedo, texel.normal}).point();
        texel.albedo = rounded.albedo;
        texel.normal = rounded.normal;
        weights.push_back(texel.covered() ? 1 : 0);
    }
    const LightRange lights = job.lights.value_or(lights_for(surface));
    const LitPalette palette = lit_palette(surface.cells, job.colors, LitSpace(lights), {.weights = weights});

    outcome.add(request.output / "indices.png", encode_indices_png(palette, job.width, job.height));
    outcome.add(request.output / "entries.json", encode_entries_json(palette.entries));
    const std::size_t transparent = surface.cells.size() - covered;
    outcome.report.say("texture", fmt::format("{}x{}{}", job.width, job.height,
                                              transparent ? fmt::format(", {} texels transparent", transparent) : ""));
    outcome.report.say("normals", lights == LightRange::sphere ? "object space, lit from all sides"
                                                               : "tangent space, lit from the front");
    outcome.report.say("entries", fmt::format("{} of {}", palette.entries.size(), job.colors));
    const double mean_error = palette.error / static_cast<double>(3 * covered);
    outcome.report.say("relit PSNR",
                       mean_error > 0 ? fmt::format("about {:.1f} dB", -10 * std::log10(mean_error)) : "no loss");
    return outcome;
}

}  // namespace

std::vector<Command> palette_commands() {
    return {
        {.name = "palette",
         .help = "Cluster a colour map and a normal map into one palette, for least error after lighting",
         .output_help = "The folder for indices.png and entries.json",
         .examples =
             "Example:\n  lambent palette --albedo bricks.png --normal bricks_n.png --size 64 --colors 16 -o bricks",
         .flags = {watch_flag,
                   {"albedo", "FILE", "The colour map; texels more than half transparent do not count"},
                   {"normal", "FILE", "The normal map"},
                   {"size", "N|WxH", "The texture's size, up to 2048 a side (default 64)"},
                   {"colors", "N", "The most entries, 1 to 256 (default 16)"},
                   {"space", "tangent|object", "The normal map's space (default: found from the map)"}},
         .run = run_palette}};
}

}  // namespace lambent
