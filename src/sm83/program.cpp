#include "sm83/program.h"

#include "sm83/code.h"

namespace lambent::sm83 {

int Item::size() const {
    switch (kind) {
        case Kind::instruction: return instruction_size(opcode);
        case Kind::label:
        case Kind::need: return 0;
        case Kind::byte: return 1;
        case Kind::word: return 2;
        default: return value.offset;
    }
}

Label Program::label(std::string name) {
    labels_.push_back({std::move(name)});
    return {static_cast<std::uint32_t>(labels_.size() - 1)};
}

Section& Program::section(Region region, int alignment) {
    return sections_.emplace_back(Section{.region = region, .alignment = alignment});
}

std::size_t Program::size_of(Region region) const {
    std::size_t size = 0;
    for (const Section& section : sections_) size += section.region == region ? section.size : 0;
    return size;
}

Label Program::add_data(std::string name, Region region, const Bytes& bytes, int alignment) {
    Code code(*this, region, alignment);
    const Label start = code.here(std::move(name));
    code.data(bytes);
    return start;
}

Label Program::reserve(std::string name, Region region, int size, int alignment) {
    Code code(*this, region, alignment);
    const Label start = code.here(std::move(name));
    code.space(size);
    return start;
}

}  // namespace lambent::sm83
