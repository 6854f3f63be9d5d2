// Compiles a game's assets one by one. Each takes what the game and the assets that it meets have left, as their claims
// tell, so nothing here knows an engine.
#include "project/whole_game.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/error.h"
#include "driver/targets.h"
#include "gbc/export/export.h"

namespace lambent {
namespace {

using Kind = Claim::Kind;

bool is_palettes(const Claim& claim) {
    return claim.kind == Kind::background_palettes || claim.kind == Kind::sprite_palettes;
}

class GameCompiler {
public:
    GameCompiler(const Project& project, const ImportLog& log)
        : project_(project),
          game_(*project.whole_game),
          log_(log),
          meets_(game_.assets.size()),
          scene_counts_(game_.assets.size()),
          claims_(game_.assets.size()),
          is_placed_(game_.assets.size()),
          next_bank_(project.game.first_bank) {
        for (const WholeGame::Asset& asset : game_.assets) {
            Project& own = projects_.emplace_back(asset.project);
            own.target = project.target;
            own.game.shared_ram = project.name;
            own.game.library_bank = project.game.first_bank;
            if (!own.game.has_palettes) own.game.first_palette = 0;
            if (own.name == project.name)
                throw Error("an asset is called " + own.name + ", as the whole export is",
                            "give the export another --name");
        }
        for (const WholeGame::Scene& scene : game_.scenes) note_meetings(scene);
        if (next_bank_ && project.game.small_bank0) ++*next_bank_;
    }

    void compile(Compilation& whole) {
        share_palettes();
        int done = 0;
        for (const int asset : placing_order()) {
            log_.progress("compiling assets", static_cast<double>(done++) / static_cast<double>(projects_.size()));
            place(asset, whole);
        }
        finish(whole);
    }

private:
    void note_meetings(const WholeGame::Scene& scene) {
        for (const auto& slot : scene.slots) {
            for (const int asset : slot) {
                ++scene_counts_[asset];
                for (const auto& other : scene.slots) {
                    if (&other != &slot) meets_[asset].insert(other.begin(), other.end());
                }
            }
        }
    }

    // Those with the least choice go first.
    std::vector<int> placing_order() const {
        std::vector<int> order(projects_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater{}, [&](int asset) {
            const GameOptions& game = projects_[asset].game;
            return std::tuple(owner_of(asset) == asset, game.has_palettes || game.first_tile, scene_counts_[asset],
                              game.palette_count.has_value());
        });
        return order;
    }

    int owner_of(int asset) const {
        const std::string& owner = game_.assets[asset].palettes_of;
        return owner.empty()
                   ? asset
                   : static_cast<int>(std::ranges::find(projects_, owner, &Project::name) - projects_.begin());
    }

    Compilation compile_asset(const Project& project) const {
        Compilation compilation;
        try {
            compile_for_gbc(project, {compilation.report, log_.files, ignore_progress}, compilation);
        } catch (const Error& wrong) {
            throw Error(fmt::format("asset {}: {}", project.name, wrong.what()), wrong.help());
        }
        return compilation;
    }

    // Assets that share palettes get the same colours and light, so that each writes the same to them. They also keep
    // the palettes from all that any of them meets.
    void share_palettes() {
        for (int asset = 0; asset < std::ssize(projects_); ++asset) {
            Project &own = projects_[asset], &owner = projects_[owner_of(asset)];
            if (&own == &owner) continue;
            for (Project* each : {&own, &owner}) {
                if (gbc::can_share_palettes(*each)) continue;
                throw Error(fmt::format("asset {}: only the sprite engine's assets can share palettes", each->name),
                            "give it engine = \"sprite\", or list the images as the inputs of one asset");
            }
            if (owner.sprite.colors.empty()) owner.sprite.colors = compile_asset(owner).sprite_colors;
            own.sprite.colors = owner.sprite.colors;
            own.sprite.shares_palettes = owner.sprite.shares_palettes = true;
            own.light = owner.light;
            own.gbc.lcd = owner.gbc.lcd;
            own.gbc.locked = owner.gbc.locked;
            own.keys.erase("layers");
            owner.keys.erase("layers");
        }
    }

    // Its even share of what is free in its fullest scene.
    int palette_share(int asset) const {
        const Kind kind = gbc::palette_kind(projects_[asset]);
        int share = gbc::palette_count;
        for (const WholeGame::Scene& scene : game_.scenes) {
            const auto has_it = [&](const std::vector<int>& slot) { return std::ranges::count(slot, asset) > 0; };
            if (std::ranges::none_of(scene.slots, has_it)) continue;
            std::set<int> used;
            const auto note = [&](std::span<const Claim> claims) {
                for (const Claim& claim : claims) {
                    for (int palette = claim.first; claim.kind == kind && palette <= claim.last; ++palette)
                        used.insert(palette);
                }
            };
            note(game_.reserved);
            note(project_.game.taken);
            int waiting = 1, promised = 0;
            for (const auto& slot : scene.slots) {
                if (has_it(slot)) continue;
                int most = 0;
                bool waits = false;
                for (const int other : slot) {
                    note(claims_[other]);
                    if (is_placed_[other] || owner_of(other) != other || gbc::palette_kind(projects_[other]) != kind)
                        continue;
                    most = std::max(most, projects_[other].game.palette_count.value_or(0));
                    waits = true;
                }
                promised += most;
                waiting += waits && most == 0;
            }
            const int left = gbc::palette_count - static_cast<int>(used.size()) - promised;
            share = std::min(share, (left + waiting - 1) / waiting);
        }
        return std::max(share, 1);
    }

    void place(int asset, Compilation& whole) {
        Project project = projects_[asset];
        GameOptions& game = project.game;
        const auto take = [&](const Claim& claim) {
            if (std::ranges::count(game.taken, claim) == 0) game.taken.push_back(claim);
        };
        std::ranges::for_each(game_.reserved, take);
        std::ranges::for_each(project_.game.taken, take);
        for (const int other : meets_[asset]) std::ranges::for_each(claims_[other], take);
        for (int sharer = 0; sharer < std::ssize(projects_); ++sharer) {
            for (const int other : owner_of(sharer) == asset ? meets_[sharer] : std::set<int>{}) {
                for (const Claim& claim : claims_[other]) {
                    if (is_palettes(claim)) take(claim);
                }
            }
        }
        game.most_palettes = palette_share(asset);
        if (owner_of(asset) != asset) {
            const Claim& palettes = *std::ranges::find_if(claims_[owner_of(asset)], is_palettes);
            game.has_palettes = true;
            game.first_palette = palettes.first;
            game.last_palette = palettes.last;
        }
        game.first_bank = next_bank_;

        Compilation compilation = compile_asset(project);
        claims_[asset] = std::move(compilation.claims);
        is_placed_[asset] = true;
        check_claims(asset);
        const int banks = static_cast<int>(compilation.report.number("rom_banks"));
        if (next_bank_) *next_bank_ += banks;
        banks_ += banks;
        library_bytes_ = static_cast<int>(compilation.report.number("bank0_bytes"));
        whole.library_ram = compilation.library_ram;
        whole.assets.push_back(project.name);
        whole.ram_names.insert(whole.ram_names.end(), compilation.ram_names.begin(), compilation.ram_names.end());
        for (auto& [name, bytes] : compilation.artifacts) {
            const auto [file, is_new] = whole.artifacts.try_emplace(name, std::move(bytes));
            if (!is_new && name.stem() != "lambent")
                throw Error(fmt::format("asset {}: another asset has a file called {}", project.name, name.string()),
                            "rename one of them");
        }
        summaries_[project.name] = summary_of(compilation.report);
    }

    static std::string summary_of(const Report& report) {
        std::vector<std::string> parts;
        for (const auto& [label, text] : report.lines) {
            if (label == "engine") parts.push_back(text.substr(0, text.find(':')));
            if (label == "takes") parts.push_back(text);
            if (label == "not used" || label == "warning") parts.push_back(fmt::format("{}: {}", label, text));
        }
        return fmt::to_string(fmt::join(parts, "; "));
    }

    void check_claims(int asset) const {
        const auto check = [&](std::span<const Claim> theirs, const std::string& whose, bool shares_palettes) {
            for (const Claim& our : claims_[asset]) {
                for (const Claim& their : theirs) {
                    if (!our.collides_with(their) || (shares_palettes && is_palettes(our))) continue;
                    throw Error(fmt::format("asset {} needs {} {} to {}, and {} has {} to {}", projects_[asset].name,
                                            our.what(), our.first, our.last, whose, their.first, their.last),
                                "change its at, palettes or first-tile, or put the two in different scenes");
                }
            }
        };
        check(game_.reserved, "[reserved]", false);
        for (const int other : meets_[asset]) {
            if (other != asset)
                check(claims_[other], "asset " + projects_[other].name, owner_of(other) == owner_of(asset));
        }
    }

    void finish(Compilation& whole) const {
        int ram = 0;
        for (const auto& claims : claims_) {
            for (const Claim& claim : claims) {
                if (claim.kind == Kind::shared_ram) {
                    ram = std::max(ram, claim.last + 1);
                } else if (std::ranges::count(whole.claims, claim) == 0) {
                    whole.claims.push_back(claim);
                }
            }
        }
        const int room = gbc::game_work_ram - whole.library_ram - game_.reserved_ram;
        if (ram > room) {
            throw Error(fmt::format("its fullest scene needs {} bytes of work RAM, and the game leaves {}", ram, room),
                        "show fewer assets together, make some smaller, or give them engine = \"palette\"");
        }
        if (banks_ > gbc::last_game_bank) {
            throw Error(fmt::format("its assets need {} ROM banks, and a game has {}", banks_, gbc::last_game_bank),
                        "use fewer or smaller views");
        }
        if (project_.target == Target::gbdk) whole.claims.push_back({Kind::work_ram, 1, ram});
        whole.artifacts.merge(
            gbc::game_files(project_.target == Target::gbdk ? gbc::Toolchain::gbdk : gbc::Toolchain::rgbds,
                            project_.name, whole.assets, ram, whole.ram_names));

        Report& report = log_.report;
        for (const Project& project : projects_) report.say("asset", project.name + ": " + summaries_.at(project.name));
        report.say("ROM", fmt::format("{} banks, and {} bytes of bank 0", banks_, library_bytes_));
        report.say("RAM",
                   fmt::format("{} bytes for the fullest scene, and {} for the library", ram, whole.library_ram));
        report.record("assets", std::ssize(projects_));
        report.record("rom_banks", banks_);
        report.record("bank0_bytes", library_bytes_);
        report.record("ram_bytes", ram + whole.library_ram);
        for (const WholeGame::Scene& scene : game_.scenes) {
            const std::string summary = whole.scenes.emplace_back(map_of(scene)).summary();
            report.say("scene", fmt::format("{} {}", scene.name, summary));
            report.record("scene " + scene.name, summary);
        }
    }

    SceneMap map_of(const WholeGame::Scene& scene) const {
        SceneMap map{scene.name, {{"your game", game_.reserved}}};
        for (const auto& slot : scene.slots) {
            SceneMap::Owner& owner = map.owners.emplace_back(SceneMap::Owner{projects_[slot[0]].name});
            if (slot.size() > 1) owner.name += fmt::format(" or {} more", slot.size() - 1);
            for (const int asset : slot)
                owner.claims.insert(owner.claims.end(), claims_[asset].begin(), claims_[asset].end());
        }
        return map;
    }

    const Project& project_;
    const WholeGame& game_;
    const ImportLog& log_;
    // By asset.
    std::vector<Project> projects_;
    std::vector<std::set<int>> meets_;
    std::vector<int> scene_counts_;
    std::vector<std::vector<Claim>> claims_;
    std::vector<bool> is_placed_;

    std::map<std::string, std::string> summaries_;
    std::optional<int> next_bank_;
    int banks_ = 0, library_bytes_ = 0;
};

}  // namespace

void compile_whole_game(const Project& project, const ImportLog& log, Compilation& compilation) {
    GameCompiler(project, log).compile(compilation);
}

}  // namespace lambent
