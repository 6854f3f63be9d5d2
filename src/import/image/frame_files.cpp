#include "import/image/frame_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/error.h"
#include "base/limits.h"
#include "base/names.h"
#include "import/image/image_list.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

enum class PairRole { color, plain, shape };

// "heroNormal_01" is hero, normal, 01.
std::vector<std::string> pair_words(const std::string& stem) {
    std::vector<std::string> words{""};
    unsigned char before = 0;
    for (const unsigned char letter : stem) {
        const bool separates = std::string_view("_-. ").find(static_cast<char>(letter)) != std::string_view::npos;
        const bool starts =
            (std::isupper(letter) && std::islower(before)) || !std::isdigit(letter) != !std::isdigit(before);
        if ((separates || starts) && !words.back().empty()) words.emplace_back();
        if (!separates) words.back() += static_cast<char>(std::tolower(letter));
        before = letter;
    }
    return words;
}

// What a file's name says that it holds, and what it is a map of.
struct PairName {
    PairRole role = PairRole::plain;
    std::string subject;

    PairName(const fs::path& path, bool heights) {
        using Words = std::set<std::string_view>;
        static const Words normal{"n",      "nm",      "nor",       "nrm",      "norm",
                                  "normal", "normals", "normalmap", "normalgl", "normaldx"};
        static const Words height{"h", "height", "heightmap", "bump", "disp", "displacement"};
        static const Words color{"c", "d", "col", "color", "colour", "basecolor", "diff", "diffuse", "albedo"};
        static const Words filler{"map", "base", "gl", "dx", "opengl", "directx", ""};
        const std::vector<std::string> words = pair_words(path.stem().string());
        for (auto word = words.rbegin(); word != words.rend(); ++word) {
            // A lone letter is a frame's name: a.png, b.png, c.png.
            const bool may_tell = role == PairRole::plain && (word->size() > 1 || words.size() > 1);
            if (may_tell && (heights ? height : normal).contains(*word)) {
                role = PairRole::shape;
            } else if (may_tell && color.contains(*word)) {
                role = PairRole::color;
            } else if (!filler.contains(*word)) {
                subject += *word + ' ';
            }
        }
    }
};

// Pairs maps by name, among the inputs and the files beside them.
class MapFinder {
public:
    MapFinder(Files& source, const std::vector<fs::path>& files, bool heights) : heights_(heights) {
        std::set<fs::path> folders;
        for (const fs::path& file : files) {
            const PairName name(file, heights);
            given_.emplace(std::pair(name.subject, name.role), file);
            folders.insert(file.parent_path());
        }
        for (const fs::path& folder : folders) {
            for (const fs::path& file : images_in(source, folder)) {
                const PairName name(file, heights);
                beside_[folder].emplace(std::pair(name.subject, name.role), file);
            }
        }
    }

    FrameFiles frame_of(const fs::path& file) const {
        if (PairName(file, heights_).role != PairRole::shape) {
            const fs::path shape = partner(file, PairRole::shape);
            return shape.empty() ? FrameFiles{file} : FrameFiles{shape, file};
        }
        const fs::path color = partner(file, PairRole::color);
        return {file, color.empty() ? partner(file, PairRole::plain) : color};
    }

private:
    using Index = std::map<std::pair<std::string, PairRole>, fs::path>;

    fs::path partner(const fs::path& file, PairRole role) const {
        const std::pair key(PairName(file, heights_).subject, role);
        const auto near = beside_.find(file.parent_path());
        if (near != beside_.end() && near->second.contains(key)) return near->second.at(key);
        return given_.contains(key) ? given_.at(key) : fs::path();
    }

    bool heights_;
    Index given_;
    std::map<fs::path, Index> beside_;
};

std::vector<FrameFiles> pair_by_name(const std::vector<fs::path>& files, const std::vector<fs::path>& inputs,
                                     const InputOptions& options, const ImportLog& log) {
    const MapFinder finder(log.files, files, options.height);
    const bool finds_albedo = options.find_albedo && options.albedo.empty();
    std::vector<FrameFiles> frames;
    std::map<fs::path, fs::path> first_file_of;
    for (const fs::path& file : files) {
        FrameFiles frame = finder.frame_of(file);
        // A file given twice is two views; a normal map and its colour image are one.
        if (first_file_of.emplace(frame.shape, file).first->second == file) frames.push_back(std::move(frame));
    }
    // A folder of paired maps may hold others too, such as roughness.
    const auto is_paired = [](const FrameFiles& frame) { return !frame.albedo.empty(); };
    if (std::ranges::any_of(frames, is_paired)) {
        std::erase_if(frames, [&](const FrameFiles& frame) {
            const bool is_other = PairName(frame.shape, options.height).role != PairRole::shape &&
                                  std::ranges::count(inputs, frame.shape) == 0;
            if (is_other) log.report.say("skipped", frame.shape.string() + ", which belongs to no pair of maps");
            return is_other;
        });
    }
    if (!finds_albedo) {
        for (FrameFiles& frame : frames) frame.albedo.clear();
    }
    const auto paired = std::ranges::find_if(frames, is_paired), alone = std::ranges::find_if_not(frames, is_paired);
    if (paired != frames.end() && alone != frames.end()) {
        throw Error(
            fmt::format("{}: it has no colour image, though {} has", alone->shape.string(), paired->shape.string()),
            "add the image, or pass --albedo none");
    }
    return frames;
}

// One image for all the frames, or a folder with one for each.
std::vector<fs::path> one_for_each(Files& source, const fs::path& given, std::size_t frames) {
    std::vector<fs::path> files = list_images(source, {given});
    if (files.size() == 1) files.resize(frames, fs::path(files[0]));
    if (files.size() == frames) return files;
    throw Error(fmt::format("{}: it holds {} images for {} frames", given.string(), files.size(), frames),
                "give one image, or one for each frame");
}

}  // namespace

std::vector<FrameFiles> find_frames(const std::vector<fs::path>& inputs, const InputOptions& options,
                                    const ImportLog& log) {
    std::vector<FrameFiles> frames = pair_by_name(list_images(log.files, inputs), inputs, options, log);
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
    return frames;
}

}  // namespace lambent
