#include <OpenEXR/IexBaseExc.h>
#include <OpenEXR/ImfChannelList.h>
#include <OpenEXR/ImfContextInit.h>
#include <OpenEXR/ImfIO.h>
#include <OpenEXR/ImfMultiPartInputFile.h>
#include <OpenEXR/ImfRgbaFile.h>

#include <tactus/assets/import/detail/image_decoders.hpp>

namespace tactus::importer {
namespace {

/// No fewer than any compression puts in one block.
constexpr std::int64_t exr_rows_at_once = 256;

class ExrBytes final : public Imf::IStream {
public:
    explicit ExrBytes(std::span<const std::uint8_t> file) : IStream("EXR"), file_(file) {}

    bool isStatelessRead() const override { return true; }
    std::int64_t read(void* to, std::uint64_t wanted, std::uint64_t offset) override {
        if (offset >= file_.size()) return 0;
        const auto part = file_.subspan(offset, std::min<std::uint64_t>(wanted, file_.size() - offset));
        std::ranges::copy(part, static_cast<std::uint8_t*>(to));
        return std::ssize(part);
    }
    bool read(char* to, int wanted) override {
        if (read(to, wanted, place_) != wanted) throw Iex::InputExc("it is truncated");
        place_ += wanted;
        return place_ < file_.size();
    }
    std::uint64_t tellg() override { return place_; }
    void seekg(std::uint64_t place) override { place_ = place; }
    std::int64_t size() override { return std::ssize(file_); }

private:
    std::span<const std::uint8_t> file_;
    std::uint64_t place_ = 0;
};

/// The reader of colours allocates by the header as it opens, and takes no limits.
void allocate_for_exr(Canvas& canvas) {
    ExrBytes bytes(canvas.file);
    constexpr int side = ImageData::longest_side;
    Imf::ContextInitializer settings;
    settings.setInputStream(&bytes)
        .setMaxTileSize(side, side)
        .setErrorHandler([](exr_const_context_t, exr_result_t, const char*) {});
    const Imf::MultiPartInputFile file("EXR", settings, 0);
    const Imath::Box2i window = file.header(0).dataWindow();
    canvas.allocate(std::int64_t{window.max.x} - window.min.x + 1, std::int64_t{window.max.y} - window.min.y + 1,
                    Canvas::any_compression);
    const Imf::ChannelList& channels = file.header(0).channels();
    if (std::ranges::none_of(std::array{"R", "G", "B", "Y"},
                             [&](const char* name) { return channels.findChannel(name); }))
        refuse("it has no channel called R, G, B or Y; save it as a single layer");
    if (!file.partComplete(0)) refuse("the EXR is truncated");
}

void read_exr_pixels(Canvas& canvas) {
    ExrBytes bytes(canvas.file);
    Imf::RgbaInputFile file(bytes, 0);
    const Imath::Box2i window = file.dataWindow();
    const std::int64_t width = canvas.image.width, height = canvas.image.height;
    std::vector<Imf::Rgba> band(static_cast<std::size_t>(width * std::min(height, exr_rows_at_once)));
    for (std::int64_t y = 0; y < height; y += exr_rows_at_once) {
        const std::int64_t top = window.min.y + y, rows = std::min(exr_rows_at_once, height - y);
        // The library wants the address of pixel (0, 0), which may lie far outside the band.
        const std::uintptr_t origin =
            reinterpret_cast<std::uintptr_t>(band.data()) - (top * width + window.min.x) * sizeof(Imf::Rgba);
        file.setFrameBuffer(std::bit_cast<Imf::Rgba*>(origin), 1, width);
        file.readPixels(static_cast<int>(top), static_cast<int>(top + rows - 1));
        for (std::int64_t i = 0; i < rows * width; ++i)
            canvas.set_light(y * width + i, {float{band[i].r}, float{band[i].g}, float{band[i].b}});
    }
}

}  // namespace

void decode_exr(Canvas& canvas) {
    canvas.image.space = ColourSpace::high_range;
    try {
        allocate_for_exr(canvas);
        read_exr_pixels(canvas);
    } catch (const Iex::BaseExc& error) {
        refuse("the EXR is broken or truncated: {}", quote(error.what()));
    }
}

}  // namespace tactus::importer
