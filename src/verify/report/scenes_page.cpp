#include "verify/report/scenes_page.h"

#include <fmt/format.h>

#include "encode/html.h"
#include "verify/report/report_page.h"

namespace lambent {
namespace {

constexpr std::string_view scenes_html = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{title}}: Lambent report</title>
<link rel="icon" href="data:,">
<style>
{{style}}
main { max-width: 1000px; margin: auto; }
.scene { display: flex; flex-wrap: wrap; gap: 16px 32px; align-items: start; }
figure, ul { margin: 0; padding: 0; list-style: none; }
li i { display: inline-block; width: 12px; height: 12px; margin-right: 8px; }
td { overflow-wrap: anywhere; }
</style>
</head>
<body>
<main>
<h1>{{title}}</h1>
<p class="quiet" {{if_scenes}}>Each square is a tile, in rows of 16 from $8000 to $97FF, or a palette. Dark ones are free.</p>
{{scenes}}
<h2>Summary</h2>
<table>
{{summary}}
</table>
<footer>Made with Lambent.</footer>
</main>
</body>
</html>
)";

// The game's own is grey. The golden angle keeps the others' hues apart.
std::string owner_color(int owner) {
    return owner < 0 ? "#2a2838" : owner == 0 ? "#999" : fmt::format("hsl({} 70% 60%)", (owner * 137 + 260) % 360);
}

// Each run in a row is one thick line, whose dashes are the squares.
std::string owners_figure(const std::vector<int>& owners, int columns, int side, std::string_view caption) {
    const int count = static_cast<int>(owners.size());
    std::string svg = fmt::format(
        R"(<figure><svg role=img aria-label="{}" width={} height={} stroke-width={} stroke-dasharray="{} 1">)", caption,
        columns * side, count / columns * side, side - 1, side - 1);
    for (int first = 0, end = 0; first < count; first = end) {
        for (end = first + 1; end % columns != 0 && owners[end] == owners[first];) ++end;
        svg += fmt::format(R"(<path d="M{} {}h{}" stroke="{}"/>)", first % columns * side,
                           first / columns * side + side / 2, (end - first) * side, owner_color(owners[first]));
    }
    return svg + fmt::format("</svg><figcaption>{}</figcaption></figure>\n", caption);
}

std::string scene_section(const SceneMap& scene) {
    std::string legend;
    for (int owner = 0; owner < std::ssize(scene.owners); ++owner) {
        legend += fmt::format(R"(<li><i style="background:{}"></i>{})", owner_color(owner),
                              escape_html(scene.owners[owner].name));
    }
    return fmt::format("<h2>{}</h2>\n<div class=scene>{}{}<div>{}{}</div><ul>{}</ul></div>\n", escape_html(scene.name),
                       owners_figure(scene.tiles(0), 16, 11, "VRAM bank 0"),
                       owners_figure(scene.tiles(1), 16, 11, "VRAM bank 1"),
                       owners_figure(scene.palettes(Claim::Kind::background_palettes), 8, 23, "Background palettes"),
                       owners_figure(scene.palettes(Claim::Kind::sprite_palettes), 8, 23, "Sprite palettes"), legend);
}

}  // namespace

Bytes make_scenes_page(const std::string& title, const Report& report, std::span<const SceneMap> scenes) {
    std::string sections;
    for (const SceneMap& scene : scenes) sections += scene_section(scene);
    return fill_page(scenes_html, {{"title", escape_html(title)},
                                   {"scenes", sections},
                                   {"summary", summary_rows(report)},
                                   {"if_scenes", scenes.empty() ? "hidden" : ""}});
}

}  // namespace lambent
