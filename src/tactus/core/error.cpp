#include <tactus/core/error.hpp>

namespace tactus {

Error Error::within(std::string_view context) const { return {text("{}: {}", context, message), kind}; }

Error Error::as_damage() const { return {message, Kind::damaged}; }

std::unexpected<Error> fail_within(std::string_view context, const Error& cause) {
    return std::unexpected(cause.within(context));
}

std::string detail::format_message(std::string_view format, std::format_args arguments) {
    return std::vformat(format, arguments);
}

}  // namespace tactus
