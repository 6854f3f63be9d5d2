#pragma once

#include "gbc/hosts/host.h"

namespace lambent::gbc {

// Copies each view's table to OAM straight from ROM. The host must outlive it.
class DmaOam : public Oam {
public:
    explicit DmaOam(const Host& host);

    void write_install(Code& code) const override;
    void write_enable(Code& code) const override;
    Label write_table(Code& code, std::span<const Sprite> sprites) const override;
    void write_show(Code& code, Label table) const override;

private:
    const Host* host_;
    Label image_;
    int size_ = 0;
    Routine dma_;
};

}  // namespace lambent::gbc
