#include "n64/object/packing.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "base/parallel.h"

namespace lambent::n64 {
namespace {

using console::page_height;
using console::page_width;
static_assert(page_width == 64, "a row of a TexelMask is one word");

// The RDP's texture coordinates stray by up to about this many texels.
constexpr float rounding_margin = 0.2F;

int count_of(const TexelMask& mask) {
    int count = 0;
    for (const std::uint64_t row : mask) count += std::popcount(row);
    return count;
}

void move_chart(Chart& chart, glm::vec2 offset) {
    for (FlatTriangle& triangle : chart.flat) {
        for (glm::vec2& corner : triangle) corner += offset;
    }
}

// A chart turned one way, in the top left corner of a page.
struct Posture {
    Chart chart;
    TexelMask mask;
    int width = 0, height = 0;
};

std::vector<Posture> postures_of(Chart chart) {
    std::vector<Posture> postures;
    for (int quarter = 0; quarter < 4; ++quarter) {
        glm::vec2 low{INFINITY}, high{-INFINITY};
        for (FlatTriangle& triangle : chart.flat) {
            for (glm::vec2& corner : triangle) {
                if (quarter > 0) corner = {-corner.y, corner.x};
                low = glm::min(low, corner);
                high = glm::max(high, corner);
            }
        }
        constexpr float margin = rounding_margin + 0.01F;
        const glm::ivec2 size = glm::ivec2(high - low + 2 * margin) + 2;
        move_chart(chart, margin - low);
        if (size.x <= page_width && size.y <= page_height)
            postures.push_back({chart, texels_read(chart), size.x, size.y});
    }
    return postures;
}

// The bits x for which `taken` meets `shape` moved x to the right. A row of a shape counts as one unbroken run.
std::uint64_t clashes(std::uint64_t taken, std::uint64_t shape) {
    if (shape == 0) return 0;
    const int first = std::countr_zero(shape), length = std::bit_width(shape) - first;
    for (int covered = 1; covered < length;) {
        const int step = std::min(covered, length - covered);
        taken |= taken >> step;
        covered += step;
    }
    return taken >> first;
}

struct Piece {
    std::vector<Posture> postures;
    int finish = 0;
    int texels = 0;
    LitSpace::Feature appearance{};
};

struct OpenPage {
    PageLayout layout;
    TexelMask taken{};
    int texels = 0;
    LitSpace::Feature appearance{};

    // Places the piece as far up, then as far left, as it goes.
    bool try_to_add(const Piece& piece) {
        for (int y = 0; y < page_height; ++y) {
            for (const Posture& posture : piece.postures) {
                if (y + posture.height > page_height) continue;
                std::uint64_t free = ~std::uint64_t{0} >> (posture.width - 1);
                for (int row = 0; row < posture.height && free; ++row) {
                    free &= ~clashes(taken[y + row], posture.mask[row]);
                }
                if (!free) continue;
                add(piece, posture, std::countr_zero(free), y);
                return true;
            }
        }
        return false;
    }

    void add(const Piece& piece, const Posture& posture, int x, int y) {
        for (int row = 0; row < posture.height; ++row) taken[y + row] |= posture.mask[row] << x;
        move_chart(layout.charts.emplace_back(posture.chart), glm::vec2(x, y));
        texels += piece.texels;
        for (int i = 0; i < LitSpace::dimensions; ++i)
            appearance[i] += (piece.appearance[i] - appearance[i]) * piece.texels / texels;
    }
};

float appearance_distance(const LitSpace::Feature& a, const LitSpace::Feature& b) {
    float sum = 0;
    for (int i = 0; i < LitSpace::dimensions; ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

Piece make_piece(const LowPoly& low_poly, std::span<const LitSpace::Feature> appearances, const Chart& chart) {
    Piece piece{postures_of(chart), low_poly.faces[chart.faces[0]].finish};
    piece.texels = count_of(piece.postures.at(0).mask);
    float area = 1e-20F;
    for (const std::size_t face : chart.faces) {
        const float weight = glm::length(low_poly.area_vector(low_poly.faces[face]));
        area += weight;
        for (int i = 0; i < LitSpace::dimensions; ++i)
            piece.appearance[i] += (appearances[face][i] - piece.appearance[i]) * weight / area;
    }
    return piece;
}

// Returns no pages if there are too few.
std::vector<PageLayout> pack(const LowPoly& low_poly, std::span<const LitSpace::Feature> appearances, float density,
                             int page_count) {
    const std::vector<Chart> charts = make_charts(low_poly, density);
    std::vector<Piece> pieces(charts.size());
    for_each_index(charts.size(), [&](std::size_t i) { pieces[i] = make_piece(low_poly, appearances, charts[i]); });
    std::ranges::stable_sort(pieces, std::greater(), &Piece::texels);

    std::vector<OpenPage> pages;
    for (const Piece& piece : pieces) {
        std::vector<std::pair<float, std::size_t>> choices;
        for (std::size_t i = 0; i < pages.size(); ++i) {
            if (pages[i].layout.finish == piece.finish && pages[i].texels + piece.texels <= page_width * page_height) {
                choices.emplace_back(appearance_distance(pages[i].appearance, piece.appearance), i);
            }
        }
        std::ranges::sort(choices);
        if (std::ranges::any_of(choices, [&](auto choice) { return pages[choice.second].try_to_add(piece); })) continue;
        if (std::ssize(pages) == page_count) return {};
        pages.push_back({.layout = {.finish = piece.finish}});
        pages.back().add(piece, piece.postures[0], 0, 0);
    }
    std::vector<PageLayout> layouts;
    layouts.reserve(pages.size());
    for (OpenPage& page : pages) layouts.push_back(std::move(page.layout));
    std::ranges::stable_sort(layouts, {}, &PageLayout::finish);
    return layouts;
}

}  // namespace

TexelMask texels_read(const Chart& chart) {
    constexpr float reach = 1 + rounding_margin;
    TexelMask mask{};
    for (const FlatTriangle& triangle : chart.flat) {
        const auto [top, bottom] = std::minmax({triangle[0].y, triangle[1].y, triangle[2].y});
        const int last_row = std::min(static_cast<int>(bottom + reach), page_height - 1);
        for (int y = std::max(static_cast<int>(std::ceil(top - reach)), 0); y <= last_row; ++y) {
            // The triangle's span within reach of this row.
            float left = INFINITY, right = -INFINITY;
            for (int k = 0; k < 3; ++k) {
                const glm::vec2 a = triangle[k], b = triangle[(k + 1) % 3];
                if (std::max(a.y, b.y) < y - reach || std::min(a.y, b.y) > y + reach) continue;
                for (const float end : {y - reach, y + reach}) {
                    const float along = a.y == b.y ? (end < y ? 0.F : 1.F) : (end - a.y) / (b.y - a.y);
                    const float x = glm::mix(a.x, b.x, std::clamp(along, 0.F, 1.F));
                    left = std::min(left, x);
                    right = std::max(right, x);
                }
            }
            if (left > right) continue;
            const int first = std::max(static_cast<int>(std::ceil(left - reach)), 0);
            const int last = std::min(static_cast<int>(right + reach), page_width - 1);
            mask[y] |= ~std::uint64_t{0} >> (63 - last + first) << first;
        }
    }
    return mask;
}

float likely_density(const LowPoly& low_poly, int page_count) {
    constexpr float usual_fill = 0.55F;
    float area = 0;
    for (const Face& face : low_poly.faces) area += 0.5F * glm::length(low_poly.area_vector(face));
    return std::sqrt(usual_fill * static_cast<float>(page_count * page_width * page_height) / area);
}

std::vector<PageLayout> lay_out(const LowPoly& low_poly, std::span<const LitSpace::Feature> appearances,
                                int page_count) {
    float fits = likely_density(low_poly, page_count), fails = 1.6F * fits;
    std::vector<PageLayout> best;
    for (int halvings = 0; (best = pack(low_poly, appearances, fits, page_count)).empty(); ++halvings) {
        if (halvings == 4) return {};
        fails = fits;
        fits /= 2;
    }
    for (int step = 0; step < 5; ++step) {
        const float density = std::sqrt(fits * fails);
        std::vector<PageLayout> layouts = pack(low_poly, appearances, density, page_count);
        (layouts.empty() ? fails : fits) = density;
        if (!layouts.empty()) best = std::move(layouts);
    }
    return best;
}

}  // namespace lambent::n64
