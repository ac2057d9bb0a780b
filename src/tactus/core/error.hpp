#pragma once

#include <cstdint>
#include <expected>
#include <format>
#include <stdexcept>
#include <string>

namespace tactus {

/// Why something failed in a correct program, in words fit to show to its user.
struct Error {
    /// What is wrong with the file that was asked for. If it is one that this file names, this one is `damaged`.
    enum class Kind : std::uint8_t {
        /// The failure is not about reading a file.
        other,
        missing,
        /// It is there, but the system cannot give its bytes, or it is no regular file.
        unreadable,
        /// Its content cannot be used: it is cut short, malformed, too large, or of another format or version.
        damaged
    };

    std::string message;
    Kind kind = Kind::other;

    /// The same, with the message "`context`: message".
    Error within(std::string_view context) const;
    /// The same, of the kind `damaged`.
    Error as_damage() const;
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

/// The failed value of any Result: `return fail("{}: it has no header", path);`
template <class... Arguments>
std::unexpected<Error> fail(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
    return std::unexpected(Error{text<Arguments...>(format, arguments...)});
}

template <class... Arguments>
std::unexpected<Error> fail(Error::Kind kind, std::format_string<const Arguments&...> format,
                            const Arguments&... arguments) {
    return std::unexpected(Error{text<Arguments...>(format, arguments...), kind});
}

/// Passes an error on, with its kind, as "`context`: message".
std::unexpected<Error> fail_within(std::string_view context, const Error& cause);

template <class... Arguments>
[[noreturn, gnu::cold]] void misuse(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
    throw Misuse(text<Arguments...>(format, arguments...));
}

}  // namespace tactus
