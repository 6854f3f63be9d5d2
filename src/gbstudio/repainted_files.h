#pragma once

#include <utility>

#include "base/files.h"
#include "encode/png.h"

namespace lambent::gbstudio {

// The user's files, with one image in its scene's colours. So a normal map beside it is found as usual.
class RepaintedFiles : public Files {
public:
    RepaintedFiles(Files& own, Path path, const Picture& picture)
        : own_(own), path_(std::move(path)), image_(encode_png(picture)) {}

protected:
    Status status(const Path& path) const override {
        if (is_image(path)) return {Kind::file, image_.size()};
        if (own_.is_file(path)) return {Kind::file, own_.size(path)};
        return {own_.is_folder(path) ? Kind::folder : Kind::missing};
    }
    Bytes contents(const Path& path, std::size_t count) const override {
        return is_image(path) ? Bytes(image_.data(), image_.data() + count) : own_.read_start(path, count);
    }
    std::vector<Path> names_in(const Path& folder) const override { return own_.list(folder); }

private:
    bool is_image(const Path& path) const { return path.lexically_normal() == path_.lexically_normal(); }

    Files& own_;
    Path path_;
    Bytes image_;
};

}  // namespace lambent::gbstudio
