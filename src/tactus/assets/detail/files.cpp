#include <system_error>

#include <tactus/assets/assets.hpp>
#include <tactus/assets/detail/files.hpp>
#include <tactus/os/environment.hpp>

namespace tactus {

std::filesystem::path find_asset_root() { return find_asset_root(os::program_file()); }

std::filesystem::path find_asset_root(const std::filesystem::path& program) {
    std::error_code error;
    if (std::filesystem::path own = program.string() + ".assets"; std::filesystem::exists(own, error)) return own;
    const std::filesystem::path here = std::filesystem::current_path(error);
    for (const std::filesystem::path& place : {program.parent_path(), here}) {
        if (std::filesystem::is_directory(place / "assets", error)) return place / "assets";
        if (std::filesystem::exists(place / "assets.pack", error)) return place / "assets.pack";
    }
    return here / "assets";
}

namespace detail {

AssetRoot::AssetRoot(const std::filesystem::path& folder, bool confined, std::shared_ptr<const Pack> pack)
    : confined_(confined), pack_(std::move(pack)) {
    std::error_code error;
    folder_ = std::filesystem::weakly_canonical(std::filesystem::current_path(error) / folder, error);
    if (error) folder_ = folder;
    if (!folder_.has_filename()) folder_ = folder_.parent_path();
    if (is_pack() || std::filesystem::is_directory(folder_, error)) return;
    if (std::filesystem::exists(folder_, error) || folder_.extension() == ".pack") pack_ = Pack::open(folder_);
}

Result<std::string> AssetRoot::resolve(std::string_view path) const {
    if (path.contains('\0')) return fail("the path contains a null character");
    // Dots go first, as in a URI. Left in, they could step back from a missing folder into a link that nothing follows.
    std::error_code error;
    std::filesystem::path file = (folder_ / normal_path(path)).lexically_normal();
    if (!is_pack()) file = std::filesystem::weakly_canonical(file, error);
    if (error) return std::unexpected(read_error(error));
    const std::filesystem::path inside = file.lexically_relative(folder_);
    if (!inside.empty() && *inside.begin() != "..") return inside.generic_string();
    if (confined_) return fail("it is outside the asset root {}", folder_.string());
    return file.generic_string();
}

Result<Bytes> AssetRoot::read(std::string_view path) const {
    if (!pack_) return std::unexpected(pack_.error());
    return resolve(path).and_then(
        [&](const std::string& plain) { return *pack_ ? (*pack_)->bytes(plain) : read_asset_file(folder_ / plain); });
}

Result<Bytes> read_asset_file(const std::filesystem::path& file) {
    constexpr std::size_t most_bytes = std::size_t{1} << 30;
    Bytes bytes;
    const Result<> read = read_file_into(file, most_bytes, [&](std::size_t size) -> void* {
        bytes.resize(size);
        return bytes.data();
    });
    if (read) return bytes;
    if (read.error().kind != Error::Kind::missing) return std::unexpected(read.error());
    return fail(Error::Kind::missing, "no such file in {}", file.parent_path().string());
}

}  // namespace detail
}  // namespace tactus
