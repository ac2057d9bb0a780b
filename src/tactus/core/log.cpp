#include <array>
#include <cstdio>
#include <utility>

#include <tactus/core/log.hpp>

namespace tactus {

Log::Log()
    : sink_([](Severity severity, std::string_view message) {
          static constexpr std::array labels{"note", "warning", "error"};
          std::fputs(text("{}: {}\n", labels[std::to_underlying(severity)], message).c_str(), stderr);
      }) {}

void Log::write(Severity severity, std::string_view message) const {
    const std::scoped_lock lock(mutex_);
    sink_(severity, message);
}

}  // namespace tactus
