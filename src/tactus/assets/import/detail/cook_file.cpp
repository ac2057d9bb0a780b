#include <algorithm>
#include <array>
#include <cctype>
#include <new>

#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/import/detail/cook_file.hpp>

namespace tactus::importer {
namespace {

/// By the content, as the importers go, and then by the name, so that a broken file is found out now and not in play.
Pack::Kind kind_of(const std::filesystem::path& path, const Bytes& bytes) {
    const std::string_view content(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const auto is_riff = [&](std::string_view form) {
        return content.size() >= 12 && content.starts_with("RIFF") && content.substr(8, 4) == form;
    };
    if (content.starts_with(std::string_view("glTF\2\0\0\0", 8))) return Pack::Kind::model;
    if (content.starts_with("\x89PNG") || content.starts_with("\xFF\xD8\xFF") || is_riff("WEBP"))
        return Pack::Kind::image;
    // An Ogg file may be a video instead. Its first packet names its codec.
    const std::string_view codec = content.starts_with("OggS") && content.size() > 28 ? content.substr(28) : "";
    if (is_riff("WAVE") || content.starts_with("RF64") || content.starts_with("fLaC") ||
        codec.starts_with("\1vorbis") || codec.starts_with("OpusHead"))
        return Pack::Kind::sound;

    std::string extension = path.extension().string();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    const auto is = [&](std::initializer_list<std::string_view> any) { return std::ranges::contains(any, extension); };
    if (is({".gltf", ".glb"})) return Pack::Kind::model;
    if (is({".png", ".jpg", ".jpeg", ".webp"})) return Pack::Kind::image;
    if (is({".wav", ".ogg", ".oga", ".opus", ".flac"})) return Pack::Kind::sound;
    return Pack::Kind::file;
}

class FileCook final : ImportSource {
public:
    FileCook(const detail::AssetRoot& root, const std::string& path, const Importers& importers)
        : root_(root), importers_(importers), cooked_{{.path = path}} {}

    Result<CookedFile> run() {
        Result<Bytes> bytes = read(cooked_.entry.path);
        if (!bytes) return std::unexpected(bytes.error());
        cooked_.entry.kind = kind_of(cooked_.entry.path, *bytes);
        return make_pieces(std::move(*bytes)).transform([&] { return std::move(cooked_); });
    }

private:
    Result<> make_pieces(Bytes bytes) {
        Pack::Kind& kind = cooked_.entry.kind;
        std::vector<Bytes>& pieces = cooked_.pieces;
        if (kind == Pack::Kind::model && importers_.model) {
            return importers_.model(bytes, *this).transform([&](ModelData model) {
                pieces = detail::pack_model(std::move(model));
            });
        }
        if (kind == Pack::Kind::image && importers_.image) {
            return importers_.image(bytes, ColourSpace::srgb).and_then([&](ImageData image) {
                pieces.push_back(detail::pack_largest_level(image));
                pieces.push_back(detail::pack_smaller_levels(image));
                image.pixels.resize(image.level(0).pixels.size());
                image.levels = 1;
                image.space = ColourSpace::linear;
                return finish_image(image).transform([&] { pieces.push_back(detail::pack_smaller_levels(image)); });
            });
        }
        if (kind == Pack::Kind::sound && importers_.sound) {
            return importers_.sound(std::move(bytes), true).and_then(detail::pack_sound).transform([&](Bytes piece) {
                pieces.push_back(std::move(piece));
            });
        }
        if (std::exchange(kind, Pack::Kind::file) != Pack::Kind::file)
            note("kept as it is, since this build has no importer for it");
        pieces.push_back(std::move(bytes));
        return {};
    }

    Result<Bytes> read(const std::string& path) {
        Result<Bytes> bytes = root_.read(path);
        if (bytes) cooked_.entry.sources.push_back({path, detail::checksum_of(*bytes)});
        return bytes;
    }

    Result<Bytes> read_beside(std::string_view relative_path) override {
        // As when a game loads it, a model that is reached through a link has its files beside the real one.
        const std::filesystem::path model = root_.resolve(cooked_.entry.path).value_or(cooked_.entry.path);
        return read((model.parent_path() / relative_path).lexically_normal().generic_string());
    }

    void note(std::string message) override { cooked_.notes.push_back(std::move(message)); }

    const detail::AssetRoot& root_;
    const Importers& importers_;
    CookedFile cooked_;
};

}  // namespace

Result<CookedFile> cook_file(const detail::AssetRoot& root, const std::string& path, const Importers& importers) {
    try {
        return FileCook(root, path, importers).run();
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory to cook it");
    }
}

bool is_current(const detail::AssetRoot& root, const Pack& pack, const Pack::Entry& entry) {
    // A link may now lead to an equal model with other files beside it.
    if (entry.sources.empty() || (entry.sources.size() > 1 && root.resolve(entry.path).value_or("") != entry.path))
        return false;
    for (const Pack::Source& source : entry.sources) {
        const Result<Bytes> bytes = root.read(source.path);
        if (!bytes || detail::checksum_of(*bytes) != source.checksum) return false;
    }
    detail::EntryReader reader(pack, entry);
    for (std::size_t place = 0; place < entry.pieces.size(); ++place) {
        if (!reader.whole(place)) return false;
    }
    return true;
}

}  // namespace tactus::importer
