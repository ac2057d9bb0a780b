#include <array>
#include <cmath>
#include <cstring>

#include <tactus/assets/import/cook.hpp>
#include <tactus/assets/pack.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>

#include "assets/ktx2_builder.hpp"
#include "assets/pack_folder.hpp"
#include "gltf.hpp"
#include "support/scratch_folder.hpp"
#include "target.hpp"

namespace tactus::fuzz {
namespace {

void require_whole(const ImageData& image) {
    for (std::uint32_t index = 0; index < image.levels; ++index) {
        const ImageLevel level = image.level(index);
        require(level.pixels.size() == std::size_t{level.width} * level.height * 4);
        require(level.pixels.data() + level.pixels.size() <= image.pixels.data() + image.pixels.size());
    }
}

void require_playable(const SoundData& sound) {
    require(check_sound(sound).has_value());
    if (!sound.open_stream) return;
    std::array<float, 600> samples{};
    for (const std::uint64_t frame : {std::uint64_t{0}, sound.frames() - 1, sound.frames()}) {
        require(sound.open_stream()->read(frame, samples) <= sound.frames() - frame);
    }
}

Result<> load_entry(const Pack& pack, const Pack::Entry& entry) {
    switch (entry.kind) {
        case Pack::Kind::model: return pack.model(entry.path).transform(require_usable);
        case Pack::Kind::image:
            return pack.image(entry.path, ColourSpace::srgb).transform(require_whole).and_then([&] {
                return pack.image(entry.path, ColourSpace::linear).transform(require_whole);
            });
        case Pack::Kind::sound:
            return pack.sound(entry.path, false).transform(require_playable).and_then([&] {
                return pack.sound(entry.path, true).transform(require_playable);
            });
        default: return pack.bytes(entry.path).transform([](const Bytes&) {});
    }
}

Result<> load_pack(std::string_view file) {
    const auto pack = Pack::from_bytes("input", Bytes(file.begin(), file.end()), Pack::Checksums::ignore);
    if (!pack) return std::unexpected(pack.error());
    Result<> all;
    for (const Pack::Entry& entry : (*pack)->entries()) {
        if (Result<> loaded = load_entry(**pack, entry); !loaded) all = std::move(loaded);
    }
    return all;
}

/// Few changes to deflated bytes would get past the inflating.
std::string cooked(const std::vector<std::pair<std::string, std::string>>& files, bool deflate = false) {
    const tests::ScratchFolder folder;
    std::filesystem::create_directory(folder / "assets");
    for (const auto& [name, content] : files) tests::write_file(folder / ("assets/" + name), content);
    Workers workers(1);
    const Log quiet([](Severity, std::string_view) {});
    cook_pack(folder / "assets", folder / "pack", workers, quiet, {.deflate = deflate}).value();
    return tests::read_file(folder / "pack");
}

std::vector<std::string> packs() {
    std::vector<std::string> files;
    for (const std::string& model : gltf_seeds()) {
        if (model.starts_with("glTF")) files.push_back(cooked({{"model.glb", model}}));
    }
    files.push_back(cooked({{"a.txt", "twice"}, {"b.txt", "twice"}, {"image.png", small_png()}}));
    files.push_back(cooked({{"a.txt", std::string(99, 'a')}}, true));
    files.push_back(
        cooked({{"a.hdr", "#?RGBE\n\n-Y 1 +X 2\nabcdefgh"},
                {"a.ktx2", tests::Ktx2Builder{tests::Ktx2Builder::bc7, 5, 3, tests::arbitrary_bytes(32)}.file()}}));
    files.push_back(tests::read_file(OLD_PACK));
    if (!standard_importers().sound) return files;
    std::vector<std::int16_t> stereo(600);
    for (std::size_t i = 0; i < stereo.size(); ++i)
        stereo[i] = static_cast<std::int16_t>(9000 * std::sin(0.05 * double(i)));
    files.push_back(cooked({{"sound.wav", tests::wav_file(stereo, 2)}}));
    return files;
}

/// The harness has the reader ignore the checksums, so only the header's size needs mending.
void mutate_pack(std::string& file, Dice& dice) {
    constexpr std::size_t size_offset = 16;
    if (file.size() < 32) return dice.scramble(file);
    if (dice.one_in(10)) {
        dice.scramble(file);
    } else {
        scramble_in_place(file, dice);
    }
    const std::uint64_t size = file.size();
    if (size >= 32 && !dice.one_in(100)) std::memcpy(&file[size_offset], &size, sizeof size);
}

}  // namespace

Target pack() { return {load_pack, packs, mutate_pack}; }

}  // namespace tactus::fuzz
