; A shield in flickering torchlight. Hold A to fade to black.
INCLUDE "console.inc"
INCLUDE "shield.inc"

SECTION "Fade", WRAM0
wFade: db

SECTION "Flicker", ROM0, ALIGN[3]
Flicker: db 140, 128, 150, 135, 120, 145, 155, 125

SECTION "Main", ROM0
Main:
    ld a, -16
    ld [wFade], a
    call lambent_set_fade
    ld e, $FF
    ld bc, $B060
    call lambent_set_light_color
    ld e, $30
    ld bc, $3860
    call lambent_set_ambient
    call shield_init
    call Show
.frame
    call ReadA
    ld bc, 0 << 8 | 1           ; where the fade is going, and its step
    jr nz, :+
    ld bc, LOW(-16) << 8 | LOW(-1)
:   ld a, [wFade]
    cp b
    jr z, :+
    add c
:   ld [wFade], a
    call lambent_set_fade

    ld a, [wFrame]
    rra
    rra
    and 7
    ld hl, Flicker
    or l
    ld l, a
    ld a, [hl]
    call lambent_set_brightness
    call EndFrame
    jr .frame
