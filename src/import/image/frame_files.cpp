#include "import/image/frame_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/limits.h"
#include "base/names.h"
#include "import/find_file.h"
#include "import/image/image_list.h"
#include "import/image/map_finder.h"
#include "import/image/sheet_layout.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

bool is_previewing_format(const fs::path& file) {
    return extension_of(file) == ".gif" || extension_of(file) == ".webp";
}

// A folder may hold other images too: roughness, or a preview of the whole animation.
void skip_strays(std::vector<FrameFiles>& frames, const MapFinder& finder, const std::vector<fs::path>& inputs,
                 Report& report) {
    const bool has_pairs = std::ranges::any_of(frames, &FrameFiles::is_paired);
    const bool has_stills = !std::ranges::all_of(frames, is_previewing_format, &FrameFiles::shape);
    std::erase_if(frames, [&](const FrameFiles& frame) {
        if (frame.is_paired || frame.role == MapRole::normal || std::ranges::count(inputs, frame.shape) > 0)
            return false;
        const bool is_stray =
            has_pairs || finder.is_side_map(frame.shape) || (has_stills && is_previewing_format(frame.shape));
        if (is_stray) {
            report.say("skipped", frame.shape.string() +
                                      (has_pairs ? ", which belongs to no pair of maps" : ", which is no frame"));
        }
        return is_stray;
    });
}

FrameFiles without_relief_map(const FrameFiles& frame) {
    return {.shape = frame.is_paired ? frame.albedo : frame.shape, .role = MapRole::color};
}

std::vector<FrameFiles> pair_by_name(const std::vector<fs::path>& inputs, const InputOptions& options,
                                     const ImportLog& log) {
    const std::vector<fs::path> files = list_images(log.files, inputs);
    const MapFinder finder(log.files, files, options);
    std::vector<FrameFiles> frames;
    std::map<fs::path, fs::path> first_file_of;
    for (const fs::path& file : files) {
        FrameFiles frame = finder.frame_of(file);
        // A file given twice is two views; a normal map and its colour image are one.
        if (first_file_of.emplace(frame.shape, file).first->second == file) frames.push_back(std::move(frame));
    }
    if (options.normals == NormalSpace::made) std::ranges::transform(frames, frames.begin(), without_relief_map);
    skip_strays(frames, finder, inputs, log.report);
    const auto paired = std::ranges::find_if(frames, &FrameFiles::is_paired);
    const auto alone = std::ranges::find_if_not(frames, &FrameFiles::is_paired);
    if (!options.find_albedo || !options.albedo.empty()) {
        for (FrameFiles& frame : frames) frame.albedo.clear();
    } else if (paired != frames.end() && alone != frames.end()) {
        throw Error(fmt::format("{}: it has no {}, though {} has", alone->shape.string(),
                                alone->role == MapRole::normal ? "colour image" : "partner", paired->shape.string()),
                    "add the image; or pass --albedo none to use no colours, or --normals make to use no normal maps");
    }
    return frames;
}

// The image that a sheet's JSON file describes.
fs::path image_of_sheet(Files& files, const fs::path& json) {
    const std::optional<SheetFile> sheet = read_sheet_file(files, json);
    if (!sheet) {
        throw Error(json.string() + ": this JSON file is neither a sprite sheet's data nor a Tiled map",
                    "in Aseprite, choose File > Export Sprite Sheet, and tick JSON Data");
    }
    const std::string name = sheet->image.empty() ? json.stem().string() + ".png" : sheet->image;
    if (const auto image = find_named_file(files, json.parent_path(), name)) return *image;
    throw Error(fmt::format("{}: its image, {}, is missing", json.string(), name), "put the image beside it");
}

fs::path sheet_beside(Files& files, const FrameFiles& frame, const std::map<fs::path, fs::path>& given) {
    for (const fs::path& image : {frame.albedo, frame.shape}) {
        if (given.contains(image)) return given.at(image);
    }
    for (fs::path image : {frame.albedo, frame.shape}) {
        if (!image.empty() && files.is_file(image.replace_extension(".json"))) return image;
    }
    return {};
}

}  // namespace

std::vector<FrameFiles> find_frames(const std::vector<fs::path>& inputs, const InputOptions& options,
                                    const ImportLog& log) {
    std::vector<fs::path> images;
    std::map<fs::path, fs::path> sheet_of;
    for (const fs::path& input : inputs) {
        const bool is_sheet = extension_of(input) == ".json";
        const fs::path image = is_sheet ? image_of_sheet(log.files, input) : input;
        if (is_sheet) sheet_of[image] = input;
        // A sheet may be given together with its JSON file.
        if (!sheet_of.contains(image) || std::ranges::count(images, image) == 0) images.push_back(image);
    }
    std::vector<FrameFiles> frames = pair_by_name(images, options, log);
    if (frames.size() > limits::views) {
        throw Error(fmt::format("{}: {} images is more than the limit of {} views", inputs[0].string(), frames.size(),
                                limits::views),
                    "give fewer");
    }
    if (!options.albedo.empty()) {
        const auto albedos = one_for_each(log.files, options.albedo, frames.size());
        for (std::size_t index = 0; index < frames.size(); ++index) frames[index].albedo = albedos[index];
    }
    for (const PartOptions& part : options.parts) {
        if (part.mask.empty()) continue;
        const auto masks = one_for_each(log.files, part.mask, frames.size());
        for (std::size_t index = 0; index < frames.size(); ++index) frames[index].masks.push_back(masks[index]);
    }
    for (FrameFiles& frame : frames) {
        if (!options.frame) frame.sheet = sheet_beside(log.files, frame, sheet_of);
    }
    return frames;
}

std::vector<FrameFiles> find_relief_maps(const std::vector<fs::path>& colors, const InputOptions& options,
                                         Files& files) {
    const MapFinder finder(files, colors, options);
    std::vector<FrameFiles> frames;
    for (const fs::path& color : colors) {
        const FrameFiles frame = finder.frame_of_color(color);
        frames.push_back(options.normals == NormalSpace::made ? without_relief_map(frame) : frame);
    }
    return frames;
}

}  // namespace lambent
