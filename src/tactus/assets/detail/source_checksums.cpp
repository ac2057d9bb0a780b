#include <algorithm>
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

}  // namespace

std::vector<std::pair<std::string, std::uint64_t>> source_checksums(const AssetRoot& root, std::size_t most) {
    // With none where the file has to be read.
    std::map<std::string, std::optional<std::uint64_t>> files;
    if (const std::shared_ptr<const Pack> pack = root.pack().value_or(nullptr)) {
        for (const Pack::Entry& entry : pack->entries()) {
            for (const Pack::Source& source : entry.sources) files[source.path] = source.checksum;
        }
    } else {
        std::error_code error;
        for (std::filesystem::recursive_directory_iterator each(root.folder(), error), end; !error && each != end;
             each.increment(error)) {
            std::error_code ignored;
            if (each->path().filename().string().starts_with('.')) {
                each.disable_recursion_pending();
            } else if (each->is_regular_file(ignored)) {
                files[each->path().lexically_relative(root.folder()).generic_string()];
            }
        }
    }
    std::vector<std::pair<std::string, std::uint64_t>> checksums;
    for (const auto& [path, known] : files) {
        if (checksums.size() == most) break;
        if (known && !is_kept_text(path)) {
            checksums.emplace_back(path, *known);
        } else if (Result<Bytes> bytes = root.read(path)) {
            checksums.emplace_back(path,
                                   is_kept_text(path) ? checksum_of_text(std::move(*bytes)) : checksum_of(*bytes));
        }
    }
    return checksums;
}

}  // namespace tactus::detail
