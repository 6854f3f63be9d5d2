#include "import/text.h"

#include <nlohmann/json.hpp>

extern "C" {
#include <b64/cdecode.h>
}

namespace lambent {

std::string as_utf8(const std::string& name) {
    try {
        nlohmann::json(name).dump();
        return name;
    } catch (const nlohmann::json::type_error&) {
        std::string converted;
        for (const unsigned char letter : name) {
            if (letter >= 0x80) converted += static_cast<char>(0xc0 | letter >> 6);
            converted += static_cast<char>(letter >= 0x80 ? 0x80 | (letter & 0x3f) : letter);
        }
        return converted;
    }
}

Bytes from_base64(std::string_view digits) {
    Bytes bytes(digits.size() / 4 * 3 + 4);
    base64_decodestate state;
    base64_init_decodestate(&state);
    bytes.resize(base64_decode_block(digits.data(), static_cast<int>(digits.size()),
                                     reinterpret_cast<char*>(bytes.data()), &state));
    return bytes;
}

}  // namespace lambent
