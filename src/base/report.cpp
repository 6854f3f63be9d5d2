#include "base/report.h"

#include <stdexcept>

namespace lambent {

void Report::record(std::string key, Value value) { figures.emplace_back(std::move(key), std::move(value)); }

double Report::number(const std::string& key) const {
    for (const auto& [name, value] : figures) {
        if (name != key) continue;
        const auto* whole = std::get_if<std::int64_t>(&value);
        return whole ? static_cast<double>(*whole) : std::get<double>(value);
    }
    throw std::out_of_range("the report has no " + key);
}

}  // namespace lambent
