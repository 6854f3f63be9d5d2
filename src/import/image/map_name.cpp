#include "import/image/map_name.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <vector>

namespace lambent {
namespace {

using NameWords = std::vector<std::string>;

NameWords words_of(const std::filesystem::path& path) {
    static const std::set<std::string> compounds{"opengl", "directx", "mixedao", "ambientocclusion",
                                                 "albedotransparency"};
    NameWords words;
    for (const std::string& word : words_in(path.stem().string())) {
        const bool is_resolution =
            word == "k" && !words.empty() && std::isdigit(static_cast<unsigned char>(words.back()[0]));
        if (is_resolution || (!words.empty() && compounds.contains(words.back() + word))) {
            words.back() += word;
        } else if (word.size() > 6 && word.starts_with("normal") && word != "normals") {
            // "normaldx" and "normalmap" are two words each; "normalised" is not.
            static const std::set<std::string> endings{"map", "gl", "ogl", "opengl", "dx", "directx"};
            const NameWords parts =
                endings.contains(word.substr(6)) ? NameWords{"normal", word.substr(6)} : NameWords{word};
            words.insert(words.end(), parts.begin(), parts.end());
        } else {
            words.push_back(word);
        }
    }
    return words;
}

std::optional<Green> green_of_word(const std::string& word) {
    if (word == "gl" || word == "ogl" || word == "opengl") return Green::up;
    if (word == "dx" || word == "directx") return Green::down;
    return std::nullopt;
}

MapRole role_of_word(std::string_view word) {
    static const std::map<MapRole, std::set<std::string_view>> words{
        {MapRole::normal, {"n", "nm", "nor", "nrm", "nrml", "nml", "norm", "normal", "normals"}},
        {MapRole::height, {"h", "height", "heightmap", "bump", "disp", "displacement"}},
        {MapRole::color,
         {"c", "d", "col", "color", "colour", "basecolor", "basecolour", "diff", "diffuse", "albedo",
          "albedotransparency"}},
        {MapRole::other,
         {"rough", "roughness", "gloss", "glossiness", "smoothness", "metallic", "metalness", "spec", "specular", "ao",
          "mixedao", "occlusion", "ambientocclusion", "arm", "orm", "emission", "emissive", "opacity", "parallax"}}};
    const auto found = std::ranges::find_if(words, [&](const auto& entry) { return entry.second.contains(word); });
    return found == words.end() ? MapRole::plain : found->first;
}

// The last whole word that tells a role, or else the last letter that does.
NameWords::const_iterator telling_word(const NameWords& words) {
    auto best = words.end();
    int best_rank = 1;
    for (auto word = words.begin(); word != words.end(); ++word) {
        const MapRole role = role_of_word(*word);
        // A name that is one letter is a frame's: a.png, b.png, c.png. And "arm_n" is an arm's normal map.
        if (role == MapRole::plain || (word->size() == 1 && words.size() == 1)) continue;
        const bool is_last = word + 1 == words.end();
        const int rank = role == MapRole::other ? 1 : word->size() > 1 || (is_last && *word == "n") ? 3 : 2;
        if (rank >= best_rank) best = word;
        best_rank = std::max(best_rank, rank);
    }
    return best;
}

}  // namespace

std::vector<std::string> words_in(const std::string& name) {
    NameWords split{""};
    unsigned char before = 0;
    for (const unsigned char letter : name) {
        const bool separates = std::string_view("_-. ()").find(static_cast<char>(letter)) != std::string_view::npos;
        const bool starts =
            (std::isupper(letter) && std::islower(before)) || !std::isdigit(letter) != !std::isdigit(before);
        if ((separates || starts) && !split.back().empty()) split.emplace_back();
        if (!separates) split.back() += static_cast<char>(std::tolower(letter));
        before = letter;
    }
    std::erase(split, "");
    return split;
}

std::optional<Green> green_from_name(const std::filesystem::path& path) {
    std::optional<Green> green;
    bool follows_role = true;
    const NameWords words = words_of(path);
    // In "links_awakening_dx_n", DX is part of the title.
    for (const std::string& word : words) follows_role &= word != "n";
    for (const std::string& word : words) {
        follows_role |= word == "n";
        if (follows_role && green_of_word(word)) green = green_of_word(word);
    }
    return green;
}

MapName::MapName(const std::filesystem::path& path) {
    const NameWords words = words_of(path);
    const auto telling = telling_word(words);
    if (telling != words.end()) {
        role = role_of_word(*telling);
        if (telling->size() == 1) letter = telling->front();
    }
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (*word == "map" || *word == "base" || green_of_word(*word)) continue;
        whole += *word + ' ';
        if (word == telling) continue;
        subject += *word + ' ';
        const bool is_number = std::isdigit(static_cast<unsigned char>(word->front())) != 0;
        const bool is_variant = word != words.begin() && word - 1 == telling && *telling == "col";
        if (!is_number || !(is_variant || word->back() == 'k')) family += *word + ' ';
    }
}

}  // namespace lambent
