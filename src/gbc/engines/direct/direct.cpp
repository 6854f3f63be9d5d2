#include "gbc/engines/direct/direct.h"

#include <memory>

#include "base/parallel.h"
#include "gbc/engines/direct/log_pixels.h"
#include "gbc/engines/shared/shades/canvas.h"

namespace lambent::gbc {
namespace {

using LogRows = std::vector<std::array<LogPixel, 8>>;

constexpr int push_cycles = 16;
// What a step must have left for a run, besides its rows.
constexpr int run_setup_cycles = 200;
constexpr int row_bytes = 8 * sizeof(LogPixel);

// Shades the rows at HL, which is a multiple of 8, until a 0 ends them; the code after that 0 then goes on.
// It runs from RAM, where the light's azimuth is patched into its `sub` instructions.
struct RowLoop {
    Label image, in_ram, tables;
    int size = 0;
    std::vector<int> patches;
    int row_cycles = 0;
    int leave_cycles = 0;
};

void write_pixel(Code& code, int x, RowLoop& loop) {
    const auto step = [&](int byte) { (3 * x + byte) % 8 == 7 ? code.inc(HL) : code.inc(L); };
    const auto look_up = [&] {
        code.ld(C, A);
        code.ld(A, at_BC);
    };
    code.sub(0);
    loop.patches.push_back(code.size() - 1);
    code.ld(B, sm83::high(loop.tables));
    look_up();
    code.add(at_HL);
    step(1);
    code.inc(B);
    look_up();
    code.add(at_HL);
    step(2);
    code.inc(B);
    look_up();
    code.add(A);
    code.rl(D);
    code.add(A);
    code.rl(E);
}

RowLoop define_row_loop(const Host& host, const LogTables& tables) {
    Program& program = *host.program;
    Code pages(program, Region::rom0, host.banks().table_alignment());
    RowLoop loop{.in_ram = program.label("lambent_row_loop"), .tables = pages.here("lambent_log_tables")};
    for (const auto& table : {tables.cos_log, tables.pow, tables.shade_bits}) pages.data(table);

    Code code(program, Region::romx);
    const Label shade = program.label();
    loop.image = code.here("lambent_row_loop_image");
    code.ld(A, at_HL_up);
    code.or_(A);
    code.jr(if_not_zero, shade);
    code.jp(HL);
    loop.leave_cycles = code.cycles();
    code.place(shade);
    for (int x = 0; x < 8; ++x) {
        if (x > 0) code.ld(A, at_HL_up);
        write_pixel(code, x, loop);
    }
    code.push(DE);
    code.jp(loop.in_ram);
    // A taken `jr` costs what `jp hl` does, which a row skips.
    loop.row_cycles = code.cycles();
    loop.size = code.size();

    Code ram(program, Region::wram);
    ram.place(loop.in_ram);
    ram.space(loop.size);
    return loop;
}

void write_run(Code& code, const RowLoop& loop, std::span<const LogRows::value_type> rows) {
    const Label data = code.program().label();
    code.ld(HL, data);
    code.jp(loop.in_ram);
    code.align(8);
    code.place(data);
    code.data({reinterpret_cast<const std::uint8_t*>(rows.data()), rows.size() * row_bytes});
    code.byte(0);
    code.spend(static_cast<int>(rows.size()) * loop.row_cycles + loop.leave_cycles);
}

Routine write_direct_view(Canvas::View view, const Host& host, const RowLoop& loop, const std::vector<ShadeRow>& rows,
                          const LogRows& pixels) {
    const std::size_t longest_run = host.allowed.step_cycles.value_or(40 * loop.row_cycles) / loop.row_cycles;
    ViewWriter& writer = view.writer();
    writer.code().ld(A, at(host.azimuth));
    for (const int patch : loop.patches) writer.code().ld(at(loop.in_ram + patch), A);
    writer.start_using(loop.tables);
    view.begin();
    for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
        writer.make_room();
        const auto like_first = [&](const ShadeRow& row) {
            return rows[first].lit ? row.lit != 0 : !row.lit && row.fixed == rows[first].fixed;
        };
        while (end < std::min(rows.size(), first + longest_run) && like_first(rows[end])) ++end;
        const int row_cycles = rows[first].lit ? loop.row_cycles : push_cycles;
        writer.offer_pause(static_cast<int>(end - first) * row_cycles + run_setup_cycles);
        if (rows[first].lit) {
            write_run(writer.code(), loop, std::span(pixels).subspan(first, end - first));
        } else {
            writer.code().ld(DE, rows[first].fixed);
            for (std::size_t i = first; i < end; ++i) writer.code().push(DE);
        }
        for (std::size_t i = first; i < end; ++i) view.row_done(false);
    }
    return view.end();
}

}  // namespace

ShadeEngine add_direct_engine(const Host& host, const ShadedViews& shaded, const PresetPalettes& palettes) {
    const LogTables tables(shaded.ramp());
    const auto pixels = std::make_shared<std::vector<LogRows>>(shaded.views());
    for_each_index(pixels->size(), [&](std::size_t view) {
        for (const ShadeRow& row : shaded.rows(static_cast<int>(view))) (*pixels)[view].push_back(tables.encode(row));
    });

    const Canvas canvas(host, shaded, palettes);
    const RowLoop loop = define_row_loop(host, tables);
    ViewRoutines views;
    for (int view = 0; view < shaded.views(); ++view) {
        views.add(write_direct_view({canvas, view, *host.program}, host, loop, shaded.rows(view), (*pixels)[view]));
    }
    const auto load_loop = [&](Code& code) { host.banks().copy_far(code, loop.image, loop.in_ram, loop.size); };
    const RowPrediction predict = [tables, pixels](int view, LightAngles light) {
        std::vector<Planes> planes;
        for (const auto& row : (*pixels)[view]) {
            Planes& bits = planes.emplace_back();
            for (int x = 0; x < 8; ++x) bits |= planes_of(tables.shade(row[x], light.azimuth), x);
        }
        return planes;
    };
    return {canvas.finish(views, load_loop), predict, wrong_shade(shaded, predict)};
}

}  // namespace lambent::gbc
