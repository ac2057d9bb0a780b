#pragma once

#include <optional>

#include <tactus/core/function_ref.hpp>
#include <tactus/frame/refresh_grid.hpp>

namespace tactus {

/// Gives each frame a refresh of the display to be shown at, with nothing waiting in the swapchain's queue before it.
///
/// WebGPU does not say when the display refreshes, but a present that finds the queue full returns at a refresh. So now
/// and then a probe lets frames run ahead until that happens, and lets the queue empty again. Each frame of a probe is
/// presented once for each of its refreshes, so the player sees nothing of it.
class RefreshLock {
public:
    explicit RefreshLock(Clock& clock) : clock_(clock) {}

    /// Waits for the start of a frame that is to be shown for `span` refreshes, and returns the instant to show it for.
    Duration wait(int span, double refresh_rate);
    /// For frames that are paced otherwise.
    void release();
    /// Whether the last frame began in `wait`.
    bool is_pacing() const { return target_.has_value(); }
    /// Calls `present` at the right time, and more than once in a probe.
    void present(FunctionRef<void()> present);

    /// The refresh that this frame is for, if the display's are known.
    std::optional<Duration> deadline() const { return grid_.locked() ? target_ : std::nullopt; }
    /// How long the frame before this one is shown, if that is known better than from when the two began.
    std::optional<Duration> previous_span() const { return previous_span_; }
    /// `work` is from a frame's start until the GPU had finished it.
    void note_frame(Duration work, bool missed_deadline);

private:
    struct Probe {
        Duration started;
        /// When the latest present that blocked returned.
        std::optional<Duration> released;
        int frames = 0;
    };

    /// From a frame's start to its refresh, if its work leaves a choice.
    Duration least_lead() const;
    Duration lead() const;
    /// When the present returned, if it blocked.
    std::optional<Duration> present_once(FunctionRef<void()> present);
    void present_in_probe(FunctionRef<void()> present);
    void end_probe(Duration pause);
    void probe_soon();

    Clock& clock_;
    RefreshGrid grid_;
    double reported_rate_ = 0;
    int span_ = 1;
    std::optional<Duration> target_, previous_span_;
    /// What `target_` was when the frame began.
    Duration planned_{}, mean_work_{};

    std::optional<Probe> probe_;
    Duration next_probe_{}, last_probe_{};
    /// In a row: those that found no refresh, and among them those that found that presenting never blocks.
    int failed_probes_ = 0, unblocked_probes_ = 0;
    bool probed_ = false;
};

}  // namespace tactus
