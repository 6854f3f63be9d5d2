#pragma once

#include "gbc/hosts/banking.h"

namespace lambent::gbc {

// All 512 banks of an MBC5. No bank is ever restored.
class ViewerBanking : public Banking {
public:
    explicit ViewerBanking(Program& program);

    // Jump here to go on at HL in ROM bank DE.
    const Routine& far_jump() const { return far_jump_; }
    // Maps the bank of entry A of a table of banks and addresses, and leaves its address in HL. Keeps B and C.
    static void write_far_entry(Code& code, Label table);

    Home home() const override { return Home::bank0; }
    void jump_far(Code& code, Label target) const override;
    void jump_by_index(Code& code, Value index, const std::string& table_name, std::span<const Label> targets,
                       bool as_call) const override;
    void copy_far(Code& code, Value source, Value target, int size) const override;

private:
    Routine copy_, far_jump_;
};

}  // namespace lambent::gbc
