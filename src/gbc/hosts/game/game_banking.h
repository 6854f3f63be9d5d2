#pragma once

#include "gbc/hosts/banking.h"
#include "gbc/hosts/game/library.h"

namespace lambent::gbc {

// Every switch goes through the library, which keeps the game's own note of the bank true.
class GameBanking : public Banking {
public:
    // The library must outlive this.
    explicit GameBanking(const Library& shared) : library_(&shared) {}

    Home home() const override { return Home::each_bank; }
    void jump_far(Code& code, Label target) const override;
    void jump_by_index(Code& code, Value index, const std::string& table_name, std::span<const Label> targets,
                       bool as_call) const override;
    void copy_far(Code& code, Value source, Value target, int size) const override;

private:
    const Library* library_;
};

inline void write_far_pointer(Code& code, Label target) {
    code.byte(sm83::bank(target));
    code.word(target);
}

}  // namespace lambent::gbc
