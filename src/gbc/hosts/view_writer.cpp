#include "gbc/hosts/view_writer.h"

#include <algorithm>

namespace lambent::gbc {
namespace {

// A burst that arrives later than this before HBlank may miss it, and wait a whole line.
constexpr int safe_lead = 40;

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

ViewWriter::ViewWriter(const Host& host, const Screen& screen, Program& program, std::string name)
    : host_(&host),
      screen_(&screen),
      program_(&program),
      code_(std::in_place, program, Region::romx),
      pacer_(host),
      burst_(screen.burst_timing()) {
    start_ = code_->here(std::move(name));
}

Label ViewWriter::embed(Bytes bytes, int alignment) {
    embedded_size_ += static_cast<int>(bytes.size()) + (alignment > block_size ? alignment : 0);
    return embedded_.emplace_back(Embedded{program_->label(), std::move(bytes), alignment}).label;
}

bool ViewWriter::make_room() {
    if (code_->size() + embedded_size_ < host_->allowed.section_size) return false;
    jump_to_new_section();
    return true;
}

void ViewWriter::jump_to_new_section() {
    const Label next = program_->label();
    host_->banks().jump_far(*code_, next);
    start_section(next);
}

// If the table is copied into the bank, that has no room for what the code so far needs as well.
void ViewWriter::start_using(Label table) {
    table_ = table;
    if (host_->banks().home() == Home::each_bank) jump_to_new_section();
}

Value ViewWriter::source_of(Transfer& transfer) {
    return transfer.data.empty() ? transfer.source : embed(std::move(transfer.data), block_size);
}

void ViewWriter::start_section(Label label) {
    close();
    earlier_cycles_ = cycles();
    pacer_.add(code_->cycles());
    code_.emplace(*program_, Region::romx);
    code_->place(label);
    if (table_) code_->need(table_);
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
    if (screen_->swap() == Swap::in_place || queued_blocks_ < burst_.blocks) return;
    if (last_hblank_) {
        // The longer the queue, the longer a wait is worth while.
        const int patience = std::min(90 + 10 * (queued_blocks_ - burst_.blocks), drawing_cycles - safe_lead);
        const int wait = line_cycles - line_phase(burst_.aiming + burst_.lead) - safe_lead;
        if (wait < 0 || wait > patience) return;
    }
    write_burst();
}

Transfer ViewWriter::take_blocks(int most) {
    Transfer& oldest = queue_.front();
    const int blocks = std::min(screen_->copyable_blocks(oldest), most);
    Transfer taken = split_end(oldest, blocks);
    if (oldest.blocks == 0) queue_.pop_front();
    queued_blocks_ -= blocks;
    return taken;
}

bool ViewWriter::copy_until(int limit) {
    const int longest_start = burst_.aiming + 48;
    while (!queue_.empty()) {
        const int room = (limit - cycles() - longest_start) / block_cycles;
        if (room <= 0) return false;
        const Transfer taken = take_blocks(room);
        aim(taken);
        write_dma_start(*code_, taken.blocks);
    }
    return true;
}

void ViewWriter::write_burst() {
    const Transfer taken = take_blocks(burst_.blocks);
    const int after_wait = burst_.tail + taken.blocks * block_cycles;
    // A pause, an interrupt or single speed puts the code out of step with the LCD, so it may aim several times.
    const int longest = 4 * (burst_.aiming + burst_.lead) + line_cycles + after_wait;
    offer_pause(longest);
    const int start = cycles();
    const int first_preset = screen_->write_burst(*this, taken, follows_its_like(taken)) + burst_.lead;
    const int wait = last_hblank_ ? line_cycles - (first_preset - *last_hblank_) % line_cycles : line_cycles / 2;
    last_hblank_ = first_preset + wait;
    code_->spend(*last_hblank_ + after_wait - cycles());
    pacer_.add(longest - (cycles() - start));
}

void ViewWriter::flush() {
    while (!queue_.empty() && screen_->swap() == Swap::flip) {
        make_room();
        write_burst();
    }
    for (Transfer& transfer : queue_) screen_->write_note(*this, std::move(transfer));
    queue_.clear();
}

}  // namespace lambent::gbc
