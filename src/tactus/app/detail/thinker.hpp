#pragma once

#include <memory>
#include <optional>
#include <string>

#include <tactus/app/settings.hpp>
#include <tactus/control/thinking_thread.hpp>
#include <tactus/core/log.hpp>

namespace tactus::detail {

/// The governor's cold path, for as long as it lives: it loads the learnt costs, thinks, reads the sensors, and
/// saves the costs again.
class Thinker {
public:
    Thinker(Quality& quality, const Settings& settings, std::string_view adapter, const Log& log);
    ~Thinker();

    /// Once a frame. Thinks, if the governor has no thread; otherwise tells of that thread's stall or exception.
    void update(Duration now);

private:
    struct ThreadWork;

    const Quality& quality_;
    control::Governor& governor_;
    const Log& log_;
    std::string profile_;
    std::shared_ptr<ThreadWork> thread_work_;
    bool told_of_stall_ = false;
    Duration next_thought_ = Duration::min();
    std::optional<control::ThinkingThread> thread_;
};

}  // namespace tactus::detail
