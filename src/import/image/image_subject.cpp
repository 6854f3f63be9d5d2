#include "import/image/image_subject.h"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <map>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/tile_map.h"
#include "import/image/frame_views.h"
#include "import/image/reading.h"
#include "import/image/view_animations.h"

namespace lambent {
namespace {

// The pieces of which normals are made: a sheet's frames, or the Game Boy's tiles of a map.
ArtPieces art_pieces(const Frame& frame, const InputOptions& options) {
    if (options.scrolls) {
        const int shown =
            options.size ? scaled_size(frame.name, frame.layout.view_size, options).x : frame.layout.view_size.x;
        const int side = TileMap::tile_side * std::max(1, (frame.layout.view_size.x + shown / 2) / shown);
        return {ArtKind::tile, glm::ivec2(side)};
    }
    ArtPieces pieces{ArtKind::frame};
    for (const SheetLayout::Cell& cell : frame.layout.cells) pieces.listed.push_back(cell.area);
    return pieces;
}

// Only a few frames are held at their full size at any time.
std::vector<FrameViews> read_frames(const std::vector<FrameFiles>& files, const InputOptions& options, Reading& reading,
                                    const ImportLog& log) {
    constexpr std::size_t most_samples = 3;
    const std::size_t sampled = std::min(files.size(), most_samples);
    const auto sample_index = [&](std::size_t sample) { return sample * files.size() / sampled; };
    std::vector<std::optional<Frame>> frames(files.size());
    log.progress("reading images", 0);
    for_each_index(sampled, [&](std::size_t sample) {
        frames[sample_index(sample)] = load_frame(log.files, files[sample_index(sample)], options);
    });
    std::vector<const Frame*> samples(sampled);
    for (std::size_t sample = 0; sample < sampled; ++sample) samples[sample] = &*frames[sample_index(sample)];
    reading = choose_reading(samples, files[0], options);
    if (options.depth && reading.source == Reading::Source::normals) throw idle_depth(frames[0]->name);
    log.report.append(frames[0]->notes);

    std::vector<FrameViews> cuts(files.size());
    std::atomic<int> done = 0;
    std::atomic<std::size_t> views = 0;
    for_each_index(files.size(), [&](std::size_t index) {
        Frame frame = frames[index] ? std::move(*frames[index]) : load_frame(log.files, files[index], options);
        check_view_count(frame.name, frame.layout.cells.size());
        // It names the first file, since any may be the one that a thread finds to pass the limit.
        if ((views += frame.layout.cells.size()) > limits::views) {
            throw Error(fmt::format("{}: with the other inputs, its frames pass the limit of {} views",
                                    files[0].shape.string(), limits::views),
                        "check --frame, or give fewer");
        }
        const NormalEncoding encoding = files.size() > 1 ? confirm_reading(frame, reading, options) : reading.encoding;
        give_normals(frame, reading, art_pieces(frame, options));
        cuts[index] = cut_views(frame, encoding, options);
        log.progress("reading images", static_cast<double>(++done) / files.size());
    });
    return cuts;
}

// For views that are about to join the subject. A timed file with no tags is one animation, named after it.
void add_timing(Subject& subject, FrameViews& cut, const FrameFiles& files, std::vector<int>& milliseconds) {
    if (cut.tags.empty() && cut.milliseconds.size() > 1) {
        ViewAnimation whole{(files.albedo.empty() ? files.shape : files.albedo).stem().string(),
                            std::vector<int>(cut.views.size()), cut.milliseconds};
        std::iota(whole.views.begin(), whole.views.end(), 0);
        cut.tags.push_back(std::move(whole));
    }
    for (ViewAnimation& tag : cut.tags) {
        for (int& view : tag.views) view += static_cast<int>(subject.views.size());
        subject.animations.push_back(std::move(tag));
    }
    milliseconds.insert(milliseconds.end(), cut.milliseconds.begin(), cut.milliseconds.end());
}

// Gives the frames' parts one numbering, and lists how long their views show.
ImageViews join_frames(std::vector<FrameViews> cuts, const std::vector<FrameFiles>& files,
                       std::vector<int>& milliseconds) {
    ImageViews joined;
    Subject& subject = joined.subject;
    std::map<std::vector<std::string>, std::size_t> first_material;
    for (std::size_t index = 0; index < cuts.size(); ++index) {
        FrameViews& cut = cuts[index];
        const Size size = cut.drawn_size, first = cuts[0].drawn_size;
        if (size != first) {
            throw Error(fmt::format("{}: it is {}x{}, but {} is {}x{}", files[index].shape.string(), size.width,
                                    size.height, files[0].shape.string(), first.width, first.height),
                        "save every frame at one size, and keep other images out of their folder");
        }
        std::vector<std::uint16_t> renumbered;
        for (std::vector<std::string>& names : cut.part_names) {
            const auto [known, is_new] = first_material.emplace(names, subject.materials.size());
            renumbered.insert(renumbered.end(), {std::uint16_t(known->second), std::uint16_t(known->second + 1)});
            if (!is_new) continue;
            for (const bool unlit : {false, true}) {
                const std::string name = !names.empty() ? names[0] : unlit ? "white" : "surface";
                subject.materials.push_back({name, {.unlit = unlit}});
                joined.part_names.push_back(names.empty() ? std::vector{name} : names);
            }
        }
        check_material_count(subject.materials.size(), files[index].shape.string());
        add_timing(subject, cut, files[index], milliseconds);
        for (Surface& view : cut.views) {
            for (Texel& texel : view.cells) texel.material = renumbered[texel.material];
            subject.views.push_back(std::move(view));
        }
        subject.has_albedo |= cut.has_albedo;
    }
    return joined;
}

// Makes each part's name stand for something that can be seen.
void forget_unseen_parts(ImageViews& views) {
    std::vector<bool> seen(views.part_names.size());
    for (const Surface& view : views.subject.views) {
        for (const Texel& texel : view.cells) {
            if (texel.covered()) seen[texel.material] = true;
        }
    }
    for (std::size_t material = 0; material < seen.size(); ++material) {
        if (!seen[material]) views.part_names[material] = {""};
    }
}

// Turns the normals into the light's space, and says how they were read.
std::string orient_normals(Subject& subject, const Reading& reading, const InputOptions& options) {
    const NormalAxes axes = reading.axes(subject, options, true);
    if (axes.to_light_space != glm::mat3(1)) {
        for_each_index(subject.views.size(), [&](std::size_t view) {
            for (Texel& texel : subject.views[view].cells) {
                if (texel.coverage > 0) texel.normal = axes.to_light_space * texel.normal;
            }
        });
    }
    return axes.description;
}

}  // namespace

ImageViews import_images(const std::vector<std::filesystem::path>& inputs, const InputOptions& options,
                         const ImportLog& log) {
    const std::vector<FrameFiles> files = find_frames(inputs, options, log);
    Reading reading;
    std::vector<int> milliseconds;
    ImageViews views = join_frames(read_frames(files, options, reading, log), files, milliseconds);
    Subject& subject = views.subject;
    log.report.say("normals", orient_normals(subject, reading, options));
    if (options.albedo.empty() && !files[0].albedo.empty()) {
        log.report.say("albedo", files[0].albedo.string() + (files.size() > 1 ? " and the like" : ""));
    }
    choose_animation(subject, std::move(milliseconds), inputs[0].string(), options, log.report);
    forget_unseen_parts(views);
    subject.rows = options.rows.value_or(1);
    if (subject.views.size() % subject.rows != 0) {
        throw Error(fmt::format("{}: {} views do not make {} equal rows", inputs[0].string(), subject.views.size(),
                                subject.rows),
                    "change --rows");
    }
    return views;
}

std::vector<MadeNormalMap> make_image_normals(const std::vector<std::filesystem::path>& inputs, InputOptions options,
                                              const ImportLog& log) {
    options.normals = NormalSpace::made;
    std::vector<MadeNormalMap> made;
    for (const FrameFiles& files : find_frames(inputs, options, log)) {
        Frame frame = load_frame(log.files, files, options);
        give_normals(frame, choose_reading(std::array{&std::as_const(frame)}, files, options),
                     art_pieces(frame, options));
        made.push_back({files.shape, std::move(frame.shape)});
    }
    return made;
}

}  // namespace lambent
