#include <tuple>

#include <tactus/core/error.hpp>
#include <tactus/core/files.hpp>
#include <tactus/core/user_folder.hpp>

namespace tactus {

std::filesystem::path UserFolder::file(std::string_view name) const {
    const std::filesystem::path inside = std::filesystem::path(name).lexically_normal();
    if (inside.empty() || inside.has_root_path() || *inside.begin() == "..") {
        misuse("'{}' is not a name within the user's folder", name);
    }
    std::filesystem::path whole = folder_ / inside;
    // Whatever reads or writes the file says what is wrong.
    std::ignore = make_folders(whole.parent_path());
    return whole;
}

}  // namespace tactus
