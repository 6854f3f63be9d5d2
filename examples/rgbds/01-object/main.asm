; A shield, with a light that goes round it.
INCLUDE "console.inc"
INCLUDE "shield.inc"

SECTION "Main", ROM0
Main:
    call shield_init
    call Show
.frame
    ld a, [wFrame]              ; the azimuth
    ld e, 40                    ; the zenith
    call lambent_set_light
    call EndFrame
    jr .frame
