#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "base/texture.h"
#include "import/import_log.h"

struct aiScene;

namespace lambent {

enum class TextureRole { color, normal, opacity, roughness };

struct TextureName {
    std::string name;  // as the model gives it
    TextureRole role = TextureRole::color;

    bool operator<(const TextureName& other) const { return std::tie(name, role) < std::tie(other.name, other.role); }
};

using TextureSet = std::map<TextureName, std::shared_ptr<const Texture>>;

// Loads each texture of the set, in parallel. One that is missing or in an unknown format goes to ImportLog::miss, and
// stays null.
void load_textures(TextureSet& textures, const aiScene& source, const std::filesystem::path& model,
                   const ImportLog& log);

}  // namespace lambent
