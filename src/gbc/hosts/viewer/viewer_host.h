#pragma once

#include "gbc/hosts/host.h"

namespace lambent::gbc {

// For an engine that has the console to itself, as in the viewer. It never pauses, and restores no bank.
class ViewerHost : public Host {
public:
    explicit ViewerHost(Program& target);

    // Jump here to go on at HL in ROM bank DE.
    Routine far_jump;

    // Maps the bank of entry A of a table of banks and addresses, and leaves its address in HL. Keeps B and C.
    static void write_far_entry(Code& code, Label table);

    void jump_far(Code& code, Label target) const override;
    void jump_by_index(Code& code, Value index, const std::string& table_name, std::span<const Label> targets,
                       bool as_call) const override;
    void copy_far(Code& code, Value source, Value target, int size) const override;
    void write_keep_stack(Code& code) const override { code.ld(at(saved_sp_), SP); }
    void write_end_draw(Code& code) const override;
    void write_pause(Code& /*code*/) const override {}
    std::unique_ptr<Screen> make_screen(const Layout& layout, const TileSource& tiles, int palettes) const override;

private:
    Routine copy_;
    Label saved_sp_;
};

}  // namespace lambent::gbc
