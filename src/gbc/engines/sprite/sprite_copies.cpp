// Each copy has two sets of tiles in VRAM. A new frame or shading goes at once to the set that OAM is not showing, so
// the metasprite that the game gets back is always whole, and nothing waits for VBlank but colours.
#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "gbc/engines/sprite/animations.h"
#include "gbc/engines/sprite/copy_palettes.h"
#include "gbc/engines/sprite/sprite.h"
#include "gbc/sprite_copy.h"

namespace lambent::gbc {
namespace {

constexpr int metasprite_end = 0x80;  // for a piece's y
constexpr int piece_size = 4;

class CopyWriter {
public:
    CopyWriter(const Host& host, const SpriteSheet& sheet, const Presets& presets, const SpriteOptions& options)
        : host_(host),
          program_(*host.program),
          sheet_(sheet),
          copies_(options.copies),
          palettes_(host, sheet, presets, options),
          run_(host.assign_sprite_tiles(2 * copies_ * std::max(sheet.most_tiles(), 2))),
          records_(program_.reserve("lambent_copies", Region::wram, copies_ * sprite_copy::size)),
          lists_(program_.reserve("lambent_metasprites", Region::wram, copies_ * list_size())),
          frame_(program_.reserve("lambent_frame", Region::wram, 1)),
          current_(program_.reserve("lambent_current_copy", Region::wram, 2)) {
        if (sheet.sprite_height() == 16 && run_.first % 2)
            throw UsageError("tall sprites cannot start at an odd tile", "give an even --first-tile");
    }

    EngineCode write() const {
        host_.offer(
            {"sprite", "const struct metasprite_t *", "uint8_t copy, uint8_t light",
             "Gives a copy's metasprite for its frame, flip and this light, and moves its animation on. Call it\n"
             "once a frame for each copy that shows, outside interrupt handlers. It may turn interrupts on.",
             "In: a = copy, e = light\nOut: bc = metasprite\nDestroys: af, de, hl", write_sprite()});
        host_.offer_constant({"copy_count", copies_, ""});
        host_.offer_constant({"sprite_count", sheet_.most_sprites(), "the most that one copy takes of OAM"});
        host_.offer_array({records_, "lambent_copy_t", copies_, "What each copy shows."});
        EngineCode engine = palettes_.write_engine([&](Code& code) { write_start(code); });
        engine.most_tiles = sheet_.most_tiles();
        return engine;
    }

private:
    int list_size() const { return sheet_.most_sprites() * piece_size + 1; }

    void write_start(Code& code) const {
        const int set = run_.count / copies_ / 2;
        Code first(program_, Region::rom0);
        const Label values = first.here();
        for (int copy = 0; copy < copies_; ++copy) {
            const int tile = run_.first + 2 * set * copy;
            first.data(Bytes(sprite_copy::asked));
            first.data(Bytes(sprite_copy::list - sprite_copy::asked, no_view));
            first.word(lists_ + copy * list_size());
            for (const int byte : {no_view, 0, tile, tile ^ (tile + set)}) first.byte(byte);
            first.data(Bytes(sprite_copy::size - sprite_copy::step));
            store(code, lists_ + copy * list_size(), metasprite_end);
        }
        code.ld(HL, values);
        code.ld(DE, records_);
        code.ld(BC, first.size());
        write_copy(code);
    }

    // From the pieces at DE to the list at HL, with the attributes in B and the first tile in C.
    void write_list(Code& code, bool flip_x, bool flip_y) const {
        const auto offset = [&](bool flipped, int half) {
            if (flipped) code.cpl();
            if (flipped && half == 0) code.inc(A);
            if (half) code.sub(half - flipped);
            code.ld(at_HL_up, A);
            code.inc(DE);
        };
        // The first piece's offsets are to its middle, so that they can be mirrored.
        const auto piece = [&](bool is_first) {
            offset(flip_y, is_first ? sheet_.sprite_height() / 2 : 0);
            code.ld(A, at_DE);
            offset(flip_x, is_first ? 4 : 0);
            code.ld(A, C);
            code.ld(at_HL_up, A);
            for (int tile = 0; tile < sheet_.sprite_height() / 8; ++tile) code.inc(C);
            if (sheet_.layers() > 1) {
                code.ld(A, at_DE);
                code.inc(DE);
                code.add(B);
            } else {
                code.ld(A, B);
            }
            code.ld(at_HL_up, A);
        };
        const auto look = [&] {
            code.ld(A, at_DE);
            code.cp(metasprite_end);
        };
        const Label end = program_.label();
        for (const bool is_first : {true, false}) {
            if (is_first) look();
            code.jr(if_zero, end);
            const Label top = code.here();
            piece(is_first);
            look();
            if (!is_first) code.jr(if_not_zero, top);
        }
        code.place(end);
        code.ld(at_HL, A);
        code.pop(BC);
        code.ret();
    }

    // Takes a frame's table in HL, the attributes in B and the shading in C. Returns the current copy's list in BC.
    Label write_load() const {
        const Routine copy_tiles = host_.define_tile_copy(run_.bank);
        Code code(program_, Region::rom0);
        const Label start = code.here("lambent_load");
        code.ld(E, C);
        code.ld(D, 0);
        code.add(HL, DE);
        code.add(HL, DE);
        code.ld(A, at_HL_up);
        code.ld(D, at_HL);
        code.ld(E, A);
        load_pointer(code, current_);
        code.push(HL);
        code.inc(HL);
        code.inc(HL);
        code.ld(A, at(frame_));
        code.ld(C, at_HL);
        code.ld(at_HL_up, A);
        code.xor_(C);
        code.ld(C, A);
        code.ld(A, at_DE);
        code.xor_(at_HL);
        code.or_(C);
        code.ld(A, at_DE);
        code.inc(DE);
        code.ld(at_HL_up, A);
        code.ld(C, at_HL);
        code.skip(if_zero, Runs::usually, [&] {
            code.inc(HL);
            code.ld(A, at_HL_down);
            code.xor_(C);
            code.ld(at_HL, A);
            code.ld(C, A);
            code.push(BC);
            code.push(DE);
            code.ld(H, D);
            code.ld(L, E);
            code.swap(A);
            code.ld(E, A);
            code.and_(15);
            code.ld(D, A);
            code.ld(A, at_HL_up);
            code.ld(B, A);
            follow_pointer(code);
            code.call(copy_tiles);
            code.pop(DE);
            code.pop(BC);
        });
        for (int byte = 0; byte < 3; ++byte) code.inc(DE);
        code.pop(HL);
        follow_pointer(code);
        code.push(HL);
        const auto either_way = [&](int bit, auto write_way) {
            const Label flipped = program_.label();
            code.bit(bit, B);
            code.jp(if_not_zero, flipped);
            write_way(false);
            code.place(flipped);
            write_way(true);
        };
        either_way(sprite_copy::flip_y_bit, [&](bool flip_y) {
            either_way(sprite_copy::flip_x_bit, [&](bool flip_x) { write_list(code, flip_x, flip_y); });
        });
        return start;
    }

    // Each distinct metasprite has its first shading, its count of tiles, their address, and then its pieces.
    Label write_frame(int frame, Label load) const {
        Code code(program_, Region::romx, block_size);
        std::array<int, sprite_shadings> same_as{};
        std::array<Label, sprite_shadings> tiles, heads;
        for (int shading = 0; shading < sprite_shadings; ++shading) {
            while (sheet_.metasprite(frame, same_as[shading]) != sheet_.metasprite(frame, shading)) ++same_as[shading];
            if (same_as[shading] < shading) continue;
            tiles[shading] = code.here();
            code.data(sheet_.metasprite(frame, shading).tiles);
        }
        for (int shading = 0; shading < sprite_shadings; ++shading) {
            if (same_as[shading] < shading) continue;
            const Metasprite& metasprite = sheet_.metasprite(frame, shading);
            heads[shading] = code.here();
            code.byte(shading);
            code.byte(metasprite.tile_count());
            code.word(tiles[shading]);
            Bytes pieces;
            glm::ivec2 last = sheet_.size() / 2 - glm::ivec2(4, sheet_.sprite_height() / 2);
            for (const auto& [y, x, layer] : metasprite.pieces) {
                for (const int offset : {y - last.y, x - last.x}) pieces.push_back(offset & 255);
                if (sheet_.layers() > 1) pieces.push_back(layer);
                last = {x, y};
            }
            pieces.push_back(metasprite_end);
            code.data(pieces);
        }
        const Label table = code.here();
        for (const int shading : same_as) code.word(heads[shading]);
        const Label start = code.here(fmt::format("lambent_frame_{}", frame));
        code.ld(HL, table);
        code.jp(load);
        return start;
    }

    // With the frame in B, the flip in C, the copy's number in D and the light in E.
    void write_change(Code& code) const {
        code.ld(A, B);
        code.loop(1, if_no_carry, [&] { code.sub(sheet_.frames()); });
        code.add(sheet_.frames());
        code.ld(at(frame_), A);
        code.ld(A, E);
        code.swap(A);
        code.and_(SpriteLight::brightest);
        palettes_.write_choose(code);
        code.add(host_.palettes().first + run_.bank * attribute_bank);
        code.ld(B, A);
        code.ld(A, C);
        code.and_(0xE0);
        code.or_(B);
        code.ld(B, A);
        // A flipped copy shows the tiles that are lit from the mirrored direction.
        write_shading(code, [&] {
            code.ld(A, E);
            for (const int bit : {sprite_copy::flip_x_bit, sprite_copy::flip_y_bit}) {
                code.bit(bit, C);
                code.skip(if_zero, Runs::rarely, [&] {
                    code.cpl();
                    code.add(bit == sprite_copy::flip_x_bit ? SpriteLight::directions / 2 + 1 : 1);
                });
            }
        });
        code.ld(C, A);
        const Label load = write_load();
        std::vector<Label> frames(sheet_.frames());
        for (int frame = 0; frame < sheet_.frames(); ++frame) frames[frame] = write_frame(frame, load);
        host_.banks().jump_by_index(code, frame_, "lambent_frames", frames, false);
    }

    Label write_sprite() const {
        const std::optional<Animator> animator = define_animator(host_);
        Code code(program_, Region::romx);
        const Label start = code.here("lambent_banked_sprite");
        code.cp(copies_);
        code.skip(if_carry, Runs::rarely, [&] { code.xor_(A); });
        code.ld(D, A);
        static_assert(sprite_copy::size == 16);
        code.swap(A);
        write_index(code, animator ? Value(records_) : records_ + sprite_copy::frame);
        if (animator) animator->write_tick(code);
        code.ld(A, at_HL_up);
        code.ld(B, A);
        code.ld(A, at_HL_up);
        code.ld(C, A);
        const std::array changed{program_.label(), program_.label(), program_.label()};
        const auto compare = [&](auto wanted, Label otherwise) {
            code.ld(A, at_HL_up);
            code.cp(wanted);
            code.jr(if_not_zero, otherwise);
        };
        compare(E, changed[2]);
        compare(B, changed[1]);
        compare(C, changed[0]);
        code.ld(A, at_HL_up);
        code.ld(B, at_HL);
        code.ld(C, A);
        code.ret();

        for (const Label steps_back : changed) {
            code.place(steps_back);
            code.dec(HL);
        }
        const auto keep = [&](auto wanted) {
            code.ld(A, wanted);
            code.ld(at_HL_up, A);
        };
        keep(E);
        keep(B);
        keep(C);
        store_pointer(code, current_, H, L);
        write_change(code);
        return start;
    }

    const Host& host_;
    Program& program_;
    const SpriteSheet& sheet_;
    int copies_;
    CopyPalettes palettes_;
    TileRun run_;
    Label records_, lists_, frame_, current_;
};

}  // namespace

EngineCode write_sprite_copies(const Host& host, const SpriteSheet& sheet, const Presets& presets,
                               const SpriteOptions& options) {
    return CopyWriter(host, sheet, presets, options).write();
}

}  // namespace lambent::gbc
