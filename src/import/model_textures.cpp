#include "import/model_textures.h"

#include <assimp/scene.h>
#include <fmt/core.h>

#include <atomic>
#include <set>

#include "base/error.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "import/find_file.h"
#include "import/image/height_map.h"
#include "import/image/image_file.h"

namespace lambent {
namespace {

struct TextureJob {
    TextureSet::value_type* entry;
    const aiTexture* embedded;
    std::optional<std::filesystem::path> file;
    std::optional<Error> failure;
};

// Of a texture with a height of 0, which is Assimp's mark for a whole image file.
std::span<const std::uint8_t> file_bytes_of(const aiTexture& texture) {
    return {reinterpret_cast<const std::uint8_t*>(texture.pcData), texture.mWidth};
}

Image decode_embedded(const aiTexture& texture, const std::string& name) {
    if (texture.mHeight == 0) return decode_image(file_bytes_of(texture), name);
    check_image_size(texture.mWidth, texture.mHeight, name);
    Image::Bytes8 pixels;
    for (const aiTexel& texel : std::span(texture.pcData, std::size_t{texture.mWidth} * texture.mHeight)) {
        pixels.emplace_back(texel.r, texel.g, texel.b, texel.a);
    }
    return {static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight), std::move(pixels)};
}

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

Texture texture_for_role(Image image, TextureRole role) {
    // OBJ has one slot for both height maps and normal maps.
    if (role == TextureRole::normal && image.is_grey()) image = normals_from_heights(image, natural_depth(image) / 2);
    if (role == TextureRole::opacity && !image.has_transparency()) image = grey_as_alpha(image);
    if (role == TextureRole::roughness) image = mean_pixel(image);
    return {std::move(image), role == TextureRole::color ? Texture::Content::color : Texture::Content::data};
}

}  // namespace

void load_textures(TextureSet& textures, const aiScene& source, const std::filesystem::path& model,
                   const ImportLog& log) {
    std::vector<TextureJob> jobs;
    std::set<std::string> missing;
    std::int64_t pixels = 0;
    for (auto& entry : textures) {
        TextureJob& job = jobs.emplace_back(TextureJob{&entry, source.GetEmbeddedTexture(entry.first.name.c_str())});
        if (!job.embedded) job.file = find_named_file(log.files, model.parent_path(), entry.first.name);
        if (!job.embedded && !job.file && missing.insert(entry.first.name).second) {
            log.miss(fmt::format("{}: its texture {} is missing", model.string(), entry.first.name),
                     "put it beside the model");
        }
        if (job.file) pixels += declared_pixels(log.files, *job.file);
        if (job.embedded && job.embedded->mHeight == 0) pixels += declared_pixels(file_bytes_of(*job.embedded));
    }
    if (pixels > limits::texture_pixels) {
        throw Error(fmt::format("{}: its textures have {} pixels, more than the limit of {}", model.string(), pixels,
                                limits::texture_pixels),
                    "export it with smaller textures");
    }
    std::atomic<int> done = 0;
    for_each_index(jobs.size(), [&](std::size_t index) {
        TextureJob& job = jobs[index];
        const auto& [name, role] = job.entry->first;
        const aiTexture* embedded = job.embedded;
        if (!embedded && !job.file) return;
        try {
            Image image = embedded ? decode_embedded(*embedded, fmt::format("{}: texture {}", model.string(), name))
                                   : load_image(log.files, *job.file);
            job.entry->second = std::make_shared<Texture>(texture_for_role(std::move(image), role));
        } catch (const UnknownImageFormat& unknown) {
            job.failure = unknown;
        }
        log.progress("reading textures", static_cast<double>(++done) / jobs.size());
    });
    for (const TextureJob& job : jobs) {
        if (job.failure && missing.insert(job.entry->first.name).second)
            log.miss(job.failure->what(), job.failure->help());
    }
}

}  // namespace lambent
