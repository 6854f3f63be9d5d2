#include "verify/gbc/game_boy.h"

// The other headers' structs depend on this one.
#include <mgba/flags.h>
//
#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gb/core.h>

#include "base/error.h"
#include "gbc/hardware.h"
#include "process/system.h"

namespace lambent {
namespace {

// Wide enough for the border that mGBA can draw.
constexpr int buffer_width = 256;
constexpr int buffer_height = 224;

template <class Function>
Function* mgba_function(const char* name) {
    void* function = library_function(LAMBENT_MGBA_NAME, name);
    if (!function) {
        throw Error("pictures of a Game Boy ROM need mGBA's library, " LAMBENT_MGBA_NAME,
                    "on Debian, run: sudo apt-get install libmgba0.10");
    }
    return reinterpret_cast<Function*>(function);
}
#define LAMBENT_MGBA(name) mgba_function<decltype(name)>(#name)

}  // namespace

GameBoy::GameBoy(Bytes rom, Model model) : rom_(std::move(rom)), pixels_(buffer_width * buffer_height) {
    static mLogger silence{.log = [](mLogger*, int, mLogLevel, const char*, va_list) {}};
    LAMBENT_MGBA(mLogSetDefaultLogger)(&silence);
    mCore* core = LAMBENT_MGBA(GBCoreCreate)();
    if (!core->init(core)) throw std::bad_alloc();
    LAMBENT_MGBA(mCoreInitConfig)(core, nullptr);
    core_.reset(core, [forget_config = LAMBENT_MGBA(mCoreConfigDeinit)](mCore* old) {
        forget_config(&old->config);
        old->deinit(old);
    });
    for (const char* key : {"gb.model", "sgb.model", "cgb.model", "cgb.hybridModel", "cgb.sgbModel"}) {
        LAMBENT_MGBA(mCoreConfigSetValue)(&core->config, key, model == Model::color ? "CGB" : "DMG");
    }
    core->setVideoBuffer(core, pixels_.data(), buffer_width);
    if (!core->loadROM(core, LAMBENT_MGBA(VFileFromMemory)(rom_.data(), rom_.size())))
        throw Error("mGBA refuses this ROM");
    core->reset(core);
}

void GameBoy::run(int frames, int buttons) {
    core_->setKeys(core_.get(), buttons);
    for (int i = 0; i < frames; ++i) core_->runFrame(core_.get());
}

Grid<gbc::Color15> GameBoy::screen() const {
    Grid<gbc::Color15> colors(gbc::screen_width, gbc::screen_height);
    for (int y = 0; y < colors.height; ++y) {
        for (int x = 0; x < colors.width; ++x) {
            const std::uint32_t pixel = pixels_[y * buffer_width + x];
            colors(x, y) = (pixel >> 3 & 31) | (pixel >> 11 & 31) << 5 | (pixel >> 19 & 31) << 10;
        }
    }
    return colors;
}

}  // namespace lambent
