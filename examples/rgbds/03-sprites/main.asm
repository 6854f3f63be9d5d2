; Four ghosts, each lit from where it stands by a lamp that crosses the screen.
INCLUDE "console.inc"
INCLUDE "assets.inc"

SECTION "Next sprite", WRAM0
wNextSprite: db

SECTION "Main", ROM0
Main:
    GHOST_INIT
    ld a, GHOST_PLAY_ROW_1
FOR COPY, GHOST_COPY_COUNT
    ld [ghost_copies + COPY * LAMBENT_COPY_SIZE + LAMBENT_COPY_ANIMATION], a
ENDR
    call Show
.frame
    ld a, [wFrame]
    ld d, 0
    ld e, a
    ld bc, 60
    call lambent_place_light
    xor a
    ld [wNextSprite], a
FOR COPY, GHOST_COPY_COUNT
    ld de, 32 + 32 * COPY
    ld bc, 80
    call lambent_light_at
    ld e, a
    ld a, COPY
    call ghost_sprite
    ld de, (80 + 16) << 8 | (32 + 32 * COPY + 8)
    call ShowMetasprite
ENDR
    ; Frames differ in their number of sprites, so the rest are hidden.
    ld a, [wNextSprite]
    ld l, a
    ld h, HIGH(wSprites)
:   ld [hl], 0
    inc l
    ld a, l
    cp 160
    jr c, :-
    call EndFrame
    jp .frame

; Copies the metasprite at bc to OAM, with its middle at y = d and x = e. Each sprite is four bytes: its y and x from
; the last one's, its tile and its attributes. A y of -128 ends the list.
ShowMetasprite:
    ld a, [wNextSprite]
    ld l, a
    ld h, HIGH(wSprites)
.sprite
    ld a, [bc]
    cp $80
    jr z, .end
    add d
    ld d, a
    ld [hl+], a
    inc bc
    ld a, [bc]
    add e
    ld e, a
    ld [hl+], a
REPT 2
    inc bc
    ld a, [bc]
    ld [hl+], a
ENDR
    inc bc
    jr .sprite
.end
    ld a, l
    ld [wNextSprite], a
    ret
