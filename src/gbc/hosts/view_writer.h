#pragma once

#include <deque>
#include <optional>
#include <utility>

#include "gbc/hosts/pacer.h"

namespace lambent::gbc {

// Holds the code that draws one view. It cuts that code into sections that fit ROM banks, and puts the copies to VRAM
// where the code will have reached an HBlank anyway, so that little time goes on waiting.
class ViewWriter {
public:
    // The code goes into `program`, which may be a scratch one if only the cycles are wanted.
    ViewWriter(const Host& host, const Screen& screen, Program& program, std::string name);

    Label start() const { return start_; }
    // Do not keep this past make_room.
    Code& code() { return *code_; }
    // So far, with the copies and the waits for them.
    int cycles() const { return earlier_cycles_ + code_->cycles(); }

    // Starts a section that the code before it does not run into.
    void start_section(Label label);

    // Keeps some bytes in the ROM bank of the code that is being written.
    Label embed(Bytes bytes, int alignment);
    // Where a transfer's blocks are. Its data, if any, is moved into this bank.
    Value source_of(Transfer& transfer);
    // From here on, the code reaches a table through a register. Every register but SP changes.
    void start_using(Label table);
    // Marks a place where the next `ahead` cycles may be left for another step.
    void offer_pause(int ahead, bool keep_a = false) { pacer_.offer(*code_, ahead, keep_a); }
    void hand_over() { pacer_.hand_over(*code_); }
    // Goes on in a new section if this one is full. If it returns true, every register but SP has changed.
    bool make_room();

    // Queues blocks that are ready.
    void send(Transfer transfer);
    // Marks a place where A and C are free, and where queued blocks may be copied.
    void offer_burst();
    // Copies whatever is left. The caller then writes the way out, and calls close().
    void flush();
    void close();

    // In VBlank: copies what fits before cycles() reaches `limit`. Returns whether nothing is left.
    bool copy_until(int limit);
    // Points the DMA at some blocks, through A.
    void aim(const Transfer& blocks) { screen_->write_aim(*this, blocks, follows_its_like(blocks)); }

private:
    struct Embedded {
        Label label;
        Bytes bytes;
        int alignment;
    };

    Transfer take_blocks(int most);
    void jump_to_new_section();
    bool follows_its_like(const Transfer& blocks) {
        return std::exchange(last_target_, blocks.target) == blocks.target;
    }
    void write_burst();
    int line_phase(int cycles_ahead) const;

    const Host* host_;
    const Screen* screen_;
    Program* program_;
    std::optional<Code> code_;
    Label start_;
    Label table_;
    Pacer pacer_;
    BurstTiming burst_;
    int earlier_cycles_ = 0;
    std::vector<Embedded> embedded_;
    int embedded_size_ = 0;

    std::deque<Transfer> queue_;
    int queued_blocks_ = 0;
    std::optional<Target> last_target_;
    std::optional<int> last_hblank_;  // the value of cycles() when it began
};

}  // namespace lambent::gbc
