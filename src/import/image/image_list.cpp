#include "import/image/image_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/error.h"
#include "base/names.h"

namespace lambent {
namespace {

// Pads each number to one width, so that text order is numeric order.
std::string numeric_order_key(const std::filesystem::path& path) {
    constexpr std::size_t padded_digits = 24;
    const std::string name = lower_case(path.filename().string());
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
        if (digits > 0) key.append(padded_digits - std::min(digits, padded_digits), '0');
        const std::size_t length = std::max<std::size_t>(digits, 1);
        key.append(name, at, length);
        at += length;
    }
    return key + '\0' + path.filename().string();
}

}  // namespace

bool has_image_extension(const std::filesystem::path& path) {
    constexpr std::array extensions{".png", ".jpg", ".jpeg", ".exr", ".hdr", ".tga",
                                    ".bmp", ".gif", ".webp", ".tif", ".tiff"};
    return std::ranges::count(extensions, extension_of(path)) > 0;
}

void check_exists(Files& files, const std::filesystem::path& path) {
    if (!files.exists(path)) throw Error(path.string() + ": no such file or folder", "check the path");
}

std::vector<std::filesystem::path> images_in(Files& files, const std::filesystem::path& folder) {
    std::map<std::string, std::filesystem::path> found;
    for (const std::filesystem::path& name : files.list(folder)) {
        // macOS leaves a hidden "._1.png" beside each file on other file systems.
        if (name.string().starts_with('.') || !has_image_extension(name) || files.is_folder(folder / name)) continue;
        found.emplace(numeric_order_key(name), folder / name);
    }
    std::vector<std::filesystem::path> images;
    images.reserve(found.size());
    for (auto& [key, path] : found) images.push_back(std::move(path));
    return images;
}

std::vector<std::filesystem::path> list_images(Files& files, const std::vector<std::filesystem::path>& inputs) {
    std::vector<std::filesystem::path> images;
    for (const auto& input : inputs) {
        check_exists(files, input);
        const auto found = files.is_folder(input) ? images_in(files, input) : std::vector{input};
        if (found.empty()) {
            throw Error(input.string() + ": the folder holds no image that Lambent reads",
                        "name the folder that holds the frames, or a model's file");
        }
        images.insert(images.end(), found.begin(), found.end());
    }
    return images;
}

std::vector<std::filesystem::path> one_for_each(Files& files, const std::filesystem::path& given, std::size_t count) {
    std::vector<std::filesystem::path> images = list_images(files, {given});
    if (images.size() == 1) images.resize(count, std::filesystem::path(images[0]));
    if (images.size() == count) return images;
    throw Error(fmt::format("{}: it holds {} images for {} inputs", given.string(), images.size(), count),
                "give one image, or one for each");
}

}  // namespace lambent
