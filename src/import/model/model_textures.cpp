#include "import/model/model_textures.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <limits>

#include "base/limits.h"
#include "base/parallel.h"
#include "import/find_file.h"
#include "import/image/height_map.h"
#include "import/image/image_file.h"
#include "import/image/map_name.h"

namespace lambent {
namespace {

Image grey_as_alpha(const Image& grey) {
    Image::Bytes8 pixels;
    for (int y = 0; y < grey.height; ++y) {
        for (int x = 0; x < grey.width; ++x) pixels.emplace_back(255 * std::clamp(grey(x, y).g, 0.F, 1.F));
    }
    return {grey.width, grey.height, std::move(pixels)};
}

// A console has one highlight for a whole material, so only the mean is kept.
Image mean_pixel(const Image& image) {
    glm::dvec4 sum(0);
    double count = 0;
    for (int y = 0; y < image.height; y += 1 + image.height / 64) {
        for (int x = 0; x < image.width; x += 1 + image.width / 64, ++count) sum += image(x, y);
    }
    return {1, 1, Image::Floats{sum / count}};
}

void flip_green(Image& image) {
    const auto flip = [](auto& pixels) {
        using Channel = decltype(pixels[0].g);
        constexpr Channel full = std::is_integral_v<Channel> ? std::numeric_limits<Channel>::max() : 1;
        for (auto& pixel : pixels) pixel.g = full - pixel.g;
    };
    std::visit(flip, image.pixels);
}

std::string embedded_name(const std::filesystem::path& model, const SourceImage& image) {
    return fmt::format("{}: texture {}", model.string(), image.name);
}

// Of the file alone: a folder's name may be anything. An embedded image's name may have no extension.
bool is_named_green_down(std::string name) {
    name.erase(0, name.find_last_of("/\\") + 1);
    return green_from_name(name) == Green::down || green_from_name(name + ".png") == Green::down;
}

}  // namespace

struct ModelTextures::Job {
    int image;
    TextureRole role;
    bool is_needed;
    std::optional<std::filesystem::path> file;
    std::shared_ptr<const Texture> texture;
    std::optional<Error> failure;
    bool is_flipped_by_name = false;
};

void ModelTextures::want(const SourceMap& map, TextureRole role, bool is_needed) {
    if (map && !loaded_.contains({map.image, role})) wanted_[{map.image, role}] |= is_needed;
}

std::shared_ptr<const Texture> ModelTextures::get(const SourceMap& map, TextureRole role) const {
    const auto found = loaded_.find({map.image, role});
    return found == loaded_.end() ? nullptr : found->second;
}

std::vector<ModelTextures::Job> ModelTextures::find_sources() {
    std::vector<Job> jobs;
    for (const auto& [key, is_needed] : std::exchange(wanted_, {})) {
        Job job{key.first, key.second, is_needed};
        const SourceImage& source = images_[job.image];
        if (std::holds_alternative<std::monostate>(source.embedded)) {
            job.file = find_named_file(log_.files, model_.parent_path(), source.name);
            if (!job.file && is_needed && missed_.insert(job.image).second)
                log_.miss(fmt::format("{}: its texture {} is missing", model_.string(), source.name),
                          "put it beside the model");
            if (!job.file) continue;
            pixels_ += declared_pixels(log_.files, *job.file);
        }
        if (const auto* bytes = std::get_if<Bytes>(&source.embedded))
            pixels_ += declared_pixels(*bytes, embedded_name(model_, source));
        jobs.push_back(std::move(job));
    }
    if (pixels_ > limits::texture_pixels) {
        throw Error(fmt::format("{}: its textures have {} pixels, more than the limit of {}", model_.string(), pixels_,
                                limits::texture_pixels),
                    "export it with smaller textures");
    }
    return jobs;
}

std::shared_ptr<const Texture> ModelTextures::make(Job& job) const {
    const SourceImage& source = images_[job.image];
    const auto* bytes = std::get_if<Bytes>(&source.embedded);
    Image image = job.file ? decode_image(log_.files.read(*job.file), job.file->string())
                  : bytes  ? decode_image(*bytes, embedded_name(model_, source))
                           : std::get<Image>(source.embedded);
    // OBJ has one slot for both height maps and normal maps.
    if (job.role == TextureRole::normal && image.is_grey()) {
        image = normals_from_heights(image, natural_depth(image) / 2);
    } else if (job.role == TextureRole::normal) {
        job.is_flipped_by_name = !green_down_ && is_named_green_down(job.file ? job.file->string() : source.name);
        if (green_down_.value_or(job.is_flipped_by_name)) flip_green(image);
    }
    if (job.role == TextureRole::opacity && !image.has_transparency()) image = grey_as_alpha(image);
    if (job.role == TextureRole::mean) image = mean_pixel(image);
    return std::make_shared<Texture>(std::move(image),
                                     job.role == TextureRole::color ? Texture::Content::color : Texture::Content::data);
}

void ModelTextures::load() {
    std::vector<Job> jobs = find_sources();
    std::atomic<int> done = 0;
    for_each_index(jobs.size(), [&](std::size_t index) {
        try {
            jobs[index].texture = make(jobs[index]);
        } catch (const UnknownImageFormat& unknown) {
            jobs[index].failure = unknown;
        }
        log_.progress("reading textures", static_cast<double>(++done) / jobs.size());
    });
    for (const Job& job : jobs) {
        loaded_[{job.image, job.role}] = job.texture;
        if (job.failure && job.is_needed && missed_.insert(job.image).second)
            log_.miss(job.failure->what(), job.failure->help());
        if (job.is_flipped_by_name) {
            log_.report.say("normal map", fmt::format("{} has green down, by its name (--green changes that)",
                                                      images_[job.image].name));
        }
    }
}

}  // namespace lambent
