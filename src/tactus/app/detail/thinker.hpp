#pragma once

#include <optional>
#include <string>

#include <tactus/app/settings.hpp>
#include <tactus/control/thinking_thread.hpp>
#include <tactus/core/log.hpp>
#include <tactus/platform/sensors.hpp>

namespace tactus::detail {

/// The governor's cold path, for as long as it lives: it loads the learnt costs, thinks, reads the sensors, and
/// saves the costs again.
class Thinker {
public:
    Thinker(Quality& quality, const Settings& settings, std::string_view adapter, const Log& log);
    ~Thinker();

    /// Does nothing while the governor has its thread.
    void think_if_inline(Duration now);

private:
    void before_thinking();

    const Quality& quality_;
    control::Governor& governor_;
    const Settings& settings_;
    const Log& log_;
    std::string profile_;
    Sensors sensors_;
    std::chrono::steady_clock::time_point next_sensing_;
    Duration next_thought_ = Duration::min();
    std::optional<control::ThinkingThread> thread_;
};

}  // namespace tactus::detail
