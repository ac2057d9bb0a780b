#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <tactus/core/clock.hpp>
#include <tactus/core/error.hpp>

namespace tactus {

/// Writes events, as they come, in the JSON trace format that Perfetto opens. Any thread may write.
class Trace {
public:
    /// Times in the file count from the instant `origin`.
    static Result<std::unique_ptr<Trace>> open(const std::string& path, Duration origin);
    ~Trace();

    /// On the calling thread's track.
    void span(std::string_view name, Duration start, Duration end);
    /// On the GPU's track. The two clocks are not in step, so a span starts no earlier than `start` and the one before.
    void gpu_span(std::string_view name, Duration start, Duration length);
    void value(std::string_view name, Duration instant, double value);
    void moment(std::string_view name, Duration instant);

    /// Ends the file, and says whether all of it could be written.
    Result<> close();

private:
    struct File;
    explicit Trace(std::unique_ptr<File> file);
    std::unique_ptr<File> file_;
};

}  // namespace tactus
