#include "encode/report_json.h"

#include <nlohmann/json.hpp>

namespace lambent {

Bytes encode_report_json(const Report& report) {
    auto json = nlohmann::ordered_json::object();
    for (const auto& figure : report.figures) {
        std::visit([&](const auto& value) { json[figure.first] = value; }, figure.second);
    }
    return to_bytes(json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace lambent
