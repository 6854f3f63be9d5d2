#include "sm83/ram_code.h"

#include <map>

#include "sm83/opcodes.h"

namespace lambent::sm83 {

RamCode run_from_ram(Program& program, const Section& code, Region image_region) {
    Section &place = program.section(Region::wram), &image = program.section(image_region);
    const RamCode made{&place, &image, program.label(), program.label()};
    place.items.push_back({Item::Kind::label, 0, made.place_start});
    image.items.push_back({Item::Kind::label, 0, made.image_start});
    std::map<std::uint32_t, int> offsets;
    for (const Item& item : code.items) {
        if (item.kind == Item::Kind::label) {
            offsets[item.value.label.id] = place.size;
            place.items.push_back(item);
        } else if (place.items.back().kind == Item::Kind::space) {
            place.items.back().value.offset += item.size();
        } else {
            place.items.push_back({Item::Kind::space, 0, item.size()});
        }
        place.size += item.size();
    }
    image.data = code.data;
    for (Item item : code.items) {
        image.size += item.size();
        if (item.kind == Item::Kind::label) continue;
        if (item.value.part == Value::Part::bank) item.value = real_bank(item.value.label);
        if (item.kind == Item::Kind::instruction && opcodes[item.opcode].mnemonic == Mnemonic::jr) {
            image.items.push_back({Item::Kind::byte, 0, item.opcode});
            item = {Item::Kind::byte, 0, (offsets.at(item.value.label.id) + item.value.offset - image.size) & 255};
        }
        image.items.push_back(item);
    }
    return made;
}

}  // namespace lambent::sm83
