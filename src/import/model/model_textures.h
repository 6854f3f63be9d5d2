#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>

#include "import/import_log.h"
#include "import/model/source_model.h"

namespace lambent {

enum class TextureRole { color, normal, opacity, mean };

// A model's images, each made into a texture for the roles that it plays.
class ModelTextures {
public:
    // `green_down` overrules the names of normal maps.
    ModelTextures(std::span<const SourceImage> images, std::filesystem::path model, std::optional<bool> green_down,
                  const ImportLog& log)
        : images_(images), model_(std::move(model)), green_down_(green_down), log_(log) {}

    // One that is missing or in an unknown format goes to ImportLog::miss, if it is needed.
    void want(const SourceMap& map, TextureRole role, bool is_needed = true);
    // Loads all that were wanted since the last call, in parallel.
    void load();
    // Null if the map has none, or it could not be had.
    std::shared_ptr<const Texture> get(const SourceMap& map, TextureRole role) const;

private:
    struct Job;
    std::vector<Job> find_sources();
    std::shared_ptr<const Texture> make(Job& job) const;

    std::span<const SourceImage> images_;
    std::filesystem::path model_;
    std::optional<bool> green_down_;
    const ImportLog& log_;
    std::map<std::pair<int, TextureRole>, bool> wanted_;  // with whether it is needed
    std::map<std::pair<int, TextureRole>, std::shared_ptr<const Texture>> loaded_;
    std::set<int> missed_;
    std::int64_t pixels_ = 0;
};

}  // namespace lambent
