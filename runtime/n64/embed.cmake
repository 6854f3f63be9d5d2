# Writes FOLDER/NAME.cpp, which holds the bytes of FOLDER/NAME.bin.
file(READ ${FOLDER}/${NAME}.bin digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${FOLDER}/${NAME}.cpp "#include <cstdint>
#include <span>
namespace lambent::embedded {
std::span<const std::uint8_t> ${NAME}() {
    static const std::uint8_t bytes[] = {${bytes}};
    return bytes;
}
}
")
