#include "gbc/engines/shared/color/swatch_fit.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "gbc/engines/shared/lattice.h"

namespace lambent::gbc {
namespace {

constexpr std::size_t fit_lights = lights_for_entries;
// More of an entry's pixels take longer to light, and gain under 0.05 dB.
constexpr std::size_t most_members = 96;
// What LatticePoint can hold of a response's length and bias together.
constexpr float longest_response = 1.12F;
// A highlight that saves less squared error than this, for each pixel, does not show in five bits.
constexpr float least_highlight_worth = 1e-4F;
// More rounds gain 0.01 dB.
constexpr int fit_rounds = 4;

// The first of each is given. Fitting the first few alone leaves the highlight, or its width, as it is.
enum Unknown { albedo_at = 0, normal_at = 3, bias_at = 6, strength_at, centre_at, width_at = centre_at + 2, unknowns };
using Unknowns = std::array<float, unknowns>;  // the highlight's strength and tightness are logarithms

struct Equations {
    std::array<Unknowns, unknowns> matrix{};
    Unknowns right{};
};

// Gaussian elimination. The matrix is symmetric and positive, and only its upper half is read.
Unknowns solved(Equations equations, int count) {
    auto& [matrix, right] = equations;
    for (int pivot = 0; pivot < count; ++pivot) {
        for (int row = pivot + 1; row < count; ++row) {
            const float factor = matrix[pivot][row] / matrix[pivot][pivot];
            for (int column = row; column < count; ++column) matrix[row][column] -= factor * matrix[pivot][column];
            right[row] -= factor * right[pivot];
        }
    }
    Unknowns step{};
    for (int row = count - 1; row >= 0; --row) {
        for (int column = row + 1; column < count; ++column) right[row] -= matrix[row][column] * step[column];
        step[row] = right[row] / matrix[row][row];
    }
    return step;
}

// An entry as the console lights it, against the response that it should have.
class EntryModel {
public:
    EntryModel(const Response<fit_lights>& target, const Unknowns& values, bool shines)
        : values_(values), shines_(shines) {
        const auto& [x, y, z] = sample_lights<fit_lights>().directions;
        const auto& half = sample_lights<fit_lights>().half_vectors;
        const float strength = shines ? Responses::direct * std::exp(values[strength_at]) : 0;
        const float tightness = std::exp(values[width_at]);
        for (std::size_t i = 0; i < fit_lights; ++i) {
            cosines_[i] = values_[normal_at] * x[i] + values_[normal_at + 1] * y[i] + values_[normal_at + 2] * z[i] +
                          values_[bias_at];
            arriving_[i] = Responses::ambient + Responses::direct * up_to_one(above_zero(cosines_[i]));
            const float across = half[0][i] - values_[centre_at], up = half[1][i] - values_[centre_at + 1];
            exponents_[i] = 0.5F * tightness * (across * across + up * up);
            reflected_[i] = strength * decay(exponents_[i]);
        }
        for (int channel = 0; channel < 3; ++channel) {
            const float albedo = values[albedo_at + channel];
            const ByLight<fit_lights> wanted = target[channel];
            for (std::size_t i = 0; i < fit_lights; ++i) {
                const float shown = std::sqrt(albedo * arriving_[i] + reflected_[i]);
                gains_[channel][i] = 0.5F / shown;
                misses_[channel][i] = wanted[i] - up_to_one(shown);
            }
            error_ += dot_over_lights(misses_[channel], misses_[channel]);
        }
        error_ += stiffness * excess() * excess();
    }

    const Unknowns& values() const { return values_; }
    float error() const { return error_; }

    // For a step of Gauss and Newton's.
    Equations equations(int count) const {
        const SampleLights<fit_lights>& lights = sample_lights<fit_lights>();
        const float tightness = std::exp(values_[width_at]);
        // What each unknown does to the light that arrives, or to the light that is reflected.
        std::array<ByLight<fit_lights>, unknowns> effects, columns;
        for (std::size_t i = 0; i < fit_lights; ++i)
            effects[bias_at][i] = std::abs(cosines_[i] - 0.5F) < 0.5F ? Responses::direct : 0;
        for (int axis = 0; axis < 3; ++axis) {
            for (std::size_t i = 0; i < fit_lights; ++i)
                effects[normal_at + axis][i] = effects[bias_at][i] * lights.directions[axis][i];
        }
        effects[strength_at] = reflected_;
        for (std::size_t i = 0; i < fit_lights; ++i) {
            effects[centre_at][i] = reflected_[i] * tightness * (lights.half_vectors[0][i] - values_[centre_at]);
            effects[centre_at + 1][i] =
                reflected_[i] * tightness * (lights.half_vectors[1][i] - values_[centre_at + 1]);
            effects[width_at][i] = -reflected_[i] * exponents_[i];
        }
        Equations sums;
        for (int channel = 0; channel < 3; ++channel) {
            for (int u = channel; u < count; u = std::max<int>(u + 1, normal_at)) {
                const float scale = u >= normal_at && u <= bias_at ? values_[albedo_at + channel] : 1;
                const ByLight<fit_lights> effect = u == channel ? arriving_ : effects[u];
                for (std::size_t i = 0; i < fit_lights; ++i) columns[u][i] = scale * gains_[channel][i] * effect[i];
                sums.right[u] += dot_over_lights(columns[u], misses_[channel]);
                for (int v = channel; v <= u; v = std::max<int>(v + 1, normal_at))
                    sums.matrix[v][u] += dot_over_lights(columns[u], columns[v]);
            }
        }
        if (excess() == 0) return sums;
        const glm::vec4 outwards(normal() / std::max(glm::length(normal()), 1e-6F),
                                 std::copysign(1.F, values_[bias_at]));
        for (int u = 0; u < 4; ++u) {
            sums.right[normal_at + u] -= stiffness * excess() * outwards[u];
            for (int v = 0; v <= u; ++v)
                sums.matrix[normal_at + v][normal_at + u] += stiffness * outwards[u] * outwards[v];
        }
        return sums;
    }

    Swatch swatch(Swatch start) const {
        start.point.albedo = {values_[albedo_at], values_[albedo_at + 1], values_[albedo_at + 2]};
        start.response = glm::vec4(normal(), values_[bias_at]);
        start.finish.highlight = shines_ ? std::exp(values_[strength_at]) : 0;
        start.finish.tightness = std::exp(values_[width_at]);
        start.highlight_centre = glm::vec2(values_[centre_at], values_[centre_at + 1]);
        return start;
    }

    // Levenberg's method. Damping also keeps what the lights say little about near where it started.
    EntryModel improved(const Response<fit_lights>& target, int count, int rounds) const {
        EntryModel best = *this;
        float damping = 0.01F;
        for (int round = 0; round < rounds; ++round) {
            Equations damped = best.equations(count);
            for (int u = 0; u < count; ++u) damped.matrix[u][u] += damping * (damped.matrix[u][u] + 1);
            Unknowns next = solved(damped, count);
            for (int u = 0; u < unknowns; ++u) next[u] = std::clamp(best.values_[u] + next[u], lowest[u], highest[u]);
            const EntryModel tried(target, next, shines_);
            damping *= tried.error_ < best.error_ ? 0.3F : 20;
            if (tried.error_ < best.error_) best = tried;
        }
        return best;
    }

    // With the nearest response that the console has, and an albedo that makes up for the difference.
    EntryModel on_lattice(const Response<fit_lights>& target) const {
        const glm::vec4 response = LatticePoint::near({normal(), values_[bias_at]}).response();
        Unknowns moved = values_;
        for (int i = 0; i < 4; ++i) moved[normal_at + i] = response[i];
        return EntryModel(target, moved, shines_).improved(target, normal_at, 1);
    }

    static constexpr Unknowns lowest{1e-4F, 1e-4F, 1e-4F, -2, -2, -2, -1, -7, -1.2F, -1.2F, 0};
    static constexpr Unknowns highest{1, 1, 1, 2, 2, 2, 1, 0, 1.2F, 1.2F, 6};

private:
    static constexpr float stiffness = 40;  // of the limit on the response
    glm::vec3 normal() const { return {values_[normal_at], values_[normal_at + 1], values_[normal_at + 2]}; }
    float excess() const { return above_zero(glm::length(normal()) + std::abs(values_[bias_at]) - longest_response); }

    Unknowns values_;
    bool shines_;
    float error_ = 0;
    ByLight<fit_lights> cosines_, arriving_, exponents_, reflected_;
    Response<fit_lights> gains_, misses_;
};

// A sum of Gaussians is close to one with their mean, their variance and their energy.
void guess_highlight(const Responses& responses, std::span<const Texel* const> texels, Unknowns& values) {
    float energy = 1e-12F, squares = 0;
    glm::vec2 sum{0};
    for (const Texel* texel : texels) {
        const Gloss& gloss = responses.gloss_of(*texel);
        const glm::vec2 place(texel->normal);
        const float own = gloss.strength / gloss.tightness * std::max(texel->normal.z, 0.F);
        energy += own;
        sum += own * place;
        squares += own * (glm::dot(place, place) / 2 + 1 / gloss.tightness);
    }
    const glm::vec2 centre = sum / energy;
    const float variance = std::max(squares / energy - glm::dot(centre, centre) / 2, 1e-3F);
    values[strength_at] = std::log(energy / static_cast<float>(texels.size()) / variance);
    std::tie(values[centre_at], values[centre_at + 1]) = std::pair(centre.x, centre.y);
    values[width_at] = -std::log(variance);
}

}  // namespace

FittedSwatch fit_swatch(const Responses& responses, const Members& members, const Swatch& start,
                        std::span<const float> tightnesses) {
    std::vector<const Texel*> sample(std::min(members.texels.size(), most_members));
    for (std::size_t i = 0; i < sample.size(); ++i)
        sample[i] = members.texels[(2 * i + 1) * members.texels.size() / (2 * sample.size())];
    const Response<fit_lights> target = responses.mean(sample, members.shift);

    Unknowns values{};
    Swatch rough = start;
    rough.point.normal = glm::vec3(0, 0, 1e-4F);
    for (const Texel* texel : sample) rough.point.normal += texel->normal;
    rough.point.normal = glm::normalize(rough.point.normal);
    for (int i = 0; i < 3; ++i) {
        values[albedo_at + i] = std::max(start.point.albedo[i], EntryModel::lowest[i]);
        values[normal_at + i] = start.point.normal[i];
    }
    const EntryModel matte =
        EntryModel(target, values, false).improved(target, strength_at, fit_rounds).on_lattice(target);
    FittedSwatch fitted{matte.swatch(rough), matte.swatch(rough)};
    guess_highlight(responses, sample, values);
    if (tightnesses.empty() || values[strength_at] < EntryModel::lowest[strength_at]) return fitted;

    values = EntryModel(target, values, true).improved(target, unknowns, fit_rounds).values();
    values[width_at] = std::log(tightnesses[nearest_tightness(tightnesses, std::exp(values[width_at]))]);
    const EntryModel shining =
        EntryModel(target, values, true).improved(target, width_at, fit_rounds / 2).on_lattice(target);
    const float worth = (matte.error() - shining.error()) / fit_lights;
    if (worth < least_highlight_worth) return fitted;
    return {fitted.matte, shining.swatch(rough), worth * static_cast<float>(members.texels.size())};
}

}  // namespace lambent::gbc
