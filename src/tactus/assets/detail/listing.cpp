#include <algorithm>
#include <cctype>
#include <map>

#include <tactus/assets/detail/files.hpp>
#include <tactus/assets/detail/pack_pieces.hpp>

namespace tactus::detail {
namespace {

/// Those that a pack keeps as they are.
bool is_kept_text(std::string_view path) {
    return std::ranges::any_of(std::array{".scene", ".json", ".wgsl", ".txt", ".csv"},
                               [&](std::string_view end) { return path.ends_with(end); });
}

std::uint64_t checksum_of_text(Bytes bytes) {
    constexpr std::array<std::uint8_t, 3> mark{0xEF, 0xBB, 0xBF};
    std::erase(bytes, '\r');
    const std::span<const std::uint8_t> all(bytes);
    const bool marked = all.size() >= mark.size() && std::ranges::equal(all.first(mark.size()), mark);
    return checksum_of(all.subspan(marked ? mark.size() : 0));
}

Assets::File::Kind kind_by_extension(const std::filesystem::path& path) {
    using enum Assets::File::Kind;
    std::string extension = path.extension().string();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    const auto is = [&](auto... known) { return ((extension == known) || ...); };
    if (is(".glb", ".gltf", ".fbx", ".obj")) return model;
    if (is(".png", ".jpg", ".jpeg", ".webp", ".ktx2", ".hdr", ".exr")) return image;
    return is(".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3") ? sound : other;
}

}  // namespace

std::vector<Assets::File> AssetRoot::files(std::string_view folder, std::size_t most_looked_at) const {
    namespace fs = std::filesystem;
    const Result<std::string> plain = resolve(folder.empty() ? "." : folder);
    if (!plain || !pack_) return {};
    std::string prefix = *plain == "." ? "" : *plain;
    if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';

    std::vector<Assets::File> found;
    if (const std::shared_ptr<const Pack>& pack = *pack_) {
        for (const Pack::Entry& entry : pack->entries()) {
            if (entry.path.starts_with(prefix)) found.push_back({entry.path, kind_by_extension(entry.path)});
        }
        return found;
    }
    std::error_code error, ignored;
    fs::recursive_directory_iterator entry(folder_ / prefix, fs::directory_options::skip_permission_denied, error);
    for (std::size_t seen = 0; !error && entry != fs::end(entry) && seen < most_looked_at;
         entry.increment(error), ++seen) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(ignored)) {
            found.push_back(
                {entry->path().lexically_relative(folder_).generic_string(), kind_by_extension(entry->path())});
        }
    }
    std::ranges::sort(found, {}, &Assets::File::path);
    return found;
}

std::vector<std::pair<std::string, std::uint64_t>> AssetRoot::checksums(std::size_t most) const {
    // With none where the file has to be read.
    std::map<std::string, std::optional<std::uint64_t>> sources;
    if (const std::shared_ptr<const Pack> pack = pack_.value_or(nullptr)) {
        for (const Pack::Entry& entry : pack->entries()) {
            for (const Pack::Source& source : entry.sources) sources[source.path] = source.checksum;
        }
    } else {
        // All of them, or which come first would depend on the order in which a disk lists them.
        for (const Assets::File& file : files({}, SIZE_MAX)) sources[file.path];
    }
    std::vector<std::pair<std::string, std::uint64_t>> found;
    for (const auto& [path, known] : sources) {
        if (found.size() == most) break;
        if (known && !is_kept_text(path)) {
            found.emplace_back(path, *known);
        } else if (Result<Bytes> bytes = read(path)) {
            found.emplace_back(path, is_kept_text(path) ? checksum_of_text(std::move(*bytes)) : checksum_of(*bytes));
        }
    }
    return found;
}

}  // namespace tactus::detail
