#include <algorithm>
#include <cmath>

#include <freetype/freetype.h>
#include <freetype/ftmm.h>
#include <freetype/ftoutln.h>
#include <hb.h>

#include <tactus/ui/default_glyph_source.hpp>
#include <tactus/ui/freetype/built_in_font.hpp>
#include <tactus/ui/freetype/colour_bitmap.hpp>

namespace tactus::ui {
namespace {

constexpr char regular_file[] =
#include "font_Regular.inc"
    ;
constexpr char bold_file[] =
#include "font_Bold.inc"
    ;

template <auto release>
struct Releaser {
    template <class T>
    void operator()(T* object) const {
        release(object);
    }
};
template <class T, auto release>
using Held = std::unique_ptr<T, Releaser<release>>;

/// OpenType numbers its glyphs in 16 bits, which leaves the rest of an id for the font.
constexpr int glyph_bits = 16;
constexpr int regular_weight = 400, bold_weight = 700;

class FreeTypeSource final : public GlyphSource {
public:
    FreeTypeSource() {
        FT_Library library = nullptr;
        if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
        library_.reset(library);
        for (const std::string_view file : {built_in_font(false), built_in_font(true)}) {
            if (const Result<FontId> opened = open(file); !opened)
                misuse("the built-in font cannot be used: {}", opened.error().message);
        }
    }

    Result<FontId> add_font(std::shared_ptr<const std::vector<std::uint8_t>> file) override {
        const std::string_view bytes(reinterpret_cast<const char*>(file->data()), file->size());
        const Result<FontId> opened = open(bytes);
        if (!opened) return opened;
        fonts_.back().file = std::move(file);
        if (!set_weight(fonts_.back(), regular_weight)) return opened;
        if (const Result<FontId> bold = open(bytes)) {
            set_weight(fonts_.back(), bold_weight);
            fonts_.back().file = fonts_[*opened].file;
            fonts_[*opened].bold = *bold;
        }
        return opened;
    }

    FontId bold_of(FontId font) override { return fonts_[font].bold.value_or(font); }

    FontMetrics metrics(FontId font, float size) override {
        const FT_FaceRec& face = *fonts_[font].face;
        if (!FT_IS_SCALABLE(&face)) return {0.95F * size, 0.25F * size};
        const float scale = size / face.units_per_EM;
        return {face.ascender * scale, std::abs(face.descender * scale)};
    }

    void shape(std::string_view word, bool right_to_left, std::span<const FontId> fonts, float size,
               std::vector<ShapedGlyph>& glyphs) override {
        shape_part({word, right_to_left, fonts, size, glyphs}, 0, static_cast<std::uint32_t>(word.size()), 0);
    }

    GlyphImage rasterise(std::uint32_t id, float size, float shift) override {
        FT_Face face = fonts_[id >> glyph_bits].face.get();
        if (!FT_IS_SCALABLE(face)) return rasterise_bitmap(face, id & 0xffff, size);
        // Light hinting snaps heights to pixels and leaves widths alone, so HarfBuzz's advances still hold.
        if (FT_Set_Char_Size(face, 0, std::lround(size * 64), 72, 72) != 0 ||
            FT_Load_Glyph(face, id & 0xffff, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT | FT_LOAD_COLOR) != 0 ||
            face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) {
            return {};
        }
        FT_GlyphSlot slot = face->glyph;
        constexpr FT_Pos largest = 4096L * 64;
        if (slot->metrics.width > largest || slot->metrics.height > largest) return {};
        FT_Outline_Translate(&slot->outline, std::lround(shift * 64), 0);
        if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) return {};
        const FT_Bitmap& bitmap = slot->bitmap;
        if (bitmap.pixel_mode == FT_PIXEL_MODE_BGRA) return scaled_colour_bitmap(*slot, 1, pixels_);
        pixels_.clear();
        for (std::ptrdiff_t row = 0; row < bitmap.rows; ++row) {
            const std::uint8_t* first = bitmap.buffer + row * bitmap.pitch;
            pixels_.insert(pixels_.end(), first, first + bitmap.width);
        }
        return {slot->bitmap_left, -slot->bitmap_top, bitmap.width, bitmap.rows, pixels_};
    }

private:
    struct Font {
        std::shared_ptr<const void> file;
        Held<FT_FaceRec, FT_Done_Face> face;
        Held<hb_font_t, hb_font_destroy> shaper;
        /// For a variable font.
        std::optional<FontId> bold;
    };
    struct Job {
        std::string_view word;
        bool right_to_left;
        std::span<const FontId> fonts;
        float size;
        std::vector<ShapedGlyph>& glyphs;
    };

    Result<FontId> open(std::string_view file) {
        if (fonts_.size() >> (32 - glyph_bits) != 0) return fail("too many fonts have been loaded");
        FT_Face face = nullptr;
        const FT_Error error = FT_New_Memory_Face(library_.get(), reinterpret_cast<const FT_Byte*>(file.data()),
                                                  static_cast<FT_Long>(file.size()), 0, &face);
        Font font{.face = Held<FT_FaceRec, FT_Done_Face>(face)};
        const Held<hb_blob_t, hb_blob_destroy> blob(
            hb_blob_create(file.data(), static_cast<unsigned>(file.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
        const Held<hb_face_t, hb_face_destroy> tables(hb_face_create(blob.get(), 0));
        if (error != 0 || hb_face_get_glyph_count(tables.get()) == 0)
            return fail("it is not a TrueType or OpenType font, or it is damaged");
        if (FT_IS_SCALABLE(face) ? face->units_per_EM == 0 : !FT_HAS_COLOR(face) || !FT_HAS_FIXED_SIZES(face))
            return fail("it has neither outlines nor colour pictures");
        font.shaper.reset(hb_font_create(tables.get()));
        fonts_.push_back(std::move(font));
        return static_cast<FontId>(fonts_.size() - 1);
    }

    /// Returns whether the font has an axis of weight. Its other axes keep their defaults.
    bool set_weight(Font& font, int weight) {
        FT_MM_Var* design = nullptr;
        if (FT_Get_MM_Var(font.face.get(), &design) != 0) return false;
        constexpr hb_tag_t weight_tag = HB_TAG('w', 'g', 'h', 't');
        std::vector<FT_Fixed> coordinates;
        bool found = false;
        for (const FT_Var_Axis& axis : std::span(design->axis, design->num_axis)) {
            found = found || axis.tag == weight_tag;
            coordinates.push_back(axis.tag == weight_tag ? FT_Fixed{weight} << 16 : axis.def);
        }
        FT_Done_MM_Var(library_.get(), design);
        FT_Set_Var_Design_Coordinates(font.face.get(), static_cast<FT_UInt>(coordinates.size()), coordinates.data());
        hb_font_set_variation(font.shaper.get(), weight_tag, static_cast<float>(weight));
        return found;
    }

    /// From the largest size that the font has pictures of.
    GlyphImage rasterise_bitmap(FT_Face face, FT_UInt glyph, float size) {
        const std::span<const FT_Bitmap_Size> strikes(face->available_sizes, face->num_fixed_sizes);
        const auto largest = std::ranges::max_element(strikes, {}, &FT_Bitmap_Size::y_ppem);
        if (largest->y_ppem <= 0 || FT_Select_Size(face, static_cast<FT_Int>(largest - strikes.begin())) != 0 ||
            FT_Load_Glyph(face, glyph, FT_LOAD_COLOR) != 0 || face->glyph->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA) {
            return {};
        }
        return scaled_colour_bitmap(*face->glyph, size * 64 / static_cast<float>(largest->y_ppem), pixels_);
    }

    /// Shapes bytes of the word in one font, and what that lacks in the next. After the last, the first shows its box.
    void shape_part(const Job& job, std::uint32_t first, std::uint32_t end, std::size_t attempt) {
        const FontId id = job.fonts[attempt % job.fonts.size()];
        const Font& font = fonts_[id];
        if (attempt >= buffers_.size()) buffers_.emplace_back(hb_buffer_create());
        hb_buffer_t* buffer = buffers_[attempt].get();
        hb_buffer_clear_contents(buffer);
        hb_buffer_add_utf8(buffer, job.word.data(), static_cast<int>(job.word.size()), first,
                           static_cast<int>(end - first));
        hb_buffer_set_direction(buffer, job.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_guess_segment_properties(buffer);
        // A caret cannot stand inside a ligature. Those that a script requires are another feature, and stay.
        static constexpr hb_feature_t no_ligatures{HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END};
        hb_shape(font.shaper.get(), buffer, &no_ligatures, job.right_to_left ? 0 : 1);

        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
        const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
        const auto cluster_end = [&](unsigned from) {
            unsigned next = from;
            while (next < count && infos[next].cluster == infos[from].cluster) ++next;
            return next;
        };
        const auto lacks = [&](unsigned from) {
            return attempt < job.fonts.size() &&
                   std::any_of(
                       infos + from, infos + cluster_end(from), [](const auto& info) { return info.codepoint == 0; });
        };
        const float scale = job.size / static_cast<float>(hb_face_get_upem(hb_font_get_face(font.shaper.get())));
        for (unsigned i = 0; i < count;) {
            unsigned next = cluster_end(i);
            if (lacks(i)) {
                while (next < count && lacks(next)) next = cluster_end(next);
                if (job.right_to_left) {
                    shape_part(job, infos[next - 1].cluster, i > 0 ? infos[i - 1].cluster : end, attempt + 1);
                } else {
                    shape_part(job, infos[i].cluster, next < count ? infos[next].cluster : end, attempt + 1);
                }
                i = next;
            }
            for (; i < next; ++i) {
                job.glyphs.push_back({id << glyph_bits | (infos[i].codepoint & 0xffff), infos[i].cluster,
                                      static_cast<float>(positions[i].x_advance) * scale,
                                      Vec2(positions[i].x_offset, -positions[i].y_offset) * scale});
            }
        }
    }

    Held<FT_LibraryRec_, FT_Done_FreeType> library_;
    std::vector<Font> fonts_;
    /// One for each depth of fallback.
    std::vector<Held<hb_buffer_t, hb_buffer_destroy>> buffers_;
    std::vector<std::uint8_t> pixels_;
};

}  // namespace

std::string_view built_in_font(bool bold) {
    return {bold ? bold_file : regular_file, (bold ? sizeof bold_file : sizeof regular_file) - 1};
}

std::unique_ptr<GlyphSource> make_default_glyph_source() { return std::make_unique<FreeTypeSource>(); }

}  // namespace tactus::ui
