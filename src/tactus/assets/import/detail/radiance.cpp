// Radiance's picture format: lines of text, and then scanlines of 8-bit mantissas that share an exponent.
#include <charconv>
#include <cmath>

#include <tactus/assets/import/detail/image_decoders.hpp>

namespace tactus::importer {
namespace {

constexpr std::size_t longest_radiance_header = 64 << 10;

class RadianceReader {
public:
    explicit RadianceReader(Canvas& canvas) : canvas_(canvas), rest_(as_text(canvas.file)) {}

    void read() {
        // EXPOSURE is passed over, as other programs do, so that a sky is as bright as it is in them.
        for (std::string_view setting = line(); !setting.empty(); setting = line()) {
            if (setting.starts_with("FORMAT=") && !setting.contains("32-bit_rle_rgbe"))
                refuse("its pixels are {}, and only RGBE is read", quote(setting.substr(7)));
        }
        std::string_view size = line();
        const Axis down = axis(size, 'Y'), across = axis(size, 'X');
        // Two bytes hold a run of 127 in one of four channels. The old runs have no bound.
        canvas_.allocate(across.count, down.count, Canvas::any_compression);
        canvas_.image.space = ColourSpace::high_range;
        row_.resize(across.count);
        for (std::size_t y = 0; y < down.count; ++y) {
            read_row();
            const std::size_t first = (down.rises ? down.count - 1 - y : y) * across.count;
            for (std::size_t x = 0; x < across.count; ++x) {
                const Rgbe pixel = row_[across.rises ? x : across.count - 1 - x];
                const float step = pixel[3] == 0 ? 0 : std::ldexp(1.0F, pixel[3] - 136);
                canvas_.set_light(first + x, Vec3(pixel[0], pixel[1], pixel[2]) * step);
            }
        }
    }

private:
    using Rgbe = std::array<std::uint8_t, 4>;
    struct Axis {
        bool rises;
        std::uint32_t count;
    };

    std::string_view line() {
        const std::size_t room = longest_radiance_header - (canvas_.file.size() - rest_.size());
        const std::size_t end = rest_.substr(0, room).find('\n');
        if (end == std::string_view::npos) refuse("its header is truncated, or is over the limit of 64 KiB");
        std::string_view words = rest_.substr(0, end);
        rest_.remove_prefix(end + 1);
        if (words.ends_with('\r')) words.remove_suffix(1);
        return words;
    }

    /// Takes the likes of "-Y 512" off the front.
    static Axis axis(std::string_view& words, char name) {
        const auto skip_spaces = [&] { words.remove_prefix(std::min(words.find_first_not_of(' '), words.size())); };
        skip_spaces();
        if (words.size() > 2 && (words[0] == '+' || words[0] == '-') && words[1] == name) {
            Axis result{words[0] == '+', 0};
            words.remove_prefix(2);
            skip_spaces();
            const auto [end, error] = std::from_chars(words.data(), words.data() + words.size(), result.count);
            words.remove_prefix(static_cast<std::size_t>(end - words.data()));
            if (error == std::errc()) return result;
        }
        refuse("its size is not given in rows and then columns, as in \"-Y 512 +X 1024\"");
    }

    std::uint8_t byte() {
        if (rest_.empty()) refuse("it is truncated");
        const auto value = static_cast<std::uint8_t>(rest_.front());
        rest_.remove_prefix(1);
        return value;
    }

    void require_run(std::size_t x, std::uint64_t count) const {
        if (count == 0 || count > row_.size() - x) refuse("it is damaged: a run does not fit its scanline");
    }

    void read_row() {
        const bool by_channel =
            row_.size() >= 8 && rest_.size() >= 4 && rest_.starts_with("\2\2") && (rest_[2] & 0x80) == 0;
        if (!by_channel) return read_pixels();
        const Rgbe start{byte(), byte(), byte(), byte()};
        if (start[2] * std::size_t{256} + start[3] != row_.size())
            refuse("it is damaged: a scanline is not as long as the image is wide");
        for (std::size_t channel = 0; channel < 4; ++channel) {
            for (std::size_t x = 0; x < row_.size();) {
                const std::uint8_t code = byte();
                const bool repeats = code > 128;
                const std::size_t count = repeats ? code - 128U : code;
                require_run(x, count);
                const std::uint8_t value = repeats ? byte() : 0;
                for (const std::size_t end = x + count; x < end; ++x) row_[x][channel] = repeats ? value : byte();
            }
        }
    }

    /// The old form, in which (1, 1, 1, n) repeats the pixel before. Several of those are the digits of one count.
    void read_pixels() {
        unsigned shift = 0;
        for (std::size_t x = 0; x < row_.size();) {
            const Rgbe pixel{byte(), byte(), byte(), byte()};
            if (x == 0 || pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
                row_[x++] = pixel;
                shift = 0;
                continue;
            }
            const std::size_t count = std::size_t{pixel[3]} << shift;
            if (count > 0) require_run(x, count);
            std::ranges::fill(std::span(row_).subspan(x, count), Rgbe(row_[x - 1]));
            x += count;
            shift = std::min(shift + 8, 16U);
        }
    }

    Canvas& canvas_;
    std::string_view rest_;
    std::vector<Rgbe> row_;
};

}  // namespace

void decode_radiance(Canvas& canvas) { RadianceReader(canvas).read(); }

}  // namespace tactus::importer
