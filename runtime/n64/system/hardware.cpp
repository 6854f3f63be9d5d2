#include "system/hardware.h"

#include <cstddef>

#include "formats/memory_map.h"
#include "system/geometry_constants.h"

extern "C" const std::uint8_t lambent_rsp_data[], lambent_rsp_program[], lambent_rsp_end[];
extern "C" const std::uint8_t geometry_data[], geometry_program[], geometry_end[];

// What the interrupt handler of start.S works with.
struct Display {
    std::uint32_t waiting;  // the next picture, or 0
    std::uint32_t fields_each, fields_left;
};
extern "C" volatile Display display;

namespace console {
namespace {

enum Register : std::uint32_t {
    sp_data_memory = 0xA4000000,
    sp_near_address = 0xA4040000,
    sp_far_address = 0xA4040004,
    sp_read_length = 0xA4040008,
    sp_status = 0xA4040010,
    sp_dma_busy = 0xA4040018,
    sp_program_counter = 0xA4080000,
    dp_start = 0xA4100000,
    dp_end = 0xA4100004,
    dp_status = 0xA410000C,
    mi_mode = 0xA4300000,
    mi_interrupts = 0xA4300008,
    mi_interrupt_mask = 0xA430000C,
    vi_control = 0xA4400000,
    vi_origin = 0xA4400004,
    vi_width = 0xA4400008,
    vi_interrupt_line = 0xA440000C,
    vi_current_line = 0xA4400010,
    vi_timing = 0xA4400014,  // the first of seven
    vi_x_scale = 0xA4400030,
    vi_y_scale = 0xA4400034,
    si_address = 0xA4800000,
    si_read = 0xA4800004,
    si_write = 0xA4800010,
    si_status = 0xA4800018,
    pif_control = 0xBFC007FC,
};

constexpr std::uint32_t si_finished = 1 << 1, dp_finished = 1 << 5;
constexpr std::uint32_t pif_memory = 0x1FC007C0;

// Burst, lines, line length, leap, horizontal span, vertical span and burst span, for PAL, NTSC and MPAL.
constexpr std::uint32_t video_timings[3][7] = {
    {0x0404233A, 0x271, 0x00150C69, 0x0C6F0C6E, 0x00800300, 0x002D026D, 0x0009026B},
    {0x03E52239, 0x20D, 0x00000C15, 0x0C150C15, 0x006C02EC, 0x00230203, 0x000E0204},
    {0x04651E39, 0x20D, 0x00040C11, 0x0C190C1A, 0x006C02EC, 0x00230203, 0x000E0204}};

// Only ever reached through its uncached address, after start_hardware has emptied the cache.
alignas(16) std::uint32_t pad_message[16];
bool drawing = false;

volatile std::uint32_t& reg(std::uint32_t address) { return *at<volatile std::uint32_t>(address); }
std::uint32_t physical(const volatile void* pointer) { return address_of(pointer) & 0x1FFFFFFF; }
volatile std::uint32_t* uncached(void* pointer) { return at<volatile std::uint32_t>(physical(pointer) | 0xA0000000); }

void wait_for(std::uint32_t interrupt) {
    while (!(reg(mi_interrupts) & interrupt)) continue;
    asm volatile("" ::: "memory");
}

// The cache holds 512 lines, fewer than a command list, so this is also the quick way.
void empty_data_cache() {
    for (std::uint32_t line = 0x80000000; line < 0x80002000; line += 16) {
        asm volatile("cache 1, 0(%0)" : : "r"(line) : "memory");
    }
}

void copy_to_rsp(std::uint32_t near_address, const std::uint8_t* first, const std::uint8_t* last) {
    reg(sp_near_address) = near_address;
    reg(sp_far_address) = physical(first);
    reg(sp_read_length) = last - first - 1;
    while (reg(sp_dma_busy)) continue;
}

void start_serial(Register direction) {
    reg(si_status) = 0;
    reg(si_address) = physical(pad_message);
    reg(direction) = pif_memory;
}

void ask_for_pad() {
    // Send one byte, "read buttons", to the first port and receive four; then end the list and run it.
    constexpr std::uint32_t request[16] = {0xFF010401, 0xFFFFFFFF, 0xFE000000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    for (int i = 0; i < 16; ++i) uncached(pad_message)[i] = request[i];
    start_serial(si_write);
    wait_for(si_finished);
    start_serial(si_read);
}

void wait_for_idle_serial() {
    while (reg(si_status) & 3) continue;
}

void start_video(std::uint32_t television) {
    const auto& timing = video_timings[television < 3 ? television : 1];
    reg(vi_control) = 0;
    reg(vi_origin) = frame_buffer_address & 0x1FFFFFFF;
    reg(vi_width) = screen_width;
    reg(vi_interrupt_line) = 2;
    for (int i = 0; i < 7; ++i) reg(vi_timing + 4 * i) = timing[i];
    reg(vi_x_scale) = 1024 * screen_width / 640;
    // PAL has 288 lines, over which the rows are spread.
    const std::uint32_t lines = ((timing[5] & 0x3FF) - (timing[5] >> 16)) / 2;
    reg(vi_y_scale) = 1024 * screen_height / lines;
    // 16 bits a pixel, antialiased, with the divot filter, and resampled.
    reg(vi_control) = 0x3112;
    reg(vi_current_line) = 0;
    reg(mi_interrupt_mask) = 0x595;  // the vertical blank's alone
    asm volatile("mtc0 %0, $12" : : "r"(0x34000401) : "memory");
}

}  // namespace

std::uint32_t ticks() {
    std::uint32_t count;
    asm volatile("mfc0 %0, $9" : "=r"(count) : : "memory");
    return count;
}

void start_hardware() {
    // Read first: some boot code leaves it in the RSP's memory, which takes only whole words.
    const std::uint32_t television_address = *at<std::uint32_t>(television_pointer_address);
    const std::uint32_t television = reg(television_address & ~3U) >> (24 - 8 * (television_address & 3)) & 0xFF;

    for (std::uint32_t i = 0; i < frame_buffers * screen_bytes / 4; ++i) at<std::uint32_t>(frame_buffer_address)[i] = 0;
    empty_data_cache();
    start_video(television);

    // Unless it hears that the boot is over, the console halts after five seconds.
    wait_for_idle_serial();
    reg(pif_control) = 8;
    wait_for_idle_serial();
    ask_for_pad();

    reg(dp_status) = 0x15;  // commands come from RAM; no freeze, no flush
    reg(mi_mode) = 0x800;
    copy_to_rsp(0x0000, lambent_rsp_data, lambent_rsp_program);
    copy_to_rsp(0x1000, geometry_program, geometry_end);
    copy_to_rsp(0x1000 + (geometry_end - geometry_program), lambent_rsp_program, lambent_rsp_end);
}

void show(std::uint32_t frame_buffer, std::uint32_t fields) {
    while (display.waiting) continue;
    display.fields_each = fields;
    display.waiting = frame_buffer & 0x1FFFFFFF;
}

Pad poll_pad() {
    wait_for(si_finished);
    const bool present = !(uncached(pad_message)[0] & 0xC000);
    const std::uint32_t state = present ? uncached(pad_message)[1] : 0;
    ask_for_pad();
    return {static_cast<std::uint16_t>(state >> 16), static_cast<std::int8_t>(state >> 8),
            static_cast<std::int8_t>(state)};
}

void start_work(const lambent_job* jobs, std::span<const std::byte> orders, std::uint32_t commands) {
    wait_for_shading();
    wait_for_drawing();
    empty_data_cache();
    commands &= 0x1FFFFFFF;
    copy_to_rsp(GEOMETRY_TASK, geometry_data, geometry_program);
    reg(sp_data_memory) = physical(jobs);
    reg(sp_data_memory + GEOMETRY_TASK) = physical(orders.data());
    reg(sp_data_memory + GEOMETRY_TASK + 4) = physical(orders.data() + orders.size());
    reg(sp_data_memory + GEOMETRY_TASK + 8) = commands;
    drawing = !orders.empty();
    if (drawing) {
        reg(dp_start) = commands;
        reg(dp_end) = commands;
    }
    reg(sp_program_counter) = 0;
    reg(sp_status) = 0x12D;  // clear halt, break, interrupt and single step; Mupen64Plus needs interrupt on break
}

void wait_for_shading() {
    while (!(reg(sp_status) & 1)) continue;
    asm volatile("" ::: "memory");
}

void wait_for_drawing() {
    if (!drawing) return;
    wait_for(dp_finished);
    reg(mi_mode) = 0x800;
    drawing = false;
}

}  // namespace console

// The compiler calls these two even in freestanding code.
extern "C" void* memcpy(void* to, const void* from, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) static_cast<volatile char*>(to)[i] = static_cast<const char*>(from)[i];
    return to;
}

extern "C" void* memset(void* to, int value, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) static_cast<volatile char*>(to)[i] = static_cast<char>(value);
    return to;
}
