; Carry a torch with the pad, past a turning statue and two orbs, over a lit floor.
INCLUDE "floor.inc"
INCLUDE "statue.inc"
INCLUDE "orb.inc"

DEF rP1 EQU $FF00
DEF rTIMA EQU $FF05
DEF rTMA EQU $FF06
DEF rTAC EQU $FF07
DEF rIF EQU $FF0F
DEF rNR21 EQU $FF16
DEF rNR22 EQU $FF17
DEF rNR23 EQU $FF18
DEF rNR24 EQU $FF19
DEF rNR50 EQU $FF24
DEF rNR51 EQU $FF25
DEF rNR52 EQU $FF26
DEF rLCDC EQU $FF40
DEF rSCY EQU $FF42
DEF rSCX EQU $FF43
DEF rLY EQU $FF44
DEF rDMA EQU $FF46
DEF rKEY1 EQU $FF4D
DEF rOCPS EQU $FF6A
DEF rOCPD EQU $FF6B
DEF rIE EQU $FFFF

DEF ORB_X EQU 56
DEF ORB_Y EQU 152
DEF ORB_GAP EQU 24

MACRO put ; address, value
	ld a, \2
	ld [\1], a
ENDM

SECTION "VBlank", ROM0[$40]
	jp vblank
SECTION "Timer", ROM0[$50]
	jp play_music
SECTION "Header", ROM0[$100]
	jp start
	ds $150 - @, 0

SECTION "Game", ROM0
start:
	di
	ld sp, stack_top
:	ldh a, [rLY]
	cp 144
	jr nz, :-
	xor a
	ldh [rLCDC], a
	ldh [rIE], a
	ld hl, sprites
	ld b, variables_end - sprites
:	ld [hl+], a
	dec b
	jr nz, :-
	put rP1, $30
	put rKEY1, 1
	stop

	ld de, oam_dma_image
	ld hl, oam_dma
	ld b, oam_dma_end - oam_dma
	call copy
	ld de, torch_tile
	ld hl, $8000
	ld b, 16
	call copy
	put rOCPS, $80
	ld hl, torch_colors
	REPT 8
		put rOCPD, [hl+]
	ENDR
	put torch_x, 80
	ld [torch_y], a
	put lambent_current_bank, 1
	ld [$2000], a

	call lambent_reset
	call floor_init
	call statue_init
	call orb_init
	put orb_object + LAMBENT_X, ORB_X + (ORB_GAP + ORB_WIDTH) / 2
	put orb_object + LAMBENT_Y, ORB_Y + ORB_HEIGHT / 2
	call walk
	call light_the_scene
:	ld a, 255
	call lambent_work
	or a
	jr z, :-
	call lambent_present

	put rNR52, $80
	ldh [rNR21], a
	put rNR51, $FF
	put rNR50, $77
	put rNR22, $83
	; 256 ticks a second, at double speed.
	put rTMA, 256 - 32
	ldh [rTIMA], a
	put rTAC, 4
	put rIF, 0
	put rIE, %101
	put rLCDC, $83
	ei

.frame
	call walk
	call place_sprites
	call light_the_scene
	ld a, 80000 / LAMBENT_STEP_CYCLES
	call lambent_work
	ld hl, sys_time
	ld a, [hl]
:	halt
	cp [hl]
	jr z, :-
	jr .frame

; Copies b bytes from de to hl.
copy:
	put hl+, [de]
	inc de
	dec b
	jr nz, copy
	ret

vblank:
	push af
	push bc
	push de
	push hl
	call oam_dma
	call lambent_present
	put rSCX, [camera_x]
	put rSCY, [camera_y]
	ld hl, sys_time
	call count
	pop hl
	pop de
	pop bc
	pop af
	reti

; Adds 1 to the word at hl.
count:
	inc [hl]
	ret nz
	inc hl
	inc [hl]
	ret

play_music:
	push af
	push hl
	ld hl, ticks
	call count
	ld a, [ticks]
	and 63
	jr nz, .done
	ld hl, note
	inc [hl]
	ld a, [hl]
	and 7
	add a
	ld l, a
	ld h, HIGH(tune)
	put rNR23, [hl+]
	ld a, [hl]
	or $80
	ldh [rNR24], a
.done
	pop hl
	pop af
	reti

; Moves the byte at hl by the two lowest bits of b, which it shifts out, and has a camera follow.
MACRO walk_along ; the bit that adds, the size of the screen, the camera
	ld a, [hl]
	bit \1, b
	jr nz, :+
	cp 248
	adc 0
:	bit 1 - \1, b
	jr nz, :+
	cp 9
	adc -1
:	ld [hl], a
	srl b
	srl b
	sub \2 / 2
	jr nc, :+
	xor a
:	cp 256 - \2
	jr c, :+
	ld a, 256 - \2
:	ld [\3], a
ENDM

walk:
	ld a, $20
	call read_pad
	ld b, a
	ld hl, torch_x
	walk_along 0, 160, camera_x
	ld hl, torch_y
	walk_along 1, 144, camera_y
	ld a, $10
	call read_pad
	rra
	ret c
	ld a, [sys_time]
	and 7
	ret nz
	ld hl, view
	inc [hl]
	ld a, [hl]
	ld de, statue_object
	jp lambent_set_view

read_pad:
	ldh [rP1], a
	REPT 8
		ldh a, [rP1]
	ENDR
	ret

; Both orbs show the same tiles and palettes, so they are lit as one.
place_sprites:
	ld a, [camera_y]
	ld b, a
	ld a, [camera_x]
	ld c, a
	ld hl, sprites
	ld a, [torch_y]
	sub b
	add 12
	ld [hl+], a
	ld a, [torch_x]
	sub c
	add 4
	ld [hl+], a
	inc hl
	inc hl
	FOR orb, 2
		ld de, orb_sprites
		REPT ORB_SPRITE_COUNT
			ld a, [de]
			inc de
			sub b
			add ORB_Y + 16
			ld [hl+], a
			ld a, [de]
			inc de
			sub c
			add ORB_X + orb * ORB_GAP + 8
			ld [hl+], a
			REPT 2
				put hl+, [de]
				inc de
			ENDR
		ENDR
	ENDR
	ret

; Any origin will do for the light and the objects, if they share it. This game uses the map's.
light_the_scene:
	ld a, [torch_x]
	ld e, a
	ld a, [torch_y]
	ld c, a
	ld d, 0
	ld b, d
	jp lambent_place_light

orb_sprites:
	ORB_SPRITES
torch_tile:
	db $10, $00, $38, $10, $7C, $38, $7C, $38, $38, $10, $18, $18, $18, $18, $18, $18
torch_colors:
	dw 0, $09DF, $4BFF, $110E

oam_dma_image:
LOAD "OAM DMA", HRAM
oam_dma:
	ld a, HIGH(sprites)
	ldh [rDMA], a
	ld a, 40
:	dec a
	jr nz, :-
	ret
oam_dma_end:
ENDL

SECTION "Tune", ROM0, ALIGN[8]
tune:
	dw 1547, 1650, 1714, 1798, 1714, 1650, 1602, 1650

SECTION "Variables", WRAM0, ALIGN[8]
sprites: ds 160
sys_time:: dw
ticks:: dw
torch_x:: db
torch_y:: db
camera_x: db
camera_y: db
view: db
note: db
variables_end:
	ds 128
stack_top:

SECTION "Bank", HRAM
lambent_current_bank:: db
