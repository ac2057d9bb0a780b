#pragma once

#include <deque>
#include <mutex>

#include <tactus/core/log.hpp>

namespace tactus::editor {

/// The latest messages, for the log panel. Any thread may add one.
struct LogBook {
    static constexpr std::size_t capacity = 5000;

    struct Line {
        Severity severity;
        std::string words;
        int repeats = 1;
    };

    void add(Severity severity, std::string_view words) {
        const std::scoped_lock lock(mutex);
        if (!lines.empty() && lines.back().words == words) {
            ++lines.back().repeats;
            return;
        }
        if (lines.size() == capacity) lines.pop_front();
        lines.push_back({severity, std::string(words)});
    }

    std::mutex mutex;
    std::deque<Line> lines;
};

}  // namespace tactus::editor
