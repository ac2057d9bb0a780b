#include <system_error>

#include <tactus/core/error.hpp>
#include <tactus/core/user_folder.hpp>

namespace tactus {

std::filesystem::path UserFolder::file(std::string_view name) const {
    const std::filesystem::path inside = std::filesystem::path(name).lexically_normal();
    if (inside.empty() || inside.has_root_path() || *inside.begin() == "..") {
        misuse("'{}' is not a name within the user's folder", name);
    }
    std::filesystem::path whole = folder_ / inside;
    std::error_code ignored;  // whatever reads or writes the file says what is wrong
    std::filesystem::create_directories(whole.parent_path(), ignored);
    return whole;
}

}  // namespace tactus
