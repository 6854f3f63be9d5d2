// Replace Tile in a lit scene. GB Studio finds its tile through two maps, so the plugin gives it maps of its own. They
// send the pixels to a mailbox, which is a tile that no cell shows, or else to tile 0, which none shows either.
#pragma bank 255

#include "data_manager.h"
#include "lambent.h"

#define FOR_THE_START 0

// When pixels with this checksum come, this animation shows this cell. They are in the order of their mailboxes, and
// end with one of 255.
typedef struct {
    UBYTE mailbox;
    UWORD checksum;
    UBYTE animation;
    UWORD cell;
} lambent_rule_t;

#define mailbox_at(number) ((UBYTE*)0x9000 + ((UWORD)(number) << 4))

static UWORD checksum_of(UBYTE* pixels) {
    UWORD sum = 0;
    for (UBYTE i = 16; i; --i) sum += (sum << 5) + get_vram_byte(pixels++);
    return sum;
}

static UBYTE follow_rules(UBYTE mailbox, UWORD checksum) {
    static lambent_rule_t rule;
    UBYTE is_known = FALSE;
    for (const lambent_rule_t* next = lambent_room.rules.ptr;; ++next) {
        MemcpyBanked(&rule, next, sizeof(rule), lambent_room.rules.bank);
        if (rule.mailbox > mailbox) return is_known;
        if (rule.mailbox != mailbox || rule.checksum != checksum) continue;
        lambent_room.animations[rule.animation].cell = rule.cell;
        lambent_controls.animations_changed = is_known = TRUE;
    }
}

void lambent_start_tiles(void) BANKED {
    image_bank = lambent_room.mailbox_map.bank;
    image_ptr = lambent_room.mailbox_map.ptr;
    image_attr_bank = BANK(lambent_blank_map);
    image_attr_ptr = (UBYTE*)lambent_blank_map;
    if (lambent_room.mailboxes) follow_rules(FOR_THE_START, 0);
    for (UBYTE i = lambent_room.mailboxes; i; --i) set_vram_byte(mailbox_at(i), lambent_room.empty_mark);
}

// A mailbox is empty while its first byte is the mark.
UBYTE lambent_read_mailboxes(void) BANKED {
    for (UBYTE i = lambent_room.mailboxes; i; --i) {
        UBYTE* pixels = mailbox_at(i);
        UWORD checksum;
        if (get_vram_byte(pixels) == lambent_room.empty_mark) continue;
        checksum = checksum_of(pixels);
        // An interrupt can spoil a read, so pixels are unknown only if two agree.
        if (follow_rules(i, checksum) || checksum == checksum_of(pixels))
            set_vram_byte(pixels, lambent_room.empty_mark);
        // The others wait, so that no frame has much of this.
        break;
    }
    return lambent_controls.animations_changed;
}
