#include "sm83/banks.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

namespace lambent::sm83 {
namespace {

int padding_before(const Section& section, int offset) { return -offset & (section.alignment - 1); }

// Indices of sections.
using Contents = std::set<int>;

class BankPacker {
public:
    BankPacker(Program& program, std::span<const Section* const> sections, int spare)
        : program_(program),
          sections_(sections),
          owners_(program.labels().size(), -1),
          copies_(sections.size()),
          spare_(spare) {
        for (int i = 0; i < std::ssize(sections); ++i) {
            for (const Item& item : sections[i]->items) {
                if (item.kind == Item::Kind::label) owners_[item.value.label.id] = i;
            }
        }
    }

    // First fit, the most demanding first.
    std::vector<Contents> plan() const {
        std::vector<std::pair<int, Contents>> wanted;
        for (int i = 0; i < std::ssize(sections_); ++i) {
            if (sections_[i]->region != Region::romx) continue;
            Contents with_needs;
            gather(i, with_needs);
            wanted.emplace_back(size_of(with_needs), std::move(with_needs));
        }
        std::ranges::stable_sort(wanted, std::greater{}, &std::pair<int, Contents>::first);
        std::vector<Contents> banks;
        for (auto& [size, contents] : wanted) {
            if (size > bank_size) throw std::logic_error(fmt::format("no bank holds {} bytes", size));
            const auto fits = [&, &more = contents](Contents bank) {
                bank.insert(more.begin(), more.end());
                return size_of(bank) <= bank_size;
            };
            const auto bank = std::ranges::find_if(banks, fits);
            (bank == banks.end() ? banks.emplace_back() : *bank).merge(contents);
        }
        return banks;
    }

    const Section& write(const Contents& contents) {
        std::map<std::uint32_t, Label> renamed;
        std::vector<Section> parts;
        for (const int i : contents) {
            const int copy = copies_[i]++;
            for (const Item& item : parts.emplace_back(*sections_[i]).items) {
                if (item.kind != Item::Kind::label || copy == 0) continue;
                const std::string name = program_[item.value.label].name;
                renamed[item.value.label.id] = program_.label(name.empty() ? "" : fmt::format("{}_copy{}", name, copy));
            }
        }
        std::vector<const Section*> joined;
        for (Section& part : parts) {
            for (Item& item : part.items) {
                Value& value = item.value;
                if (value.part == Value::Part::bank && value.offset == 0 && contents.contains(owners_[value.label.id]))
                    value = 0;
                if (const auto copy = renamed.find(value.label.id); copy != renamed.end()) value.label = copy->second;
            }
            joined.push_back(&part);
        }
        return join_sections(program_, Region::romx, joined);
    }

private:
    void gather(int index, Contents& contents) const {
        if (!contents.insert(index).second) return;
        for (const Item& item : sections_[index]->items) {
            const int owner = owners_[item.value.label.id];
            if (owner < 0 || sections_[owner]->region != Region::rom0) continue;
            if (sections_[owner]->alignment < bank_size || item.kind == Item::Kind::need) gather(owner, contents);
        }
    }

    int size_of(const Contents& contents) const {
        std::vector<const Section*> parts;
        for (const int i : contents) parts.push_back(sections_[i]);
        std::ranges::stable_sort(parts, std::greater{}, &Section::alignment);
        int size = 0;
        for (const Section* part : parts) size += padding_before(*part, size) + part->size;
        return size + (parts[0]->alignment > 1 ? spare_ : 0);
    }

    Program& program_;
    std::span<const Section* const> sections_;
    std::vector<int> owners_;  // by Label::id
    std::vector<int> copies_;  // of each section, so far
    int spare_;
};

}  // namespace

std::vector<const Section*> pack_into_banks(Program& program, std::span<const Section* const> sections, int spare) {
    BankPacker packer(program, sections, spare);
    std::vector<const Section*> banks;
    for (const Contents& contents : packer.plan()) banks.push_back(&packer.write(contents));
    return banks;
}

const Section& join_sections(Program& program, Region region, std::vector<const Section*> sections) {
    std::ranges::stable_sort(sections, std::greater{}, &Section::alignment);
    Section& joined = program.section(region, sections.empty() ? 1 : sections[0]->alignment);
    for (const Section* part : sections) {
        const int padding = padding_before(*part, joined.size);
        if (padding > 0) joined.items.push_back({Item::Kind::space, 0, padding});
        joined.items.insert(joined.items.end(), part->items.begin(), part->items.end());
        joined.data.insert(joined.data.end(), part->data.begin(), part->data.end());
        joined.size += padding + part->size;
    }
    return joined;
}

}  // namespace lambent::sm83
