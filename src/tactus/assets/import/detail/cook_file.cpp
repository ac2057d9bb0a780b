#include <algorithm>
#include <cctype>
#include <map>
#include <new>

#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/import/detail/cook_file.hpp>
#include <tactus/assets/import/detail/image_decoders.hpp>
#include <tactus/assets/import/detail/ktx2.hpp>

namespace tactus::importer {
namespace {

/// A model may do without a file that it names, and must be cooked again when that appears.
std::uint64_t source_checksum(const Result<Bytes>& bytes) {
    return bytes ? detail::checksum_of(*bytes) : ~std::uint64_t{0};
}

/// What a file looks like, whether or not it can be read as that. By the content, as the importers go, and then by the
/// name, so that a broken file or a foreign format is found out now and not in play.
Pack::Kind kind_of(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
    using enum Pack::Kind;
    std::string extension = path.extension().string();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (extension == ".bytes") return file;

    const std::string_view content = as_text(bytes);
    const auto starts = [&](std::initializer_list<std::string_view> any) {
        return std::ranges::any_of(any, [&](std::string_view signature) { return content.starts_with(signature); });
    };
    const std::string_view form = content.starts_with("RIFF") && content.size() >= 12 ? content.substr(8, 4) : "";
    // An Ogg file may be a video instead. Its first packet names its codec.
    const std::string_view codec = content.starts_with("OggS") && content.size() > 28 ? content.substr(28) : "";
    if (starts({{"glTF\2\0\0\0", 8}, "Kaydara FBX Binary"})) return model;
    if (form == "WEBP" || starts({"\x89PNG", "\xFF\xD8\xFF", ktx2_signature, "#?RADIANCE", "#?RGBE", "v/1\1"}))
        return image;
    if (form == "WAVE" || starts({"RF64", "fLaC", "ID3\2", "ID3\3", "ID3\4"}) || codec.starts_with("\1vorbis") ||
        codec.starts_with("OpusHead"))
        return sound;

    const auto is = [&](std::initializer_list<std::string_view> any) { return std::ranges::contains(any, extension); };
    if (is({".gltf", ".glb", ".fbx", ".obj", ".3ds", ".3mf",  ".abc",  ".blend", ".c4d", ".dae", ".ma",
            ".max",  ".mb",  ".ply", ".stl", ".usd", ".usda", ".usdc", ".usdz",  ".vox", ".x3d"}))
        return model;
    if (is({".png", ".jpg",  ".jpeg", ".webp", ".ktx2", ".hdr", ".exr", ".astc", ".avif", ".basis", ".bmp",  ".dds",
            ".gif", ".heic", ".jxl",  ".kra",  ".ktx",  ".psd", ".qoi", ".svg",  ".tga",  ".tif",   ".tiff", ".xcf"}))
        return image;
    if (is({".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3", ".aac", ".aif", ".aifc", ".aiff", ".caf", ".m4a", ".mid",
            ".midi", ".wma", ".xm"}))
        return sound;
    return file;
}

class FileCook final : ImportSource {
public:
    FileCook(const detail::AssetRoot& root, const std::string& path, const CookSettings& settings)
        : root_(root), settings_(settings), cooked_{{.path = path}} {}

    Result<CookedFile> run() {
        Result<Bytes> bytes = read(cooked_.entry.path);
        if (!bytes) return std::unexpected(bytes.error());
        cooked_.entry.kind = kind_of(cooked_.entry.path, *bytes);
        if (const Result<> made = make_pieces(std::move(*bytes)); !made) return std::unexpected(made.error());
        if (settings_.deflate) std::ranges::for_each(cooked_.pieces, deflate_piece);
        return std::move(cooked_);
    }

private:
    /// The width, and the checksum of the largest level.
    using ImageKey = std::pair<std::uint32_t, std::uint64_t>;
    static ImageKey key_of(const ImageData& image) { return {image.width, detail::checksum_of(image.level(0).pixels)}; }

    Result<> make_pieces(Bytes bytes) {
        Pack::Kind& kind = cooked_.entry.kind;
        const Importers& importers = settings_.importers;
        if (kind == Pack::Kind::model && importers.model) {
            return importers.model(bytes, *this).transform([&](ModelData model) {
                cooked_.pieces.emplace_back();
                for (const ImageData& image : model.images) add_image(image);
                cooked_.pieces[0] = {detail::pack_model(std::move(model))};
            });
        }
        if (kind == Pack::Kind::image && importers.image) {
            return importers.image(bytes, offer_image(bytes)).transform([&](const ImageData& image) {
                add_image(image);
            });
        }
        if (kind == Pack::Kind::sound && importers.sound) {
            return importers.sound(bytes, true)
                .and_then([&](const SoundData& sound) { return cook_sound(bytes, sound); })
                .transform([&](CookedPiece piece) { cooked_.pieces.push_back(std::move(piece)); });
        }
        if (kind != Pack::Kind::file) note("kept as it is, since this build has no importer for it");
        kind = Pack::Kind::file;
        cooked_.pieces.push_back({std::move(bytes)});
        return {};
    }

    /// The file will serve only if the importer, which may be the game's own, makes of it what a pack would. Returns
    /// the colour space that loses nothing of it.
    ColourSpace offer_image(const Bytes& file) {
        Allowance allowance = Allowance::for_pixels();
        allowance.earn(file.size());
        const Result<ImageData> image = decode_image(file, allowance);
        if (image) decoded_image(file, *image);
        return image ? image->space : ColourSpace::srgb;
    }

    void decoded_image(std::span<const std::uint8_t> file, const ImageData& image) override {
        if (std::optional<CookedPiece> kept = keep_image(file)) kept_images_.emplace(key_of(image), std::move(*kept));
    }

    void add_image(const ImageData& image) {
        const auto kept = kept_images_.find(key_of(image));
        cooked_.pieces.push_back(kept != kept_images_.end() ? kept->second : CookedPiece{detail::pack_pixels(image)});
    }

    Result<Bytes> read(const std::string& path) {
        Result<Bytes> bytes = root_.read(path);
        cooked_.entry.sources.push_back({path, source_checksum(bytes)});
        return bytes;
    }

    Result<Bytes> read_beside(std::string_view relative_path) override {
        // As when a game loads it, a model that is reached through a link has its files beside the real one.
        const std::filesystem::path model = root_.resolve(cooked_.entry.path).value_or(cooked_.entry.path);
        return read((model.parent_path() / relative_path).lexically_normal().generic_string());
    }

    void note(std::string message) override { cooked_.notes.push_back(std::move(message)); }

    const detail::AssetRoot& root_;
    const CookSettings& settings_;
    CookedFile cooked_;
    std::map<ImageKey, CookedPiece> kept_images_;
};

}  // namespace

Result<CookedFile> cook_file(const detail::AssetRoot& root, const std::string& path, const CookSettings& settings) {
    try {
        return FileCook(root, path, settings).run();
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory to cook it");
    }
}

bool is_current(const detail::AssetRoot& root, const Pack& pack, const Pack::Entry& entry) {
    // A link may now lead to an equal model with other files beside it.
    if (entry.sources.empty() || (entry.sources.size() > 1 && root.resolve(entry.path).value_or("") != entry.path))
        return false;
    for (const Pack::Source& source : entry.sources) {
        if (source_checksum(root.read(source.path)) != source.checksum) return false;
    }
    detail::EntryReader reader(pack, entry);
    for (std::size_t place = 0; place < entry.pieces.size(); ++place) {
        if (!reader.stored(place)) return false;
    }
    return true;
}

}  // namespace tactus::importer
