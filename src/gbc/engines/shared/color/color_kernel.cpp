#include "gbc/engines/shared/color/color_kernel.h"

#include <fmt/format.h>

#include "gbc/advance.h"
#include "gbc/engines/shared/color/darkness.h"

namespace lambent::gbc {
namespace {

Value page_in(Value pages, int page) { return sm83::high(pages + 256 * page); }

void move_to_page(Code& code, auto high_register, int& current, Value pages, int page) {
    if (current == page) return;
    if (current >= 0 && current == page - 1) {
        code.inc(high_register);
    } else if (current == page + 1) {
        code.dec(high_register);
    } else {
        code.ld(high_register, page_in(pages, page));
    }
    current = page;
}

// Output pages, corrected for a Game Boy Advance.
Bytes advance_pages(Bytes pages) {
    for (int i = 0; i < 256; ++i) {
        const int color = advance_color(pages[i] | pages[256 + i] | (pages[512 + i] | pages[768 + i]) << 8);
        const std::array bits{color & 0x1F, color & 0xE0, color >> 8 & 0x03, color >> 8 & 0x7C};
        for (int page = 0; page < 4; ++page) pages[256 * page + i] = bits[page];
    }
    return pages;
}

int light_page_of(const ColorEntry& entry) { return LightTables::light_page + 3 * entry.cell.page(); }

constexpr int most_entry_cycles = 700;

}  // namespace

ColorKernel::ColorKernel(const Host& host, const LightTables& tables, int most_entries)
    : host_(&host), tables_(&tables), walker_(*host.program), most_entries_(most_entries) {
    Program& program = *host.program;
    half_vector_ = host.reserve_quick("lambent_half_vector", 2);
    values_ = host.reserve_quick("lambent_values", most_entries * tables.lights());
    sums_ = program.add_data("lambent_sums", Region::rom0, tables.sums(), 256);
    for (const Bytes& table : tables.gloss_tables()) {
        gloss_tables_.push_back(
            program.add_data(fmt::format("lambent_gloss_{}", gloss_tables_.size()), Region::rom0, table, 256));
    }
    if (tables.presets().size() == 1) {
        const auto [light, output] = pages_of_preset(0);
        light_pages_ = program.add_data("lambent_light_tables", Region::rom0, light.second, 256);
        output_pages_ = program.add_data("lambent_output_tables", Region::rom0, output.second, 256);
        return;
    }
    Code banked(program, Region::wram);
    banked.fix_at(banked_wram);
    light_pages_ = banked.here("lambent_look_tables");
    output_pages_ = light_pages_ + 256 * LightTables::output_page;
    banked.space(LightTables::preset_size);
}

// The first page and the bytes of the lights, and of the output. Only an environment fills the pages between them.
std::array<std::pair<int, Bytes>, 2> ColorKernel::pages_of_preset(int preset) const {
    const auto part = [&](int page, int count) {
        const auto start = tables_->preset_tables(preset).begin() + page * 256;
        return std::pair(page, Bytes(start, start + count * 256));
    };
    const int light_pages = tables_->has_environment() ? LightTables::output_page : 3 * tables_->lights();
    return {part(0, light_pages), part(LightTables::output_page, 4)};
}

void ColorKernel::write_start(Code& code) const {
    for (int preset = 0; preset < tables_->presets().size() && tables_->presets().size() > 1; ++preset) {
        store_high(code, reg::SVBK, preset + 1);
        for (const auto& [page, bytes] : pages_of_preset(preset)) {
            host_->banks().copy_far(code, host_->program->add_data({}, Region::romx, bytes), banked_wram + page * 256,
                                    static_cast<int>(bytes.size()));
        }
        write_on_advance(code, host_->on_advance, [&] {
            const Bytes pages = advance_pages(pages_of_preset(preset)[1].second);
            host_->banks().copy_far(code, host_->program->add_data({}, Region::romx, pages), output_pages_,
                                    static_cast<int>(pages.size()));
        });
    }
}

void ColorKernel::write_prepare(Code& code) const {
    if (tables_->presets().size() > 1) {
        code.ld(A, at(host_->preset));
        code.inc(A);
        code.ldh(at_high(reg::SVBK), A);
    }
    if (tables_->has_environment()) {
        EnvironmentCell::write_turn(code, *host_);
        half_vector_.store(code);
    }
    if (gloss_tables_.empty()) return;
    walker_.write_half_vector(code, *host_);
    code.ld(A, B);
    half_vector_.store(code);
    code.ld(A, C);
    (half_vector_ + 1).store(code);
}

void ColorKernel::write_steps(Code& code, int light) const {
    if (light == 0) {
        host_->load_light(code);
    } else {
        const LightAngles second = tables_->presets().second_light({});
        code.ld(A, at(host_->azimuth));
        code.add(second.azimuth & 255);
        code.ld(C, A);
        code.ld(B, second.zenith);
    }
    code.call(walker_.find_steps());
}

std::vector<int> ColorKernel::tour(std::span<const ColorEntry> entries) {
    std::vector<int> lit;
    std::vector<LatticePoint> normals;
    for (int i = 0; i < std::ssize(entries); ++i) {
        if (entries[i].fixed) continue;
        lit.push_back(i);
        normals.push_back(entries[i].normal);
    }
    std::vector<int> order = short_tour(normals);
    for (int& i : order) i = lit[i];
    return order;
}

void ColorKernel::write_walk(Code& code, int light, std::span<const ColorEntry> entries,
                             std::span<const int> part) const {
    const LatticePoint* last = nullptr;
    for (const int i : part) {
        LatticeWalker::write_move(code, last, entries[i].normal);
        last = &entries[i].normal;
        (values_ + (light * most_entries_ + i)).store(code);
    }
}

void ColorKernel::write_load_index(Code& code, const ColorEntry& entry, int index, int light) const {
    if (tables_->has_environment()) {
        half_vector_.load(code);
        entry.cell.write_index(code);
        return;
    }
    (values_ + (light * most_entries_ + index)).load(code);
}

void ColorKernel::write_entry(Code& code, const ColorEntry& entry, int index, Pages& pages) const {
    if (entry.fixed) {
        code.ld(BC, *entry.fixed);
        write_on_advance(code, host_->on_advance, [&] { code.ld(BC, advance_color(*entry.fixed)); });
    } else if (entry.gloss < 0 && !entry.constant && tables_->lights() < 2) {
        write_plain_entry(code, entry, index, pages);
    } else {
        write_rich_entry(code, entry, index);
        pages = {};
    }
}

void ColorKernel::write_lighting(Code& code, std::span<const ColorEntry> entries,
                                 const std::function<void()>& point_sp) const {
    Pacer pacer(*host_);
    write_values(code, entries, pacer);
    point_sp();
    write_colors(code, entries, pacer);
}

void ColorKernel::write_values(Code& code, std::span<const ColorEntry> entries, Pacer& pacer) const {
    constexpr std::size_t longest_walk = 32;
    constexpr int walk_cycles = 64;  // at most
    write_prepare(code);
    const std::vector<int> order = tour(entries);
    for (int light = 0; light < tables_->lights(); ++light) {
        pacer.offer(code, most_entry_cycles);
        write_steps(code, light);
        for (std::size_t first = 0; first < order.size(); first += longest_walk) {
            const auto part = std::span(order).subspan(first, std::min(longest_walk, order.size() - first));
            pacer.offer(code, walk_cycles * static_cast<int>(part.size()));
            write_walk(code, light, entries, part);
        }
    }
}

void ColorKernel::write_colors(Code& code, std::span<const ColorEntry> entries, Pacer& pacer) const {
    Pages pages;
    for (int index = static_cast<int>(entries.size()) - 1; index >= 0; --index) {
        pacer.offer(code, most_entry_cycles);
        write_entry(code, entries[index], index, pages);
        code.push(BC);
    }
}

// Light times albedo, and nothing more. Entries go through the pages forwards and backwards in turn.
void ColorKernel::write_plain_entry(Code& code, const ColorEntry& entry, int index, Pages& pages) const {
    write_load_index(code, entry, index, 0);
    code.ld(E, A);
    const bool backwards = pages.h == 3;
    const auto find_darkness = [&](int channel) {
        move_to_page(code, D, pages.d, light_pages_, light_page_of(entry) + channel);
        code.ld(A, at_DE);
        if (entry.albedo[channel]) code.add(entry.albedo[channel]);
        code.ld(L, A);
    };
    const auto next_bits = [&](int step) {
        move_to_page(code, H, pages.h, output_pages_, backwards ? 3 - step : step);
    };
    const auto write_channels = [&](auto first_byte, auto second_byte) {
        find_darkness(backwards ? 2 : 0);
        next_bits(0);
        code.ld(first_byte, at_HL);
        find_darkness(1);
        next_bits(1);
        code.ld(A, at_HL);
        code.or_(first_byte);
        code.ld(first_byte, A);
        next_bits(2);
        code.ld(second_byte, at_HL);
        find_darkness(backwards ? 0 : 2);
        next_bits(3);
        code.ld(A, at_HL);
        code.or_(second_byte);
        code.ld(second_byte, A);
    };
    backwards ? write_channels(B, C) : write_channels(C, B);
}

// With H on its table.
void ColorKernel::write_gaussian(Code& code, auto subtract_place, auto peak) const {
    for (const int axis : {0, 1}) {
        (half_vector_ + axis).load(code);
        subtract_place(axis);
        code.ld(L, A);
        axis == 0 ? code.ld(B, at_HL) : code.ld(A, at_HL);
    }
    code.add(B);
    add_up_to_255(code, peak);
    code.ld(B, A);
}

void ColorKernel::write_highlight(Code& code, const ColorEntry& entry) const {
    code.ld(H, sm83::high(gloss_tables_[entry.gloss]));
    const auto subtract_place = [&](int axis) {
        if (entry.place[axis]) code.sub(entry.place[axis] & 255);
    };
    write_gaussian(code, subtract_place, entry.peak);
}

void ColorKernel::write_highlight_to_registers(Code& code, const ColorEntry& entry) const {
    code.ld(DE, (entry.place[0] & 255) << 8 | (entry.place[1] & 255));
    code.ld(HL, gloss_tables_[entry.gloss] + entry.peak);
}

void ColorKernel::write_highlight_from_registers(Code& code) const {
    code.ld(C, L);
    write_gaussian(
        code, [&](int axis) { axis == 0 ? code.sub(D) : code.sub(E); }, C);
}

void ColorKernel::write_color_from_registers(Code& code, bool shines) const {
    int page = -1;
    for_each_channel([&](int channel, auto amount) {
        move_to_page(code, H, page, light_pages_, LightTables::light_page + channel);
        code.ld(A, at_HL);
        code.add(amount);
        channel == 2 && !shines ? code.ld(L, A) : code.ld(amount, A);
    });
    if (shines) {
        code.ld(H, sm83::high(sums_));
        for_each_channel([&](int channel, auto amount) {
            code.ld(A, amount);
            write_sum(code, B);
            channel == 2 ? code.ld(L, A) : code.ld(amount, A);
        });
    }
    write_output(code);
}

void ColorKernel::write_first_light(Code& code, const ColorEntry& entry, int index) const {
    int page = -1;
    write_load_index(code, entry, index, 0);
    code.ld(L, A);
    for_each_channel([&](int channel, auto amount) {
        move_to_page(code, H, page, light_pages_, light_page_of(entry) + channel);
        code.ld(amount, at_HL);
    });
}

void ColorKernel::write_rich_entry(Code& code, const ColorEntry& entry, int index) const {
    write_first_light(code, entry, index);
    if (tables_->lights() > 1) {
        write_load_index(code, entry, index, 1);
        code.ld(B, A);
        for_each_channel([&](int channel, auto amount) {
            code.ld(H, page_in(light_pages_, LightTables::second_light_page + channel));
            code.ld(L, B);
            code.ld(A, at_HL);
            code.ld(H, sm83::high(sums_));
            write_sum(code, amount);
            code.ld(amount, A);
        });
    }
    if (entry.gloss >= 0) write_highlight(code, entry);
    if (entry.gloss >= 0 || entry.constant) code.ld(H, sm83::high(sums_));
    for_each_channel([&](int channel, auto amount) {
        code.ld(A, amount);
        if (entry.albedo[channel]) code.add(entry.albedo[channel]);
        if (entry.gloss >= 0) write_sum(code, B);
        if (entry.constant) write_sum(code, (*entry.constant)[channel]);
        channel == 2 ? code.ld(L, A) : code.ld(amount, A);
    });
    write_output(code);
}

// From the darknesses of red in C, green in D and blue in L.
void ColorKernel::write_output(Code& code) const {
    code.ld(H, page_in(output_pages_, 3));
    code.ld(A, at_HL);
    code.dec(H);
    code.ld(L, D);
    code.or_(at_HL);
    code.ld(B, A);
    code.dec(H);
    code.ld(A, at_HL);
    code.dec(H);
    code.ld(L, C);
    code.or_(at_HL);
    code.ld(C, A);
}

}  // namespace lambent::gbc
