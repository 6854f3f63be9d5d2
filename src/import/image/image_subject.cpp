#include "import/image/image_subject.h"

#include <fmt/core.h>

#include <atomic>
#include <map>

#include "base/error.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "import/image/frame_views.h"
#include "import/image/height_map.h"
#include "import/image/normal_axes.h"

namespace lambent {
namespace {

// What the frames' pixels mean, judged from a few of them so that all are read alike.
struct Reading {
    NormalEncoding encoding;
    std::optional<float> depth;  // if they are height maps
};

Reading choose_reading(const std::vector<const Image*>& samples, const std::string& name, const InputOptions& options) {
    if (!options.height) {
        const NormalEncoding encoding = detect_encoding(samples, name, options.normals != NormalSpace::automatic);
        if (encoding.kind != NormalEncoding::Kind::heights) {
            if (options.depth) throw UsageError(name + ": --depth is only for height maps", "leave it out");
            return {encoding};
        }
    }
    return {{}, options.depth ? *options.depth : natural_depth(*samples[samples.size() / 2])};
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
    std::vector<const Image*> samples(sampled);
    for (std::size_t sample = 0; sample < sampled; ++sample) samples[sample] = &frames[sample_index(sample)]->shape;
    reading = choose_reading(samples, frames[0]->name, options);

    std::vector<FrameViews> cuts(files.size());
    std::atomic<int> done = 0;
    for_each_index(files.size(), [&](std::size_t index) {
        Frame frame = frames[index] ? std::move(*frames[index]) : load_frame(log.files, files[index], options);
        NormalEncoding encoding = reading.encoding;
        if (reading.depth) {
            frame.shape = normals_from_heights(frame.shape, *reading.depth);
        } else if (files.size() > 1) {
            encoding = confirm_encoding(frame.shape, encoding, frame.name, options.normals != NormalSpace::automatic);
        }
        cuts[index] = cut_views(frame, encoding, options, limits::views / static_cast<int>(files.size()));
        log.progress("reading images", static_cast<double>(++done) / files.size());
    });
    return cuts;
}

// Gives the frames' parts one numbering.
ImageViews join_frames(std::vector<FrameViews> cuts, const std::vector<FrameFiles>& files) {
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
    if (reading.depth) {
        return fmt::format("from a height map {:.3g} pixels deep (--depth changes that){}", *reading.depth,
                           options.height ? "" : ", because the image is grey (--height settles it)");
    }
    const NormalAxes axes = options.normals == NormalSpace::automatic
                                ? detect_axes(subject, reading.encoding.has_signed_z())
                                : axes_of(options.normals);
    if (axes.to_light_space != glm::mat3(1)) {
        for_each_index(subject.views.size(), [&](std::size_t view) {
            for (Texel& texel : subject.views[view].cells) {
                if (texel.coverage > 0) texel.normal = axes.to_light_space * texel.normal;
            }
        });
    }
    return axes.description + reading.encoding.description();
}

}  // namespace

ImageViews import_images(const std::vector<std::filesystem::path>& inputs, const InputOptions& options,
                         const ImportLog& log) {
    const std::vector<FrameFiles> files = find_frames(inputs, options, log);
    Reading reading;
    ImageViews views = join_frames(read_frames(files, options, reading, log), files);
    forget_unseen_parts(views);
    Subject& subject = views.subject;
    log.report.say("normals", orient_normals(subject, reading, options));
    if (options.albedo.empty() && !files[0].albedo.empty()) {
        log.report.say("albedo", files[0].albedo.string() + (files.size() > 1 ? " and the like" : ""));
    }
    subject.rows = options.rows.value_or(1);
    subject.views_per_second = options.play.value_or(0);
    if (subject.views.size() % subject.rows != 0) {
        throw Error(fmt::format("{}: {} views do not make {} equal rows", inputs[0].string(), subject.views.size(),
                                subject.rows),
                    "change --rows");
    }
    return views;
}

}  // namespace lambent
