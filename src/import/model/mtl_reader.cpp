#include "import/model/mtl_reader.h"

#include <algorithm>
#include <locale>
#include <sstream>

#include "base/names.h"
#include "import/model/model_text.h"
#include "import/text.h"

// tinyobjloader's reader of these files takes an option after a map's name for part of the name, loses the name after
// `-s 2 2`, and knows each keyword in only one letter case.
namespace lambent {
namespace {

// Takes up to `most` numbers off the text.
std::vector<float> take_numbers(std::string_view& text, std::size_t most) {
    std::vector<float> numbers;
    for (std::string_view rest = text; numbers.size() < most; text = rest) {
        std::istringstream word{std::string(take_word(rest))};
        word.imbue(std::locale::classic());
        float number = 0;
        if (!(word >> number) || !word.eof()) break;
        numbers.push_back(number);
    }
    return numbers;
}

struct MtlMap {
    std::string file;
    glm::vec2 scale{1}, offset{0};
    float bump_multiplier = 1;
    bool clamps = false;

    explicit MtlMap(std::string_view text) {
        const char *first = nullptr, *end = nullptr;
        while (!(text = trimmed(text)).empty()) {
            const std::string_view word = take_word(text);
            if (take_option(lower_case(std::string(word)), text)) continue;
            // A name may have spaces.
            if (!first) first = word.data();
            end = word.data() + word.size();
        }
        if (first) file.assign(first, end);
        if (file.size() >= 2 && (file[0] == '"' || file[0] == '\'') && file.back() == file[0])
            file = file.substr(1, file.size() - 2);
    }

    bool take_option(const std::string& option, std::string_view& text) {
        if (option == "-s" || option == "-o" || option == "-t" || option == "-mm" || option == "-bm") {
            const std::vector<float> numbers = take_numbers(text, option == "-bm" ? 1 : option == "-mm" ? 2 : 3);
            for (int axis = 0; axis < std::min<int>(2, std::ssize(numbers)); ++axis) {
                if (option == "-s") scale[axis] = numbers[axis];
                if (option == "-o") offset[axis] = numbers[axis];
                if (option == "-bm") bump_multiplier = numbers[0];
            }
            return !numbers.empty();
        }
        static const std::set<std::string> with_one_word{"-blendu",     "-blendv",  "-boost",  "-cc",  "-clamp",
                                                         "-colorspace", "-imfchan", "-texres", "-type"};
        if (!with_one_word.contains(option)) return false;
        clamps |= take_word(text) == "on" && option == "-clamp";
        return true;
    }
};

class MtlMaterial {
public:
    MtlMaterial(const MtlStatements& statements, SourceModel& model) : statements_(statements), model_(model) {}

    SourceMaterial read(const std::string& name) const {
        constexpr float usual_grey = 0.6F;
        SourceMaterial material{.name = name,
                                .color = {color("kd", usual_grey), 1},
                                .specular = color("ks", 0),
                                .emission = color("ke", 0)};
        material.color_map = use(map({"map_kd"}));
        material.specular_map = use(map({"map_ks"}));
        material.opacity_map = use(map({"map_d"}));
        material.emission_map = use(map({"map_ke", "map_emissive"}));
        material.roughness_map = use(map({"map_pr"}));
        const MtlMap bump = map({"norm", "map_kn", "map_bump", "bump"});
        material.normal_map = use(bump);
        material.normal_scale = bump.bump_multiplier;
        material.set_opacity(number("d").value_or(1 - number("tr").value_or(0)));
        material.set_shininess(number("ns").value_or(0), 1000);
        if (const auto roughness = number("pr")) material.roughness = roughness;
        // These are the models of illumination with reflections and without glass.
        const float illumination = number("illum").value_or(0);
        material.is_mirror = illumination == 3 || illumination == 5 || illumination == 8 || number("pm") > 0.5F;
        return material;
    }

private:
    std::string_view text(const char* keyword) const {
        const auto found = statements_.find(keyword);
        return found == statements_.end() ? std::string_view() : found->second;
    }

    std::optional<float> number(const char* keyword) const {
        std::string_view rest = text(keyword);
        const std::vector<float> numbers = take_numbers(rest, 1);
        return numbers.empty() ? std::nullopt : std::optional(numbers[0]);
    }

    glm::vec3 color(const char* keyword, float grey) const {
        std::string_view rest = text(keyword);
        const std::vector<float> numbers = take_numbers(rest, 3);
        return numbers.size() == 3 ? glm::vec3(numbers[0], numbers[1], numbers[2])
                                   : glm::vec3(number(keyword).value_or(grey));
    }

    // By the first of these keywords that the material has.
    MtlMap map(std::initializer_list<const char*> keywords) const {
        const auto* found = std::ranges::find_if(keywords, [&](const char* keyword) { return !text(keyword).empty(); });
        return MtlMap(found == keywords.end() ? "" : text(*found));
    }

    SourceMap use(const MtlMap& source) const {
        // Blender writes a dot for an image that has no file.
        if (source.file.empty() || source.file == ".") return {};
        const Wrap wrap = source.clamps ? Wrap::clamp : Wrap::repeat;
        return {model_.image_named(source.file), 0, upward_uv_transform(source.scale, source.offset), {{wrap, wrap}}};
    }

    const MtlStatements& statements_;
    SourceModel& model_;
};

}  // namespace

void read_mtl(std::string_view text, std::map<std::string, MtlStatements>& library) {
    MtlStatements* material = nullptr;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::string keyword = lower_case(std::string(take_word(line)));
        if (keyword == "newmtl") {
            material = &library[as_utf8(std::string(line))];
        } else if (material) {
            (*material)[keyword] = line.substr(0, line.find(" # "));
        }
    }
}

SourceMaterial mtl_material(const std::string& name, const MtlStatements& statements, SourceModel& model) {
    return MtlMaterial(statements, model).read(name);
}

}  // namespace lambent
