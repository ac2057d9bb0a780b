#include <cstdlib>
#include <filesystem>

#include <tactus/app/detail/thinker.hpp>
#include <tactus/ecs/state_hash.hpp>

namespace tactus::detail {
namespace {

/// Any text as one harmless part of a path. The hash keeps apart names that look the same after cleaning.
std::string as_file_name(std::string_view name) {
    std::string cleaned(name.substr(0, 48));
    for (char& c : cleaned) {
        if (!((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'))) c = '_';
    }
    Hasher hasher;
    hasher.add(std::string(name));
    return text("{}-{:08x}", cleaned, hasher.digest() >> 32);
}

/// Empty when there is nowhere to keep one. The XDG specification has a relative path ignored.
std::string profile_path(std::string_view game, std::string_view adapter) {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::filesystem::path(value ? value : "");
    };
    std::filesystem::path cache = variable("XDG_CACHE_HOME");
    if (!cache.is_absolute()) cache = variable("HOME") / ".cache";
    if (game.empty() || !cache.is_absolute()) return {};
    return (cache / "tactus" / as_file_name(game) / (as_file_name(adapter) + ".costs")).string();
}

}  // namespace

Thinker::Thinker(control::Governor& governor, const Settings& settings, std::string_view adapter, const Log& log)
    : governor_(governor), settings_(settings), log_(log), profile_(profile_path(settings.name, adapter)) {
    if (!profile_.empty()) {
        if (const auto loaded = governor_.load_profile(profile_); !loaded)
            log_.note("{}; costs will be learnt afresh", loaded.error());
    }
    governor_.think(0);
    if (!settings.inline_governor) thread_.emplace(governor_, [this] { before_thinking(); });
}

Thinker::~Thinker() {
    thread_.reset();
    if (profile_.empty()) return;
    if (const auto saved = governor_.save_profile(profile_); !saved) log_.note("{}", saved.error());
}

void Thinker::before_thinking() {
    if (settings_.before_thinking) settings_.before_thinking();
    const auto now = std::chrono::steady_clock::now();
    if (now < next_sensing_) return;
    next_sensing_ = now + std::chrono::seconds(1);
    governor_.sense(sensors_.poll().conditions);
}

void Thinker::think_if_inline(Duration now) {
    if (thread_ || now < next_thought_) return;
    governor_.think(to_seconds(now));
    next_thought_ = now + from_seconds(governor_.think_interval_seconds());
}

}  // namespace tactus::detail
