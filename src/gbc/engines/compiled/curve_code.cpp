#include "gbc/engines/compiled/curve_code.h"

#include "gbc/engines/shared/environment_cell.h"

namespace lambent::gbc {
namespace {

constexpr float log_steps = 16;
// An environment's values keep this far from the ends of a byte, for an entry's bias.
constexpr int lowest_value = 64;
constexpr int highest_value = 237;

int environment_bias(const LatticePoint& entry) {
    return std::clamp<int>(entry.bias, -lowest_value, 255 - highest_value);
}

}  // namespace

CurveTables::CurveTables(const Curves& curves) : curves_(&curves) {
    for (int i = 0; curves.environment() && i < EnvironmentCell::table_size; ++i) {
        const float place = curves.place_of(EnvironmentCell::light_at(*curves.environment(), i));
        pages_.push_back(std::clamp<long>(std::lround(128 + value_scale * place), lowest_value, highest_value));
    }
    for (int gloss = 0; gloss < std::ssize(curves.glosses().kinds()); ++gloss) {
        for (int i = 0; i < 256; ++i) {
            pages_.push_back(
                std::lround(std::min(-log_steps * std::log(gloss_falloff(curves.glosses().kinds()[gloss], i)), 127.F)));
        }
        for (int i = 0; i < 256; ++i)
            pages_.push_back(std::lround(value_scale * curves.peak(gloss) * std::exp(i / -log_steps)));
    }
}

int CurveTables::apply(const LatticePoint& entry, int gloss, int value, LightAngles light) const {
    const glm::vec3 normal = normal_of(entry.response());
    if (const Environment* environment = curves_->environment()) {
        const EnvironmentCell cell = EnvironmentCell::of(*environment, normal);
        return pages_[256 * cell.page() + cell.index_in_page(light.azimuth)] + environment_bias(entry);
    }
    if (gloss == Glosses::none) return value;
    int falloff = 0;
    for (const int axis : {0, 1})
        falloff += pages_[512 * gloss + ((half_vector_place(light)[axis] - gloss_place(normal)[axis]) & 255)];
    return std::min(value + pages_[512 * gloss + 256 + falloff], 255);
}

void CurveTables::write_prepare(Code& code, const Host& host, const LatticeWalker& walker) const {
    if (curves_->environment()) {
        EnvironmentCell::write_turn(code, host);
        code.ld(D, A);
    } else if (curves_->any()) {
        walker.write_half_vector(code, host);
        code.ld(D, B);
        code.ld(E, C);
    }
}

void CurveTables::write_apply(Code& code, Label pages, const LatticePoint& entry, int gloss,
                              Value value_address) const {
    const glm::vec3 normal = normal_of(entry.response());
    if (const Environment* environment = curves_->environment()) {
        const EnvironmentCell cell = EnvironmentCell::of(*environment, normal);
        code.ld(A, D);
        cell.write_index(code);
        code.ld(L, A);
        code.ld(H, sm83::high(pages + 256 * cell.page()));
        code.ld(A, at_HL);
        if (entry.bias) code.add(environment_bias(entry) & 255);
        code.ld(at(value_address), A);
    } else if (gloss != Glosses::none) {
        code.ld(H, sm83::high(pages + 512 * gloss));
        for (const int axis : {0, 1}) {
            axis == 0 ? code.ld(A, D) : code.ld(A, E);
            code.sub(gloss_place(normal)[axis] & 255);
            code.ld(L, A);
            axis == 0 ? code.ld(B, at_HL) : code.ld(A, at_HL);
        }
        code.add(B);
        code.ld(L, A);
        code.inc(H);
        code.ld(A, at_HL);
        code.ld(HL, value_address);
        add_up_to_255(code, at_HL);
        code.ld(at_HL, A);
    }
}

}  // namespace lambent::gbc
