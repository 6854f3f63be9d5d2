// Music from the timer's interrupt, on the second pulse channel and the wave channel. Sounds have the other two.
#include "game.h"

// The timer ticks 64 times a second.
#define TICKS_IN_A_STEP 14
#define TICKS_IN_A_FANFARE_STEP 6

// The values of a channel's period register. Rests and held notes are 0.
enum { A3 = 1452, C4 = 1547, D4 = 1602, E4 = 1650, F4 = 1673, G4 = 1714, A4 = 1750, Bb4 = 1767 };
enum { C5 = 1798, Cs5 = 1812, D5 = 1825, E5 = 1849, F5 = 1860, Fs5 = 1871, A5 = 1899, D6 = 1936 };
// The wave channel sounds these an octave lower.
enum { G2 = 711, A2 = 856, Bb2 = 923, C3 = 1046, D3 = 1155, F3 = 1297 };

static const uint16_t melody[64] = {D4,  F4, A4,  D5, 0, A4, F4, A4,  C4,  E4, G4, C5,  0,  G4, E4, G4,
                                    D4,  F4, Bb4, D5, 0, F5, E5, D5,  Cs5, 0,  A4, 0,   E4, G4, F4, E4,
                                    D5,  0,  E5,  F5, 0, E5, D5, A4,  C5,  0,  A4, F4,  0,  G4, A4, C5,
                                    Bb4, 0,  A4,  G4, 0, D4, G4, Bb4, A4,  0,  E4, Cs5, A4, 0,  A3, 0};
static const uint16_t bass[8] = {D3, C3, Bb2, A2, D3, F3, G2, A2};
static const uint16_t fanfare[8] = {0, 0, 0, D6, A5, Fs5, D5, A4};  // backwards
static const uint8_t triangle[16] = {0x01, 0x23, 0x45, 0x67, 0x89, 0xAB, 0xCD, 0xEF,
                                     0xFE, 0xDC, 0xBA, 0x98, 0x76, 0x54, 0x32, 0x10};

static const struct {
    uint8_t sweep, envelope, period_high, noise_envelope, noise;
} sounds[] = {{0x1D, 0x51, 7, 0x61, 0x32},
              {0x2B, 0x81, 7, 0xA2, 0x54},
              {0x3A, 0xD2, 6, 0xB1, 0x63},
              {0x25, 0x93, 4, 0x95, 0x45},
              {0x46, 0xA7, 6, 0x47, 0x11}};

uint8_t music_ticks;
static uint8_t step, wait;
static volatile uint8_t fanfare_left;

static void play_step(void) {
    ++music_ticks;
    if (wait--) return;
    uint16_t note;
    if (fanfare_left) {
        wait = TICKS_IN_A_FANFARE_STEP - 1;
        note = fanfare[--fanfare_left];
    } else {
        wait = TICKS_IN_A_STEP - 1;
        note = melody[step % 64];
        if (step % 4 == 0) {
            const uint16_t low = bass[step / 8 % 8];
            NR30_REG = 0;  // retriggering it while it plays would spoil its wave on some models
            NR30_REG = 0x80;
            NR31_REG = 0x50;
            NR33_REG = (uint8_t)low;
            NR34_REG = 0xC0 | low >> 8;
        }
        ++step;
    }
    if (!note) return;
    NR23_REG = (uint8_t)note;
    NR24_REG = 0x80 | note >> 8;
}

void start_sound(void) {
    NR52_REG = 0x80;
    NR51_REG = 0xFF;
    NR50_REG = 0x77;
    NR11_REG = 0x80;
    NR21_REG = 0x40;
    NR22_REG = 0x74;
    NR30_REG = 0;
    for (uint8_t i = 0; i < 16; ++i) AUD3WAVE[i] = triangle[i];
    NR32_REG = 0x40;
    add_TIM(play_step);
    TMA_REG = 0x80;
    TAC_REG = 0x04;
}

void play_sound(uint8_t sound) {
    const uint8_t* values = &sounds[sound].sweep;
    NR10_REG = *values++;
    NR12_REG = *values++;
    NR13_REG = 0;
    NR14_REG = 0x80 | *values++;
    NR42_REG = *values++;
    NR43_REG = *values;
    NR44_REG = 0x80;
}

void play_fanfare(void) { fanfare_left = 8; }
