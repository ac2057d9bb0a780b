#include <filesystem>

#include <tactus/app/detail/thinker.hpp>
#include <tactus/app/detail/user_folders.hpp>

namespace tactus::detail {
namespace {

/// Empty when there is nowhere to keep one.
std::string profile_path(std::string_view game, std::string_view adapter) {
    const std::filesystem::path cache = cache_folder(game);
    return cache.empty() ? std::string() : (cache / (as_file_name(adapter) + ".costs")).string();
}

}  // namespace

Thinker::Thinker(Quality& quality, const Settings& settings, std::string_view adapter, const Log& log)
    : quality_(quality),
      governor_(quality.governor()),
      settings_(settings),
      log_(log),
      profile_(profile_path(settings.name, adapter)) {
    if (!profile_.empty()) {
        if (const auto loaded = governor_.load_profile(profile_); !loaded)
            log_.note("{}; costs will be learnt afresh", loaded.error());
    }
    governor_.think(0);
    if (!settings.inline_governor) thread_.emplace(governor_, [this] { before_thinking(); });
}

Thinker::~Thinker() {
    thread_.reset();
    if (profile_.empty() || quality_.has_simulated_times()) return;
    if (const auto saved = governor_.save_profile(profile_); !saved) log_.note("{}", saved.error());
}

void Thinker::before_thinking() {
    if (settings_.before_thinking) settings_.before_thinking();
    const auto now = std::chrono::steady_clock::now();
    if (now < next_sensing_ || quality_.simulates_sensors()) return;
    next_sensing_ = now + std::chrono::seconds(1);
    governor_.sense(sensors_.poll().conditions);
}

void Thinker::think_if_inline(Duration now) {
    if (thread_ || now < next_thought_) return;
    governor_.think(to_seconds(now));
    next_thought_ = now + from_seconds(governor_.think_interval_seconds());
}

}  // namespace tactus::detail
