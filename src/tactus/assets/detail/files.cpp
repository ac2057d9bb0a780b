#include <algorithm>
#include <cerrno>
#include <fstream>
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

FileStamp FileStamp::of(const std::filesystem::path& file) {
    // On an error both calls give fixed values, which serve as the stamp of a missing file.
    std::error_code error;
    return {std::filesystem::last_write_time(file, error), std::filesystem::file_size(file, error)};
}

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
    std::string spelling(path);
    std::ranges::replace(spelling, '\\', '/');
    // Dots go first, as in a URI. Left in, they could step back from a missing folder into a link that nothing follows.
    std::error_code error;
    std::filesystem::path file = (folder_ / spelling).lexically_normal();
    if (!is_pack()) file = std::filesystem::weakly_canonical(file, error);
    if (error) return fail("{}", error.message());
    const std::filesystem::path inside = file.lexically_relative(folder_);
    if (!inside.empty() && *inside.begin() != "..") return inside.generic_string();
    if (confined_) return fail("it is outside the asset root {}", folder_.string());
    return file.generic_string();
}

Result<Bytes> AssetRoot::read(std::string_view path) const {
    if (!pack_) return std::unexpected(pack_.error());
    return resolve(path).and_then(
        [&](const std::string& plain) { return *pack_ ? (*pack_)->bytes(plain) : read_file(folder_ / plain); });
}

Result<Bytes> read_file(const std::filesystem::path& file) {
    constexpr std::uintmax_t most_bytes = std::uintmax_t{1} << 30;
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(file, error);
    if (status.type() == std::filesystem::file_type::not_found) {
        return fail("no such file in {}", file.parent_path().string());
    }
    // A pipe or a device could block for ever.
    if (!error && !std::filesystem::is_regular_file(status)) return fail("it is not a regular file");
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) return fail("{}", error.message());
    if (size > most_bytes) return fail("its {} bytes are over the limit of 1 GiB for a file", size);
    std::ifstream stream(file, std::ios::binary);
    if (!stream) return fail("{}", std::generic_category().message(errno));
    Bytes bytes(size);
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
        return fail("only {} of its {} bytes could be read", stream.gcount(), size);
    }
    return bytes;
}

}  // namespace detail
}  // namespace tactus
