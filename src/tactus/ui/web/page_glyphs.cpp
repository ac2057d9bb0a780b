// The other end of glyphs.js: the browser shapes and draws text, so a game downloads no font library.
#include <array>

#include <tactus/core/web/script.hpp>
#include <tactus/ui/default_glyph_source.hpp>

TACTUS_SCRIPT(int, glyphs, add_font, const void* file, std::size_t bytes)
TACTUS_SCRIPT(unsigned, glyphs, bold_of, unsigned font)
TACTUS_SCRIPT(unsigned, glyphs, revision)
TACTUS_SCRIPT(void, glyphs, metrics, unsigned font, float size, float* numbers)
TACTUS_SCRIPT(std::size_t, glyphs, shape, const char* word, std::size_t bytes, bool right_to_left, const void* fonts,
              std::size_t font_count, float size)
TACTUS_SCRIPT(void, glyphs, shaped_glyph, std::size_t index, double* numbers)
TACTUS_SCRIPT(void, glyphs, draw, unsigned id, float size, float shift, double* numbers)
TACTUS_SCRIPT(void, glyphs, copy_coverage, void* pixels)

namespace tactus::ui {
namespace {

class PageGlyphs final : public GlyphSource {
public:
    Result<FontId> add_font(std::shared_ptr<const std::vector<std::uint8_t>> file) override {
        const int font = tactus_glyphs_add_font(file->data(), file->size());
        if (font < 0) return fail("it is not a font that this browser can read");
        return static_cast<FontId>(font);
    }

    FontId bold_of(FontId font) override { return tactus_glyphs_bold_of(font); }
    std::uint64_t revision() const override { return tactus_glyphs_revision(); }

    FontMetrics metrics(FontId font, float size) override {
        std::array<float, 2> numbers{};
        tactus_glyphs_metrics(font, size, numbers.data());
        return {numbers[0], numbers[1]};
    }

    void shape(std::string_view word, bool right_to_left, std::span<const FontId> fonts, float size,
               std::vector<ShapedGlyph>& glyphs) override {
        const std::size_t count =
            tactus_glyphs_shape(word.data(), word.size(), right_to_left, fonts.data(), fonts.size(), size);
        for (std::size_t i = 0; i < count; ++i) {
            std::array<double, 3> numbers{};
            tactus_glyphs_shaped_glyph(i, numbers.data());
            const auto [id, cluster, advance] = numbers;
            glyphs.push_back(
                {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(cluster), static_cast<float>(advance)});
        }
    }

    GlyphImage rasterise(std::uint32_t id, float size, float shift) override {
        std::array<double, 5> numbers{};
        tactus_glyphs_draw(id, size, shift, numbers.data());
        const auto [left, top, width, height, channels] = numbers;
        coverage_.resize(static_cast<std::size_t>(width * height * channels));
        tactus_glyphs_copy_coverage(coverage_.data());
        return {static_cast<int>(left),
                static_cast<int>(top),
                static_cast<std::uint32_t>(width),
                static_cast<std::uint32_t>(height),
                coverage_,
                channels == 4};
    }

private:
    std::vector<std::uint8_t> coverage_;
};

}  // namespace

std::unique_ptr<GlyphSource> make_default_glyph_source() { return std::make_unique<PageGlyphs>(); }

}  // namespace tactus::ui
