#include "gbc/runtime/view_writer.h"

#include <algorithm>

namespace lambent::gbc {
namespace {

// Small enough to pack well into banks, and to leave room for what is added between two calls of make_room.
constexpr int full_section = 5000;
constexpr int band2_first_block = 2 * band_rows * map_columns / block_size;
// A burst that arrives later than this before HBlank may miss it, and wait a whole line.
constexpr int safe_lead = 40;
// About what pointing the DMA takes.
constexpr int aiming_cycles = 104;

// Splits off `blocks` from the end, which is where the neighbours of newly shaded tiles are not.
Transfer split_end(Transfer& transfer, int blocks) {
    transfer.blocks -= blocks;
    const int offset = transfer.blocks * block_size;
    Transfer end{transfer.target, transfer.first_block + transfer.blocks, blocks, transfer.source + offset};
    if (!transfer.data.empty()) end.data.assign(transfer.data.begin() + offset, transfer.data.end());
    transfer.data.resize(transfer.data.empty() ? 0 : offset);
    return end;
}

}  // namespace

ViewWriter::ViewWriter(const Runtime& runtime, const Screen& screen, Program& program, std::string name)
    : runtime_(&runtime), screen_(&screen), program_(&program), code_(std::in_place, program, Region::romx) {
    start_ = code_->here(std::move(name));
}

Label ViewWriter::embed(Bytes bytes, int alignment) {
    embedded_size_ += static_cast<int>(bytes.size()) + (alignment > block_size ? alignment : 0);
    return embedded_.emplace_back(Embedded{program_->label(), std::move(bytes), alignment}).label;
}

bool ViewWriter::make_room() {
    if (code_->size() + embedded_size_ < full_section) return false;
    const Label next = program_->label();
    runtime_->jump_far(*code_, next);
    start_section(next);
    return true;
}

void ViewWriter::start_section(Label label) {
    close();
    earlier_cycles_ = cycles();
    code_.emplace(*program_, Region::romx);
    code_->place(label);
}

void ViewWriter::close() {
    for (const Embedded& item : embedded_) {
        code_->align(item.alignment);
        code_->place(item.label);
        code_->data(item.bytes);
    }
    embedded_.clear();
    embedded_size_ = 0;
}

void ViewWriter::send(Transfer transfer) {
    if (transfer.blocks == 0) return;
    queued_blocks_ += transfer.blocks;
    // Tiles are shaded from the last slot down, so each one extends the transfer before it.
    if (!queue_.empty() && queue_.back().target == transfer.target && transfer.data.empty() &&
        queue_.back().first_block == transfer.first_block + transfer.blocks) {
        transfer.blocks += queue_.back().blocks;
        queue_.pop_back();
    }
    queue_.push_back(std::move(transfer));
}

int ViewWriter::line_phase(int cycles_ahead) const { return (cycles() + cycles_ahead - *last_hblank_) % line_cycles; }

void ViewWriter::offer_burst() {
    if (screen_->layout().swap() == Swap::in_place || queued_blocks_ < burst_blocks) return;
    if (last_hblank_) {
        // The longer the queue, the longer a wait is worth while.
        const int patience = std::min(90 + 10 * (queued_blocks_ - burst_blocks), drawing_cycles - safe_lead);
        const int wait = line_cycles - line_phase(aiming_cycles + screen_->burst_lead_cycles()) - safe_lead;
        if (wait < 0 || wait > patience) return;
    }
    write_burst();
}

Transfer ViewWriter::take_blocks(int most) {
    Transfer& oldest = queue_.front();
    int blocks = std::min(oldest.blocks, most);
    const int in_band2 = oldest.first_block + oldest.blocks - band2_first_block;
    if (oldest.target == Target::attributes && in_band2 > 0) blocks = std::min({blocks, in_band2, 128 / block_size});
    Transfer taken = split_end(oldest, blocks);
    if (oldest.blocks == 0) queue_.pop_front();
    queued_blocks_ -= blocks;
    return taken;
}

// Points the DMA at the blocks, and returns their number.
int ViewWriter::write_aim(Transfer blocks) {
    Code& code = *code_;
    screen_->write_target(code, blocks.target, blocks.first_block, last_target_ != blocks.target);
    last_target_ = blocks.target;
    if (blocks.target == Target::attributes && blocks.first_block >= band2_first_block) {
        Bytes both = blocks.data;
        both.resize(128);
        for (const std::uint8_t attribute : blocks.data) both.push_back(attribute | attribute_bank);
        screen_->write_source_by_picture(code, embed(std::move(both), 256));
    } else {
        Screen::write_source(code, blocks.data.empty() ? blocks.source : embed(std::move(blocks.data), block_size));
    }
    return blocks.blocks;
}

bool ViewWriter::copy_until(int limit) {
    constexpr int longest_start = aiming_cycles + 48;
    while (!queue_.empty()) {
        const int room = (limit - cycles() - longest_start) / block_cycles;
        if (room <= 0) return false;
        const int blocks = write_aim(take_blocks(room));
        store_high(*code_, reg::HDMA5, blocks - 1);
        code_->spend(blocks * block_cycles);
    }
    return true;
}

void ViewWriter::write_burst() {
    const int blocks = write_aim(take_blocks(burst_blocks));
    Code& code = *code_;
    code.ld(C, blocks - 1);

    const int lead = screen_->burst_lead_cycles();
    const int wait = last_hblank_ ? line_cycles - line_phase(lead) : line_cycles / 2;
    last_hblank_ = cycles() + lead + wait;
    code.call(screen_->burst());
    code.spend(*last_hblank_ + screen_->burst_tail_cycles() + blocks * block_cycles - cycles());
}

void ViewWriter::flush() {
    while (!queue_.empty() && screen_->layout().swap() == Swap::flip) {
        make_room();
        write_burst();
    }
    for (Transfer& transfer : queue_) {
        if (!transfer.data.empty()) transfer.source = embed(std::move(transfer.data), block_size);
        screen_->write_note(*code_, transfer);
    }
    queue_.clear();
}

}  // namespace lambent::gbc
