#include "gbc/engines/lamp/room_records.h"

#include <algorithm>
#include <map>

namespace lambent::gbc::lamp {
namespace {

// The window is larger than a small room, so there the last band is followed by darkness.
Bytes band_bytes(const Room& room, int band, const auto& word_at) {
    const int width = room.cells.width, first_row = band * band_rows;
    const int own = std::max(0, std::min(band_rows, room.cells.height - first_row)) * width;
    const int read = (std::clamp(std::max(room.cells.height, window_rows) - first_row, 1, band_rows) - 1) * width +
                     std::max(width, window_columns);
    Bytes bytes(2 * std::max(own, read));
    for (int i = 0; i < own; ++i) {
        const int word = word_at(first_row * width + i);
        bytes[2 * i] = word & 255;
        bytes[2 * i + 1] = word >> 8;
    }
    return bytes;
}

}  // namespace

std::vector<Label> write_room_records(const Workspace& work) {
    std::map<Bytes, Label> stored;
    std::vector<Label> records;
    for (const Room& room : work.map.rooms) {
        Code record = work.banked_code();
        records.push_back(record.here());
        record.byte(room.cells.width - 1);
        record.byte(room.cells.height - 1);
        record.byte(std::ranges::any_of(room.cells.cells, [](MapCell held) { return held & cell::wall; }));
        for (int i = 0; i < 2 * bands; ++i) {
            const bool is_light = i >= bands,
                       is_read = i % bands * band_rows < std::max(room.cells.height, window_rows);
            const auto word_at = [&](int at) {
                return is_light ? room.fixed_light.cells[at].level | room.fixed_light.cells[at].angle << 8
                                : room.cells.cells[at];
            };
            const Bytes bytes = is_read && !(is_light && room.fixed_light.cells.empty())
                                    ? band_bytes(room, i % bands, word_at)
                                    : Bytes{};
            if (bytes.empty() || (is_light && std::ranges::count(bytes, 0) == std::ssize(bytes))) {
                record.data(Bytes(far_pointer_size));
                continue;
            }
            Label& band = stored[bytes];
            if (!band) {
                Code data = work.banked_code();
                band = data.here();
                data.data(bytes);
            }
            record.byte(sm83::bank(band));
            record.word(band);
        }
        record.data(Bytes(Workspace::room_size % 2));
    }
    return records;
}

RoomReaders::RoomReaders(const Workspace& work) {
    Code code(work.program, Region::rom0);
    band_of_row = append_routine(code, "band_of_row", [&] {
        work.row.load(code);
        static_assert(band_rows == 16 && far_pointer_size == 3);
        code.swap(A);
        code.and_(0x0F);
        code.ld(C, A);
        code.add(A);
        code.add(C);
        add_to_pair(code, H, L);
    });
    row_offset = append_routine(code, "row_offset", [&] {
        code.ld(HL, work.room_width);
        code.ld(A, at_HL_up);
        code.ld(B, at_HL);
        code.ld(C, A);
        code.ld(HL, 0);
        work.row.load(code);
        code.swap(A);
        for (int bit = 0; bit < 4; ++bit) {
            if (bit > 0) code.add(HL, HL);
            code.add(A);
            code.skip(if_no_carry, Runs::usually, [&] { code.add(HL, BC); });
        }
        work.first.load(code);
        add_to_pair(code, H, L);
        code.add(HL, HL);
    });
    read_band = {code.here("lambent_read_band")};
    code.push(HL);
    code.call(row_offset);
    code.ld(B, H);
    code.ld(C, L);
    code.pop(HL);
    code.ld(A, at_HL_up);
    code.push(AF);
    follow_pointer(code);
    code.add(HL, BC);
    work.count.load(code);
    code.ld(B, A);
    code.pop(AF);
    code.jp(work.copy_far.label);

    read_cells = append_routine(code, "read_cells", [&] {
        code.ld(HL, work.cell_bands);
        code.call(band_of_row);
        code.ld(DE, work.cells);
        code.call(read_band);
        code.ld(HL, work.change_count);
        code.ld(A, at_HL_up);
        code.or_(A);
        code.ret(if_zero);
        code.ld(B, A);
        work.row.load(code);
        code.ld(C, A);
        code.loop(1, if_not_zero, [&] {
            code.ld(A, at_HL_up);
            code.cp(C);
            code.skip(if_not_zero, Runs::rarely, [&] {
                work.first.load(code);
                code.ld(E, A);
                code.ld(A, at_HL);
                code.sub(E);
                code.cp(window_columns);
                code.skip(if_no_carry, Runs::usually, [&] {
                    code.ld(DE, work.cells);
                    code.add(A);
                    add_to_pair(code, D, E);
                    code.push(HL);
                    code.inc(HL);
                    code.ld(A, at_HL_up);
                    code.ld(at_DE, A);
                    code.inc(DE);
                    code.ld(A, at_HL);
                    code.ld(at_DE, A);
                    code.pop(HL);
                });
            });
            for (int i = 0; i < 3; ++i) code.inc(HL);
            code.dec(B);
        });
    });
}

}  // namespace lambent::gbc::lamp
