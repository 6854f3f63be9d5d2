; What the examples share: start-up, the VBlank handler and the pad. Each defines Main, and finds the LCD off.
INCLUDE "lambent.inc"

DEF rP1 EQU $FF00
DEF rLCDC EQU $FF40
DEF rLY EQU $FF44
DEF rDMA EQU $FF46
DEF rKEY1 EQU $FF4D
DEF rVBK EQU $FF4F
DEF rIE EQU $FFFF
DEF STEPS EQU 60000 / LAMBENT_STEP_CYCLES

SECTION "Sprites", WRAM0, ALIGN[8]
wSprites: ds 160
wFrame: db

SECTION "Stack", WRAM0
    ds 128
wStackTop:

SECTION "High RAM", HRAM
lambent_current_bank:: db
hCopySprites: ds 8

SECTION "VBlank", ROM0[$40]
    jp VBlank

SECTION "Header", ROM0[$100]
    jp Start
    ds $150 - @, 0

Start:
    di
    ld sp, wStackTop
    push bc                     ; b tells a Game Boy Advance from a Game Boy Color
:   ldh a, [rLY]
    cp 144
    jr nz, :-
    xor a
    ldh [rLCDC], a
    ldh [rIE], a
    ld a, $30
    ldh [rP1], a
    ld a, 1
    ldh [lambent_current_bank], a
    ldh [rKEY1], a
    stop                        ; to double speed

    ld a, 1
    call ClearVram
    xor a
    call ClearVram
    ld hl, wSprites
    ld b, 161
:   ld [hl+], a
    dec b
    jr nz, :-
    ld hl, CopySprites
    ld bc, 8 << 8 | LOW(hCopySprites)
:   ld a, [hl+]
    ldh [c], a
    inc c
    dec b
    jr nz, :-

    call lambent_reset
    pop af
    call lambent_set_advance
    xor a
    ld de, Black
    call lambent_set_palette
    jp Main

Black: ds 8, 0

; Clears bank a, and leaves 0 in a.
ClearVram:
    ldh [rVBK], a
    ld hl, $8000
    xor a
:   ld [hl+], a
    bit 5, h
    jr z, :-
    ret

CopySprites:
    ldh [rDMA], a
    ld a, 40
:   dec a
    jr nz, :-
    ret

; Turns on the LCD, the background, 8x8 sprites and the VBlank interrupt.
Show:
    ld a, $83
    ldh [rLCDC], a
    ld a, 1
    ldh [rIE], a
    reti

; Gives Lambent its share of this frame, and waits for the next.
EndFrame:
    ld a, STEPS
    call lambent_work
    ld hl, wFrame
    ld a, [hl]
:   halt
    cp [hl]
    jr z, :-
    ret

; Sets Z while A is held.
ReadA:
    ld a, $10
    ldh [rP1], a
REPT 12
    ldh a, [rP1]
ENDR
    and 1
    ret

VBlank:
    push af
    push bc
    push de
    push hl
    ld a, HIGH(wSprites)
    call hCopySprites
    call lambent_present
    ld hl, wFrame
    inc [hl]
    pop hl
    pop de
    pop bc
    pop af
    reti
