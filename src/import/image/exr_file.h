#pragma once

#include <array>
#include <cstdint>
#include <glm/gtc/type_precision.hpp>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/image.h"

namespace lambent {

bool is_exr(std::span<const std::uint8_t> bytes);

// An OpenEXR file of any number of parts and layers. The bytes must outlive it. Failures are Errors that name it.
class ExrFile {
public:
    // The channels for red, green, blue and alpha. An empty name gives 0, or 1 for alpha.
    using Layer = std::array<std::string, 4>;

    ExrFile(std::span<const std::uint8_t> bytes, std::string name);
    ~ExrFile();

    // With the names of their parts where those are needed, and with R, G, B and A for red, green, blue and alpha.
    const std::vector<std::string>& channels() const { return channels_; }
    // The header's text attributes, by name.
    const std::map<std::string, std::string>& attributes() const { return attributes_; }

    // Of its first part's display window.
    glm::i64vec2 size() const;

    // The display window of each layer, with samples as stored, which need not be finite.
    std::vector<Image> read(const std::vector<Layer>& layers);
    // The main colour layer.
    Image read_picture();

private:
    struct Reader;
    std::unique_ptr<Reader> reader_;
    std::string name_;
    std::vector<std::string> channels_;
    std::map<std::string, std::string> attributes_;
};

}  // namespace lambent
