#include <gif_lib.h>
#include <webp/demux.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <numeric>
#include <utility>

#include "import/image/decoders.h"
#include "import/image/image_file.h"

namespace lambent {
namespace {

// Browsers show a frame of 10 ms or less for 100 ms, and files are made to look right in them.
int shown_milliseconds(int stored) { return stored <= 10 ? 100 : stored; }

// Plays a GIF's records on to a canvas.
class GifPlayer {
public:
    GifPlayer(FileBytes bytes, std::string name) : rest_(bytes), name_(std::move(name)) {
        int fault = 0;
        gif_.reset(DGifOpen(&rest_, read_bytes, &fault));
        if (!gif_) throw damaged(fault);
        check_image_size(gif_->SWidth, gif_->SHeight, name_);
        canvas_ = {gif_->SWidth, gif_->SHeight, glm::u8vec4(0)};
    }

    // False after the last frame.
    bool add_frame(DecodedFile& file) {
        GraphicsControlBlock control{.TransparentColor = NO_TRANSPARENT_COLOR};
        for (GifRecordType record{}; record != IMAGE_DESC_RECORD_TYPE;) {
            check(DGifGetRecordType(gif_.get(), &record));
            if (record == TERMINATE_RECORD_TYPE) return false;
            if (record == EXTENSION_RECORD_TYPE) read_extension(control);
        }
        check(DGifGetImageDesc(gif_.get()));
        check_image_size(gif_->Image.Width, gif_->Image.Height, name_);
        Grid<glm::u8vec4> next = canvas_;
        draw(control, next);
        file.frames.push_back({canvas_.width, canvas_.height, std::exchange(canvas_, std::move(next)).cells});
        file.milliseconds.push_back(shown_milliseconds(10 * control.DelayTime));
        check_animation_size(file.frames.size(), file.frames[0], name_);
        return true;
    }

private:
    struct Close {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };

    static int read_bytes(GifFileType* gif, GifByteType* into, int wanted) {
        FileBytes& rest = *static_cast<FileBytes*>(gif->UserData);
        const std::size_t count = std::min<std::size_t>(wanted, rest.size());
        std::copy_n(rest.begin(), count, into);
        rest = rest.subspan(count);
        return static_cast<int>(count);
    }

    Error damaged(int fault) const {
        return damaged_image(name_, "GIF", GifErrorString(fault) ? GifErrorString(fault) : "no cause given");
    }
    void check(int status) const {
        if (status != GIF_OK) throw damaged(gif_->Error);
    }

    void read_extension(GraphicsControlBlock& control) {
        int code = 0;
        GifByteType* block = nullptr;
        check(DGifGetExtension(gif_.get(), &code, &block));
        if (block && code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, &control);
        while (block) check(DGifGetExtensionNext(gif_.get(), &block));
    }

    // Draws on the canvas, and leaves in `next` what the frame after starts from.
    void draw(const GraphicsControlBlock& control, Grid<glm::u8vec4>& next) {
        const GifImageDesc& area = gif_->Image;
        const ColorMapObject* colors = area.ColorMap ? area.ColorMap : gif_->SColorMap;
        if (!colors) throw damaged(D_GIF_ERR_NO_COLOR_MAP);
        std::vector<int> rows(area.Height);
        std::iota(rows.begin(), rows.end(), 0);
        const auto interlace_pass = [](int row) { return (row % 8 != 0) + (row % 4 != 0) + (row % 2 != 0); };
        if (area.Interlace) std::ranges::stable_sort(rows, {}, interlace_pass);
        std::vector<GifPixelType> line(area.Width);
        for (const int row : rows) {
            check(DGifGetLine(gif_.get(), line.data(), area.Width));
            const int y = area.Top + row;
            for (int x = area.Left; x < area.Left + area.Width && canvas_.contains(x, y); ++x) {
                const int index = line[x - area.Left];
                if (index != control.TransparentColor) {
                    const GifColorType color = index < colors->ColorCount ? colors->Colors[index] : GifColorType{};
                    canvas_(x, y) = {color.Red, color.Green, color.Blue, 255};
                }
                if (control.DisposalMode == DISPOSE_PREVIOUS) continue;
                next(x, y) = control.DisposalMode == DISPOSE_BACKGROUND ? glm::u8vec4(0) : canvas_(x, y);
            }
        }
    }

    FileBytes rest_;
    std::string name_;
    std::unique_ptr<GifFileType, Close> gif_;
    Grid<glm::u8vec4> canvas_;
};

FileBytes webp_chunk(const WebPDemuxer* file, const char* tag) {
    WebPChunkIterator chunk{};
    return WebPDemuxGetChunk(file, tag, 1, &chunk) ? FileBytes(chunk.chunk.bytes, chunk.chunk.size) : FileBytes();
}

}  // namespace

DecodedFile decode_gif(FileBytes bytes, const std::string& name, std::size_t most_frames) {
    GifPlayer player(bytes, name);
    DecodedFile file;
    while (file.frames.size() < most_frames && player.add_frame(file)) continue;
    if (file.frames.empty()) throw damaged_image(name, "GIF", "it ends before its picture");
    return file;
}

DecodedFile decode_webp(FileBytes bytes, const std::string& name, std::size_t most_frames) {
    const auto check = [&](bool is_sound) {
        if (!is_sound) throw damaged_image(name, "WebP", "it does not decode");
    };
    int width = 0, height = 0;
    check(WebPGetInfo(bytes.data(), bytes.size(), &width, &height));
    check_image_size(width, height, name);
    const WebPData data{bytes.data(), bytes.size()};
    // The animation decoder reads still files too.
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete);
    check(decoder != nullptr);
    const WebPDemuxer* chunks = WebPAnimDecoderGetDemuxer(decoder.get());
    const FileBytes profile = webp_chunk(chunks, "ICCP");
    DecodedFile file{.orientation = exif_orientation(webp_chunk(chunks, "EXIF")),
                     .profile = {profile.begin(), profile.end()}};
    for (int start = 0, end = 0; file.frames.size() < most_frames && WebPAnimDecoderHasMoreFrames(decoder.get());
         start = end) {
        std::uint8_t* canvas = nullptr;
        check(WebPAnimDecoderGetNext(decoder.get(), &canvas, &end));
        Image::Bytes8 cells(static_cast<std::size_t>(width) * height);
        std::memcpy(&cells[0].r, canvas, cells.size() * sizeof cells[0]);
        file.frames.push_back({width, height, std::move(cells)});
        file.milliseconds.push_back(shown_milliseconds(end - start));
        check_animation_size(file.frames.size(), file.frames[0], name);
    }
    check(!file.frames.empty());
    return file;
}

}  // namespace lambent
