#include <tactus/core/error.hpp>

namespace tactus {

std::string detail::format_message(std::string_view format, std::format_args arguments) {
    return std::vformat(format, arguments);
}

}  // namespace tactus
