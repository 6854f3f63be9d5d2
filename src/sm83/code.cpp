#include "sm83/code.h"

#include <algorithm>

namespace lambent::sm83 {

Label Code::here(std::string name) {
    const Label label = program_->label(std::move(name));
    place(label);
    return label;
}

void Code::data(std::span<const std::uint8_t> bytes) {
    section_->data.insert(section_->data.end(), bytes.begin(), bytes.end());
    append({Item::Kind::data, 0, static_cast<int>(bytes.size())});
}

void Code::align(int alignment) {
    section_->alignment = std::max(section_->alignment, alignment);
    space(-size() & (alignment - 1));
}

void Code::call(const Routine& routine) {
    emit<Mnemonic::call>(routine.label);
    cycles_ += routine.cycles;
}

void Code::append(const Item& item) {
    section_->items.push_back(item);
    section_->size += item.size();
}

}  // namespace lambent::sm83
