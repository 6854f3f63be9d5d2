#include "import/image/exr_file.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "base/error.h"
#include "base/names.h"
#include "import/image/image_file.h"

namespace lambent {

class ExrStream : public Imf::IStream {
public:
    explicit ExrStream(std::span<const std::uint8_t> bytes) : Imf::IStream("file"), bytes_(bytes) {}

    bool read(char* into, int count) override {
        if (count < 0 || at_ > bytes_.size() || bytes_.size() - at_ < static_cast<std::size_t>(count)) {
            throw Iex::InputExc("The file ends early.");
        }
        std::memcpy(into, bytes_.data() + at_, count);
        at_ += count;
        return at_ < bytes_.size();
    }
    std::uint64_t tellg() override { return at_; }
    void seekg(std::uint64_t position) override { at_ = position; }

private:
    std::span<const std::uint8_t> bytes_;
    std::uint64_t at_ = 0;
};

namespace {

template <class Work>
auto naming_exr_failures(const std::string& name, const Work& work) {
    try {
        return work();
    } catch (const Iex::BaseExc& failure) {
        throw Error(fmt::format("{}: the OpenEXR file is truncated, damaged or deep ({})", name, failure.what()),
                    "save it again, as a flat image");
    }
}

glm::i64vec2 size_of_window(const Imath::Box2i& window) {
    return {std::int64_t{window.max.x} - window.min.x + 1, std::int64_t{window.max.y} - window.min.y + 1};
}

Image image_of_window(const Imath::Box2i& window, const std::string& name, glm::vec4 fill) {
    const glm::i64vec2 size = size_of_window(window);
    check_image_size(size.x, size.y, name);
    return {static_cast<int>(size.x), static_cast<int>(size.y), Image::Floats(size.x * size.y, fill)};
}

// What lies outside the data window is transparent black.
Image displayed_part(Image data, const Imf::Header& header, const std::string& name) {
    if (header.dataWindow() == header.displayWindow()) return data;
    Image shown = image_of_window(header.displayWindow(), name, glm::vec4(0));
    const Imath::V2i offset = header.displayWindow().min - header.dataWindow().min;
    for (int y = std::max(0, -offset.y); y < shown.height && y < data.height - offset.y; ++y) {
        for (int x = std::max(0, -offset.x); x < shown.width && x < data.width - offset.x; ++x) {
            std::get<Image::Floats>(shown.pixels)[y * shown.width + x] = data(x + offset.x, y + offset.y);
        }
    }
    return shown;
}

// Luminance with subsampled chroma, which only the library's RGBA interface turns into colour.
Image read_luminance_chroma(ExrStream& stream, const std::string& name) {
    stream.seekg(0);
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i window = file.dataWindow();
    Image image = image_of_window(window, name, {});
    auto& pixels = std::get<Image::Floats>(image.pixels);
    std::vector<Imf::Rgba> halves(pixels.size());
    file.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), window), 1, image.width);
    file.readPixels(window.min.y, window.max.y);
    std::ranges::transform(halves, pixels.begin(), [](const Imf::Rgba& p) {
        return glm::vec4(float{p.r}, float{p.g}, float{p.b}, float{p.a});
    });
    return displayed_part(std::move(image), file.header(), name);
}

// "N.X" for the channel "X" of the part "N", and "albedo.R" for "albedo.red".
std::string full_channel_name(const Imf::Header& header, std::string name, bool is_one_of_several) {
    const std::size_t last = name.rfind('.') + 1;
    static const std::map<std::string, std::string> letters{
        {"red", "R"}, {"green", "G"}, {"blue", "B"}, {"alpha", "A"}};
    if (const auto letter = letters.find(lower_case(name.substr(last))); letter != letters.end()) {
        name.replace(last, std::string::npos, letter->second);
    }
    if (last > 0 || !is_one_of_several || !header.hasName()) return name;
    std::string part = header.name();
    // Nuke adds the view's name.
    if (part.ends_with(".main")) part.resize(part.rfind('.'));
    static const std::set<std::string> pictures{"", "rgba", "rgb", "beauty", "c", "color", "main"};
    return pictures.contains(lower_case(part)) ? name : part + '.' + name;
}

}  // namespace

struct ExrFile::Reader {
    explicit Reader(std::span<const std::uint8_t> bytes) : stream(bytes), file(stream) {}

    ExrStream stream;
    Imf::MultiPartInputFile file;
    std::map<std::string, std::pair<int, std::string>> places;  // by full name: a channel's part, and its name there
};

bool is_exr(std::span<const std::uint8_t> bytes) {
    return bytes.size() >= 4 && Imf::isImfMagic(reinterpret_cast<const char*>(bytes.data()));
}

ExrFile::ExrFile(std::span<const std::uint8_t> bytes, std::string name) : name_(std::move(name)) {
    reader_ = naming_exr_failures(name_, [&] { return std::make_unique<Reader>(bytes); });
    for (int part = 0; part < reader_->file.parts(); ++part) {
        const Imf::Header& header = reader_->file.header(part);
        for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
            std::string full = full_channel_name(header, channel.name(), reader_->file.parts() > 1);
            // Parts that are view layers repeat each other's channels.
            if (reader_->places.contains(full) && header.hasName()) full.insert(0, header.name() + '.');
            if (reader_->places.try_emplace(full, part, channel.name()).second) channels_.push_back(full);
        }
        for (auto entry = header.begin(); entry != header.end(); ++entry) {
            const auto* text = dynamic_cast<const Imf::StringAttribute*>(&entry.attribute());
            if (text) attributes_[entry.name()] = text->value();
        }
    }
}

ExrFile::~ExrFile() = default;

glm::i64vec2 ExrFile::size() const { return size_of_window(reader_->file.header(0).displayWindow()); }

std::vector<Image> ExrFile::read(const std::vector<Layer>& layers) {
    std::vector<Image> images(layers.size());
    for (int part = 0; part < reader_->file.parts(); ++part) {
        const Imf::Header& header = reader_->file.header(part);
        const Imath::Box2i window = header.dataWindow();
        std::vector<std::size_t> here;
        Imf::FrameBuffer slices;
        const auto name_here = [&](const std::string& channel) {
            const auto place = reader_->places.find(channel);
            return place != reader_->places.end() && place->second.first == part ? place->second.second : "";
        };
        for (std::size_t index = 0; index < layers.size(); ++index) {
            if (name_here(layers[index][0]).empty()) continue;
            here.push_back(index);
            images[index] = image_of_window(window, name_, {0, 0, 0, 1});
            glm::vec4& first = std::get<Image::Floats>(images[index].pixels)[0];
            for (int channel = 0; channel < 4; ++channel) {
                const std::string channel_name = name_here(layers[index][channel]);
                if (channel_name.empty()) continue;
                slices.insert(channel_name, Imf::Slice::Make(Imf::FLOAT, &first[channel], window, sizeof first));
            }
        }
        if (here.empty()) continue;
        naming_exr_failures(name_, [&] {
            Imf::InputPart input(reader_->file, part);
            input.setFrameBuffer(slices);
            input.readPixels(window.min.y, window.max.y);
        });
        for (const std::size_t index : here) images[index] = displayed_part(std::move(images[index]), header, name_);
    }
    return images;
}

Image ExrFile::read_picture() {
    const auto has = [&](const std::string& channel) { return std::ranges::count(channels_, channel) > 0; };
    if (has("RY")) return naming_exr_failures(name_, [&] { return read_luminance_chroma(reader_->stream, name_); });
    auto red = std::ranges::find_if(channels_, [&](const std::string& channel) {
        return has("R") ? channel == "R" : channel.ends_with("Combined.R");
    });
    // Failing those, the first part's.
    if (red == channels_.end()) {
        red = std::ranges::find_if(
            channels_, [&](const std::string& channel) { return reader_->places.at(channel).second == "R"; });
    }
    if (red != channels_.end()) {
        const std::string layer = red->substr(0, red->size() - 1);
        return std::move(read({{*red, layer + "G", layer + "B", layer + "A"}})[0]);
    }
    if (!has("Y") && channels_.size() != 1) {
        throw Error(fmt::format("{}: none of its channels is a colour: {}", name_, fmt::join(channels_, ", ")),
                    "save it with R, G and B channels");
    }
    Image grey = std::move(read({{has("Y") ? "Y" : channels_[0], "", "", has("Y") ? "A" : ""}})[0]);
    for (glm::vec4& pixel : std::get<Image::Floats>(grey.pixels)) pixel.g = pixel.b = pixel.r;
    return grey;
}

}  // namespace lambent
