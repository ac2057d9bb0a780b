#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <memory>

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <tactus/assets/detail/codecs.hpp>

namespace tactus::detail {
namespace {

using importer::Canvas;
using importer::refuse;

/// libpng's simple interface would apply the file's gamma, so this uses the full one.
struct PngReader {
    std::span<const std::uint8_t> rest;
    char message[128] = "out of memory";
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);

    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

    static void on_error(png_structp png, png_const_charp cause) {
        auto& reader = *static_cast<PngReader*>(png_get_error_ptr(png));
        std::snprintf(reader.message, sizeof reader.message, "%s", cause);
        png_longjmp(png, 1);
    }
    static void on_read(png_structp png, png_bytep target, std::size_t size) {
        auto& reader = *static_cast<PngReader*>(png_get_io_ptr(png));
        if (size > reader.rest.size()) png_error(png, "it is truncated");
        std::memcpy(target, reader.rest.data(), size);
        reader.rest = reader.rest.subspan(size);
    }

    /// An error jumps back into this function, so it holds nothing that needs destroying.
    bool read(Canvas& canvas) {
        if (!info) return false;
        if (setjmp(png_jmpbuf(png))) return false;
        png_set_read_fn(png, this, on_read);
        // Skips text and profiles, which are compressed and could be huge.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png, info);
        // Deflate stops at 1032 to 1, and a pixel can be one bit.
        canvas.allocate(png_get_image_width(png, info), png_get_image_height(png, info), 8256);
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        ImageData& image = canvas.image;
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t y = 0; y < image.height; ++y)
                png_read_row(png, &image.pixels[y * image.width * 4], nullptr);
        }
        return true;
    }
};

void decode_png(Canvas& canvas) {
    PngReader reader{canvas.file};
    if (!reader.read(canvas)) refuse("the PNG is broken: {}", std::string_view(reader.message));
}

void decode_jpeg(Canvas& canvas) {
    const std::unique_ptr<void, void (*)(tjhandle)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    tjhandle jpeg = owner.get();
    const auto check = [&](int status) {
        if (status == 0) return;
        const std::string_view cause = tj3GetErrorStr(jpeg);
        // Cameras leave padding between markers, which loses nothing. Other warnings mean lost pixels.
        if (tj3GetErrorCode(jpeg) == TJERR_WARNING && cause.contains("extraneous bytes")) return;
        refuse("the JPEG is broken: {}", cause);
    };
    // Every scan of a progressive file costs a pass over the whole image.
    check(tj3Set(jpeg, TJPARAM_SCANLIMIT, 100));
    check(tj3DecompressHeader(jpeg, canvas.file.data(), canvas.file.size()));
    if (tj3Get(jpeg, TJPARAM_JPEGWIDTH) <= 0) refuse("the JPEG holds no picture");
    // A block of 8×8 takes at least a bit.
    canvas.allocate(tj3Get(jpeg, TJPARAM_JPEGWIDTH), tj3Get(jpeg, TJPARAM_JPEGHEIGHT), 512);
    check(tj3Decompress8(jpeg, canvas.file.data(), canvas.file.size(), canvas.image.pixels.data(), 0, TJPF_RGBA));
}

void decode_webp(Canvas& canvas) {
    int width = 0, height = 0;
    if (!WebPGetInfo(canvas.file.data(), canvas.file.size(), &width, &height)) refuse("the WebP header is broken");
    // A plain lossless image of any size takes a few bytes.
    canvas.allocate(width, height, Canvas::any_compression);
    std::vector<std::uint8_t>& pixels = canvas.image.pixels;
    if (!WebPDecodeRGBAInto(canvas.file.data(), canvas.file.size(), pixels.data(), pixels.size(), width * 4)) {
        refuse("the WebP is broken, truncated or animated");
    }
}

}  // namespace

bool decode_picture(Canvas& canvas) {
    const std::string_view start = importer::as_text(canvas.file);
    if (start.starts_with("\x89PNG")) {
        decode_png(canvas);
    } else if (start.starts_with("\xFF\xD8")) {
        decode_jpeg(canvas);
    } else if (start.starts_with("RIFF")) {
        decode_webp(canvas);
    }
    return !canvas.image.pixels.empty();
}

}  // namespace tactus::detail
