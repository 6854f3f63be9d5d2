#include "project/project_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/names.h"
#include "base/source_text.h"
#include "project/part_keys.h"
#include "project/reserved.h"

namespace lambent {
namespace {

constexpr const char* sharing_key = "share-palettes";

// The value as its flag would spell it. A flag for colours or addresses takes hexadecimal digits.
std::string flag_text(const toml::node& node, bool takes_hexadecimal = false) {
    if (const auto* text = node.as_string()) return text->get();
    if (takes_hexadecimal && node.is_number()) {
        const auto* digits = node.as_integer();
        const int written = static_cast<int>(node.source().end.column - node.source().begin.column);
        if (digits && digits->flags() == toml::value_flags::format_as_hexadecimal)
            return fmt::format("{:0{}x}", digits->get(), written - 2);
        if (!digits || digits->flags() != toml::value_flags::none) {
            throw Error("TOML reads this as a number", "put it in quotes, such as \"ffcc88\"");
        }
    }
    if (const auto* whole = node.as_integer()) return fmt::to_string(whole->get());
    if (const auto* number = node.as_floating_point()) return fmt::to_string(number->get());
    if (const auto* truth = node.as_boolean()) return fmt::to_string(truth->get());
    if (!node.is_array()) throw Error("this is not text, a number, true, false or a list");
    std::vector<std::string> items;
    for (const toml::node& item : *node.as_array()) items.push_back(flag_text(item, takes_hexadecimal));
    return fmt::format("{}", fmt::join(items, ","));
}

class ProjectReader {
public:
    explicit ProjectReader(std::filesystem::path file) : file_(std::move(file)) {}

    Project read(const toml::table& table) {
        check_format(table);
        const bool is_game = table.contains("assets");
        read_settings(table, is_game ? std::set<std::string>{"format", "assets", "scenes", "reserved"}
                                     : std::set<std::string>{"format"});
        if (is_game) return read_game(table);
        if (project_.inputs.empty()) {
            throw Error(file_.string() + ": it names no input", "add a line such as: input = \"model.glb\"");
        }
        return project_;
    }

private:
    using Entry = std::pair<std::string, const toml::node*>;

    void read_settings(const toml::table& table, const std::set<std::string>& but) {
        for (const auto& [key, value] : in_file_order(table)) {
            if (key == "parts") {
                read_parts(*value);
            } else if (!but.contains(key)) {
                at_line(key, *value, [&, &name = key, &node = *value] { read_setting(name, node); });
            }
        }
    }

    // The file's own keys, which have been read, are every asset's defaults.
    Project read_game(const toml::table& table) const {
        const auto game = std::make_shared<WholeGame>();
        for (const char* key : {"input", "parts"}) {
            if (const toml::node* node = table.get(key))
                at_line(key, *node,
                        [] { throw Error("this is an asset's", "move it under an [assets.NAME] heading"); });
        }
        const std::vector<Entry> assets = section("assets", *table.get("assets"), "[assets.NAME]");
        if (assets.empty()) throw Error(file_.string() + ": it lists no assets", "start each with [assets.NAME]");
        for (const Entry& entry : assets) game->assets.push_back(read_asset(entry, *game));
        for (std::size_t i = 0; i < assets.size(); ++i) {
            if (const toml::node* owner = assets[i].second->as_table()->get(sharing_key))
                at_line(sharing_key, *owner, [&] { read_sharing(*game, i, flag_text(*owner)); });
        }
        game->reserved = {{Claim::Kind::background_palettes}, {Claim::Kind::sprite_palettes}};
        if (const toml::node* reserved = table.get("reserved")) {
            for (const Entry& entry : section("reserved", *reserved, "[reserved]")) {
                at_line(entry.first, *entry.second,
                        [&] { reserve(*game, entry.first, flag_text(*entry.second), project_.game.low_tiles); });
            }
        }
        if (const toml::node* scenes = table.get("scenes")) {
            for (const Entry& entry : section("scenes", *scenes, "[scenes]"))
                at_line(entry.first, *entry.second, [&] { game->scenes.push_back(read_scene(entry, *game)); });
        }
        add_missing_scenes(*game);
        Project project = project_;
        project.inputs = {file_};
        project.whole_game = game;
        return project;
    }

    WholeGame::Asset read_asset(const Entry& entry, const WholeGame& game) const {
        ProjectReader reader = *this;
        reader.project_.name = to_symbol(entry.first);
        for (const Entry& key : section(entry.first, *entry.second, "[assets.NAME]")) {
            if (key.first != "first-bank" && key.first != "small-bank0" && key.first != "overlay") continue;
            at_line(key.first, *key.second, [] {
                throw Error("this is not for one asset", "move it to the top of the file, or use [scenes]");
            });
        }
        reader.read_settings(*entry.second->as_table(), {sharing_key});
        at_line(entry.first, *entry.second, [&] {
            if (reader.project_.inputs.empty())
                throw Error("it names no input", "add a line such as: input = \"hero.png\"");
            for (const WholeGame::Asset& other : game.assets) {
                if (other.project.name == reader.project_.name)
                    throw Error("another asset is also called " + other.project.name + " in source", "rename one");
            }
        });
        return {reader.project_};
    }

    static void read_sharing(WholeGame& game, std::size_t asset, const std::string& owner) {
        const std::vector<int> found = assets_called(game, owner);
        const std::string& own_name = game.assets[asset].project.name;
        const bool is_shared = std::ranges::count(game.assets, own_name, &WholeGame::Asset::palettes_of) > 0;
        if (found.size() > 1 || found[0] == static_cast<int>(asset) || is_shared ||
            !game.assets[found[0]].palettes_of.empty())
            throw Error("this must name one other asset, which has palettes of its own",
                        "name the same one in all that share them");
        game.assets[asset].palettes_of = game.assets[found[0]].project.name;
    }

    // A name that ends in * stands for all that start so.
    static std::vector<int> assets_called(const WholeGame& game, const std::string& name) {
        // A letter in the star's place keeps the underscore of "key_*", which is not for "keyboard".
        const bool is_start = name.ends_with('*');
        std::string symbol = to_symbol(is_start ? name.substr(0, name.size() - 1) + 'x' : name);
        if (is_start) symbol.pop_back();
        std::vector<int> found;
        std::vector<std::string> known;
        for (const WholeGame::Asset& asset : game.assets) {
            if (is_start ? asset.project.name.starts_with(symbol) : asset.project.name == symbol)
                found.push_back(static_cast<int>(known.size()));
            known.push_back(asset.project.name);
        }
        if (found.empty()) throw Error(fmt::format("no asset is called '{}'", name), suggest_name(symbol, known));
        return found;
    }

    static WholeGame::Scene read_scene(const Entry& entry, const WholeGame& game) {
        if (!entry.second->is_array())
            throw Error("this is not a list", "list its assets, such as [\"hero\", \"room\"]");
        WholeGame::Scene scene{entry.first};
        std::set<int> listed;
        for (const toml::node& item : *entry.second->as_array()) {
            std::vector<int>& slot = scene.slots.emplace_back();
            const std::string names = flag_text(item);
            for (const std::string_view name : split_list(names)) {
                for (const int asset : assets_called(game, std::string(name))) {
                    if (!listed.insert(asset).second)
                        throw Error("it lists " + game.assets[asset].project.name + " twice",
                                    "for more of a sprite, give it copies");
                    slot.push_back(asset);
                }
            }
        }
        return scene;
    }

    // With no scenes, all show together. Otherwise an asset that is in none shows alone.
    static void add_missing_scenes(WholeGame& game) {
        std::set<int> placed;
        for (const WholeGame::Scene& scene : game.scenes) {
            for (const auto& slot : scene.slots) placed.insert(slot.begin(), slot.end());
        }
        const bool has_scenes = !game.scenes.empty();
        if (!has_scenes) game.scenes.push_back({"all"});
        for (int asset = 0; asset < std::ssize(game.assets); ++asset) {
            if (placed.contains(asset)) continue;
            if (has_scenes) game.scenes.push_back({game.assets[asset].project.name});
            game.scenes.back().slots.push_back({asset});
        }
    }

    static std::vector<Entry> in_file_order(const toml::table& table) {
        std::vector<Entry> entries;
        for (const auto& [key, value] : table) entries.emplace_back(key.str(), &value);
        std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return entry.second->source().begin.line; });
        return entries;
    }

    template <class Work>
    void at_line(std::string_view key, const toml::node& node, const Work& work) const {
        try {
            work();
        } catch (const Error& wrong) {
            throw Error(fmt::format("{}:{}: {}: {}", file_.string(), node.source().begin.line, key, wrong.what()),
                        wrong.help());
        }
    }

    // "none" is a word and not a path, for the options that can be switched off.
    std::string path_text(const toml::node& node) const {
        std::string text = flag_text(node);
        if (text.empty()) throw Error("the path is empty");
        std::ranges::replace(text, '\\', '/');
        return text == "none" ? text : (file_.parent_path() / text).string();
    }

    void check_format(const toml::table& table) const {
        const toml::node* format = table.get("format");
        if (!format) return;
        at_line("format", *format, [&] {
            if (flag_text(*format) == std::to_string(project_format)) return;
            throw Error(fmt::format("this Lambent reads format {}, not {}", project_format, flag_text(*format)),
                        "update Lambent");
        });
    }

    void read_setting(const std::string& key, const toml::node& value) {
        if (key == "input") {
            if (!value.is_array()) return void(project_.inputs.emplace_back(path_text(value)));
            for (const toml::node& item : *value.as_array()) project_.inputs.emplace_back(path_text(item));
            return;
        }
        const Option* option = find_option(key);
        if (!option) {
            std::vector<std::string> known{"format", "input", "parts", "assets", sharing_key};
            for (const OptionGroup& group : project_options()) {
                for (const Option& other : group.options) known.emplace_back(other.name);
            }
            throw Error("unknown key", suggest_name(key, known));
        }
        const std::string_view form = option->value_name;
        const bool takes_hexadecimal = form.starts_with("RRGGBB") || form == "A,B,C,D" || form == "ADDRESS";
        option->set(project_,
                    project_.keys[key] = form == "FILE" ? path_text(value) : flag_text(value, takes_hexadecimal));
    }

    void read_part_setting(PartOptions& part, const std::string& key, const toml::node& value) const {
        const auto found = std::ranges::find(part_keys(), key, &PartKey::name);
        if (found != part_keys().end())
            return found->set(part,
                              found->is_path ? path_text(value) : flag_text(value, key == "color" || key == "unlit"));
        if (find_option(key)) {
            throw Error("this is a setting of the whole project", "move it above the first [parts] heading");
        }
        if (value.is_table()) {
            throw Error("unknown key", fmt::format("quote a name with a dot: [parts.\"{}.{}\"]", part.name, key));
        }
        std::vector<std::string> known;
        for (const PartKey& other : part_keys()) known.emplace_back(other.name);
        throw Error("unknown key", suggest_name(key, known));
    }

    std::vector<Entry> section(std::string_view key, const toml::node& node,
                               std::string_view heading = "[parts.\"Its name\"]") const {
        at_line(key, node, [&] {
            if (!node.is_table()) throw Error("this is not a section", fmt::format("start it with {}", heading));
        });
        return in_file_order(*node.as_table());
    }

    void read_parts(const toml::node& parts) {
        for (const Entry& named : section("parts", parts)) {
            PartOptions& part = project_.input.parts.emplace_back(PartOptions{named.first});
            for (const Entry& entry : section(named.first, *named.second)) {
                at_line(entry.first, *entry.second, [&] { read_part_setting(part, entry.first, *entry.second); });
            }
        }
    }

    std::filesystem::path file_;
    Project project_;
};

}  // namespace

Project parse_project_file(std::string_view text, const std::filesystem::path& file) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        throw Error(file.string() + ": it is saved as UTF-16", "save it as UTF-8");
    }
    try {
        return ProjectReader(file).read(toml::parse(text));
    } catch (const toml::parse_error& wrong) {
        throw Error(fmt::format("{}:{}: {}", file.string(), wrong.source().begin.line, wrong.description()),
                    "write each setting as key = value in UTF-8, with text in quotes and / between folders");
    }
}

}  // namespace lambent
