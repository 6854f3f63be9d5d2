#include "import/image_list.h"

#include <algorithm>
#include <array>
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
    constexpr std::array extensions{".png", ".jpg", ".jpeg", ".exr", ".hdr", ".tga", ".bmp"};
    return std::ranges::count(extensions, lower_case(path.extension().string())) > 0;
}

std::vector<std::filesystem::path> list_images(const std::vector<std::filesystem::path>& inputs) {
    std::vector<std::filesystem::path> files;
    for (const auto& input : inputs) {
        if (!is_directory(input)) {
            files.push_back(input);
            continue;
        }
        std::vector<std::pair<std::string, std::filesystem::path>> found;
        for (const auto& entry : std::filesystem::directory_iterator(input)) {
            // macOS leaves a hidden "._1.png" beside each file on other file systems.
            const bool hidden = entry.path().filename().string().starts_with('.');
            if (hidden || entry.is_directory() || !has_image_extension(entry.path())) continue;
            found.emplace_back(numeric_order_key(entry.path()), entry.path());
        }
        if (found.empty()) {
            throw Error(input.string() + ": the folder holds no PNG, JPEG or OpenEXR image",
                        "name the folder that holds the frames, or a model's file");
        }
        std::ranges::sort(found);
        for (auto& [key, path] : found) files.push_back(std::move(path));
    }
    return files;
}

}  // namespace lambent
