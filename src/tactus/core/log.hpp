#pragma once

#include <functional>
#include <mutex>
#include <string_view>

#include <tactus/core/error.hpp>

namespace tactus {

enum class Severity { note, warning, error };

/// Where one engine's messages go. Any thread may write to it.
class Log {
public:
    /// Receives one message at a time, without a line end.
    using Sink = std::function<void(Severity, std::string_view)>;

    /// Writes to standard error.
    Log();
    explicit Log(Sink sink) : sink_(std::move(sink)) {}

    void write(Severity severity, std::string_view message) const;

    template <class... Arguments>
    void note(std::format_string<const Arguments&...> format, const Arguments&... arguments) const {
        write(Severity::note, text<Arguments...>(format, arguments...));
    }
    template <class... Arguments>
    void warning(std::format_string<const Arguments&...> format, const Arguments&... arguments) const {
        write(Severity::warning, text<Arguments...>(format, arguments...));
    }
    template <class... Arguments>
    void error(std::format_string<const Arguments&...> format, const Arguments&... arguments) const {
        write(Severity::error, text<Arguments...>(format, arguments...));
    }

private:
    Sink sink_;
    mutable std::mutex mutex_;
};

}  // namespace tactus
