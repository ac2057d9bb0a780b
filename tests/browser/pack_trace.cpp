// Prints what a pack decodes to, so that the browser's decoders can be compared with the desktop's.
#include <cmath>
#include <cstdio>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

#include <tactus/assets/detail/pack_pieces.hpp>

namespace tactus::tests {
namespace {

/// Two decoders of a lossy picture differ a little, so it is known by three of its pixels.
std::string facts_of(const ImageData& image, bool lossy) {
    std::string facts = text("{} {}", image.width, image.height);
    if (!lossy) return text("{} #{:x}", facts, detail::checksum_of(image.pixels));
    for (const std::size_t pixel : {0U, image.width - 1, image.width * image.height - 1}) {
        for (std::size_t c = 0; c < 4; ++c) facts += text(" {:.4f}", image.pixels[pixel * 4 + c] / 255.0);
    }
    return facts;
}

std::string facts_of(const SoundData& sound) {
    std::string facts =
        text("{} {} {} {} {}", sound.channels, sound.sample_rate, sound.frames(), sound.loop_start, sound.loop_end);
    std::vector<float> some(8);
    if (sound.open_stream) {
        sound.open_stream()->read(3000, some);
    } else {
        std::copy_n(&sound.samples[std::size_t{3000} * sound.channels], some.size(), some.begin());
    }
    for (const float sample : some) facts += text(" {:.4f}", sample);
    return facts;
}

std::string facts_of(const Pack& pack, const Pack::Entry& entry) {
    if (entry.kind == Pack::Kind::file) return text("#{:x}", detail::checksum_of(pack.bytes(entry.path).value()));
    if (entry.kind == Pack::Kind::image)
        return facts_of(pack.image(entry.path, ColourSpace::linear).value(), entry.path.ends_with(".jpg"));
    if (entry.kind == Pack::Kind::sound) return facts_of(pack.sound(entry.path, false).value());
    const ModelData model = pack.model(entry.path).value();
    const auto vertices = std::as_bytes(std::span(model.primitives[0].vertices));
    return text("#{:x} {}",
                detail::checksum_of({reinterpret_cast<const std::uint8_t*>(vertices.data()), vertices.size()}),
                facts_of(model.images[0], false));
}

std::shared_ptr<const Pack> traced_pack;
SoundData long_sound;

void print_once_decoded(void* /*unused*/) {
#ifdef __EMSCRIPTEN__
    if (long_sound.is_decoding()) return emscripten_async_call(print_once_decoded, nullptr, 10);
#endif
    for (const Pack::Entry& entry : traced_pack->entries())
        std::puts(text("{}: {}", entry.path, facts_of(*traced_pack, entry)).c_str());
    std::puts("done");
}

}  // namespace
}  // namespace tactus::tests

int main(int argc, char** argv) {
    using namespace tactus::tests;
    traced_pack = tactus::Pack::open(argc > 1 ? argv[1] : "/assets.pack").value();
    long_sound = traced_pack->sound("long.flac", false).value();
    print_once_decoded(nullptr);
}
