#pragma once

#include <expected>
#include <format>
#include <stdexcept>
#include <string>

namespace tactus {

/// Why something failed in a correct program, in words fit to show to its user.
struct Error {
    std::string message;
};

template <class T = void>
using Result = std::expected<T, Error>;

/// Thrown, in every build, when a program breaks a rule of the API. The message names the culprit.
class Misuse : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

namespace detail {
/// std::vformat, compiled once instead of in every file that formats a message.
std::string format_message(std::string_view format, std::format_args arguments);
}  // namespace detail

/// std::format for code that should compile quickly.
template <class... Arguments>
std::string text(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
    return detail::format_message(format.get(), std::make_format_args(arguments...));
}

/// The failed value of any Result: `return fail("{}: no such file", path);`
template <class... Arguments>
std::unexpected<Error> fail(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
    return std::unexpected(Error{text<Arguments...>(format, arguments...)});
}

template <class... Arguments>
[[noreturn, gnu::cold]] void misuse(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
    throw Misuse(text<Arguments...>(format, arguments...));
}

}  // namespace tactus
