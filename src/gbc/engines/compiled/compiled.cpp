#include "gbc/engines/compiled/compiled.h"

#include <fmt/format.h>

#include <atomic>
#include <memory>

#include "base/error.h"
#include "base/parallel.h"
#include "gbc/cartridge.h"
#include "gbc/engines/compiled/kernel.h"
#include "gbc/engines/compiled/view_search.h"

namespace lambent::gbc {
namespace {

// Beyond this, a lower rate looks better than a rougher picture.
constexpr double tolerable_wrong_shade = 0.06;
// With fewer cycles, most of a tile's rows are flat or repeat. Wrong pixels then form blocks, which show more.
constexpr int blocky_tile_cycles = 600;
constexpr double tolerable_in_blocks = 0.026;
// The dearest coding of a full screen fits in this many.
constexpr int most_frames = 8;
// A rate is first tried on a few views. They may be worse than the mean, so they get a margin: a wider one wastes more
// whole attempts, and a narrower one gives up rates that would have done.
constexpr int sample_views = 4;
constexpr double sample_margin = 1.15;

struct Attempt {
    std::vector<CodedView> views;  // those that were not tried are empty
    int worst_cycles = 0;
    bool saturated = true;
    double wrong_shade = 0;
};

class Compiler {
public:
    Compiler(const Host& host, const ShadedViews& shaded, const PresetPalettes& palettes, const Progress& progress)
        : shaded_(shaded),
          progress_(progress),
          tables_(std::make_shared<SpanTables>(shaded.ramp(), shaded.curves(), host.banks().home())),
          canvas_(host, shaded, palettes),
          kernel_(host, *tables_, shaded.ramp().phases()),
          all_views_(spread_views(shaded.views(), shaded.views())) {}

    Attempt within(const CycleBudget& budget) const {
        const int cycles = std::min(*budget.fixed - budget.for_host, budget.within_frames(frames_for(*budget.fixed)));
        if (worth_sampling()) try_sample(cycles);
        Attempt attempt = try_views(all_views_, cycles);
        if (attempt.worst_cycles + budget.for_host <= *budget.fixed) return attempt;
        throw Error(fmt::format("--cycles {} is too few: the quickest picture of this input takes {}", *budget.fixed,
                                attempt.worst_cycles + budget.for_host),
                    "allow more cycles, or make the object smaller with --size");
    }

    Attempt at_best_rate(const CycleBudget& budget) const {
        for (int frames = 1;; ++frames) {
            const int cycles = budget.within_frames(frames);
            const bool blocky = cycles < blocky_tile_cycles * shaded_.layout().most_tiles();
            const double tolerable = blocky ? tolerable_in_blocks : tolerable_wrong_shade;
            const auto good = [&](const Attempt& attempt, double margin) {
                return attempt.worst_cycles <= cycles &&
                       (attempt.saturated || frames >= most_frames || attempt.wrong_shade <= tolerable * margin);
            };
            if (worth_sampling() && !good(try_sample(cycles), sample_margin)) continue;
            Attempt attempt = try_views(all_views_, cycles);
            if (good(attempt, 1)) return attempt;
        }
    }

    ShadeEngine finish(Attempt attempt) const {
        ViewRoutines views;
        views.add_each(*kernel_.host->placement,
                       [&](int view) { return write(view, attempt.views[view].coding, *kernel_.host->program); });
        const auto coded = std::make_shared<std::vector<ViewCoding>>();
        for (CodedView& view : attempt.views) coded->push_back(std::move(view.coding));
        kernel_.reserve_for(*coded);
        const RowPrediction predict = [shaded = &shaded_, tables = tables_, coded](int view, LightAngles light) {
            return tables->predict(shaded->rows(view), (*coded)[view], light);
        };
        return {canvas_.finish(views, {}), predict, attempt.wrong_shade};
    }

private:
    Routine write(int view, const ViewCoding& coding, Program& program) const {
        return write_compiled_view({canvas_, view, program}, kernel_, shaded_.rows(view), coding);
    }

    // A few views soon show whether a rate is hopeless, or a cartridge too small.
    bool worth_sampling() const { return shaded_.views() > 2 * sample_views && shaded_.layout().most_tiles() > 64; }

    Attempt try_sample(int cycles) const {
        const std::vector<int> sample = spread_views(shaded_.views(), sample_views);
        Attempt attempt = try_views(sample, cycles);
        Program scratch;
        for (const int view : sample) write(view, attempt.views[view].coding, scratch);
        // The other views may be somewhat smaller.
        check_cartridge_size(scratch.size_of(Region::romx) * shaded_.views() / sample_views * 9 / 10);
        return attempt;
    }

    Attempt try_views(std::span<const int> views, int cycles) const {
        const int own_cycles = canvas_.own_cycles();
        Attempt attempt{std::vector<CodedView>(shaded_.views())};
        std::atomic<int> done = 0;
        for_each_index(views.size(), [&](std::size_t i) {
            const int view = views[i];
            const auto cycles_of = [&](const ViewCoding& coding) {
                Program scratch;
                return own_cycles + write(view, coding, scratch).cycles;
            };
            attempt.views[view] = code_view(shaded_.rows(view), shaded_.ramp(), std::max(cycles, 1), cycles_of);
            progress_("compiling views", static_cast<double>(++done) / static_cast<double>(views.size()));
        });
        for (const int view : views) {
            attempt.worst_cycles = std::max(attempt.worst_cycles, attempt.views[view].cycles);
            attempt.saturated &= attempt.views[view].saturated;
        }
        attempt.wrong_shade = wrong_shade(shaded_, views, [&](int view, LightAngles light) {
            return tables_->predict(shaded_.rows(view), attempt.views[view].coding, light);
        });
        return attempt;
    }

    const ShadedViews& shaded_;
    const Progress& progress_;
    std::shared_ptr<const SpanTables> tables_;
    Canvas canvas_;
    Kernel kernel_;
    std::vector<int> all_views_;
};

}  // namespace

ShadeEngine add_compiled_engine(const Host& host, const ShadedViews& shaded, const PresetPalettes& palettes,
                                const CycleBudget& budget, const Progress& progress) {
    const Compiler compiler(host, shaded, palettes, progress);
    return compiler.finish(budget.fixed ? compiler.within(budget) : compiler.at_best_rate(budget));
}

}  // namespace lambent::gbc
