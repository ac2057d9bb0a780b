#pragma once

#include <cmath>
#include <deque>
#include <vector>

#include <tactus/frame/pacer.hpp>
#include <tactus/frame/random.hpp>

namespace tactus::tests {

/// A game in front of a swapchain of three images in Vulkan's FIFO mode. At each refresh the display takes the oldest
/// image that is presented and drawn, and frees the one that it showed. Presenting waits for a free one.
class DisplayModel {
public:
    struct Setup {
        double reported_hz = 60, true_hz = reported_hz;
        /// Refreshes for each frame.
        int span = 1;
        double cpu_ms = 6, gpu_ms = 5;
        /// Work varies by up to this share either way.
        double jitter = 0.2;
        std::size_t images = 3;
        std::uint64_t seed = 1;
    };
    struct Frame {
        Duration start, instant;
        Pacer::Slot slot;
        Duration submitted, gpu, drawn;
        /// The number of the refresh that first showed it.
        long refresh = 0;
        bool counted_late = false;
    };

    explicit DisplayModel(const Setup& given) : setup(given), random_(given.seed) {
        next_refresh_ = from_seconds(random_.between(0, 1) / setup.true_hz);
    }

    void play(double seconds) {
        for (const Duration end = clock.now() + from_seconds(seconds); clock.now() < end;) play_frame();
    }

    void play_frame(double extra_cpu_ms = 0, double extra_gpu_ms = 0) {
        // As the engine does: two frames in flight, and the times of the older.
        if (frames.size() >= 2) {
            Frame& done = frames[frames.size() - 2];
            clock.wait_until(done.drawn);
            done.counted_late = pacer.note_frame(done.slot, done.submitted, done.gpu);
        }
        const Duration instant =
            pacer.wait(Pacing::vsync, from_seconds(setup.span / setup.reported_hz), setup.reported_hz);
        if (const auto span = pacer.slot().previous_span;
            span && to_seconds(*span) * setup.reported_hz > setup.span + 0.5)
            ++spans_counted_late;
        Frame frame{clock.now(), instant, pacer.slot()};
        clock.advance(varied(setup.cpu_ms) + from_seconds(extra_cpu_ms / 1000));
        frame.submitted = clock.now();
        frame.gpu = varied(setup.gpu_ms) + from_seconds(extra_gpu_ms / 1000);
        frame.drawn = std::max(frame.submitted, frames.empty() ? Duration{} : frames.back().drawn) + frame.gpu;
        frames.push_back(frame);
        pacer.present([this] { present(); });
    }

    struct Tally {
        /// The share that were shown for the wrong number of refreshes.
        double wrong = 0;
        /// From input to scan-out, in refreshes.
        double mean_latency = 0, share_over_two_refreshes = 0;
        /// How far the step of game time was from the step on the screen, in milliseconds.
        double largest_time_error = 0;
    };
    /// Of the frames that have been shown, from this one on.
    Tally tally(std::size_t first) const {
        Tally all;
        double count = 0;
        for (std::size_t i = first; frames.at(i + 1).refresh != 0; ++i, ++count) {
            const long shown_for = frames[i + 1].refresh - frames[i].refresh;
            const double latency = to_seconds(shown_at_[i] - frames[i].start) * setup.true_hz;
            all.wrong += shown_for != setup.span ? 1 : 0;
            all.mean_latency += latency;
            all.share_over_two_refreshes += latency > 2 ? 1 : 0;
            const Duration error = (frames[i + 1].instant - frames[i].instant) - (shown_at_[i + 1] - shown_at_[i]);
            all.largest_time_error = std::max(all.largest_time_error, std::abs(to_milliseconds(error)));
        }
        return {all.wrong / count, all.mean_latency / count, all.share_over_two_refreshes / count,
                all.largest_time_error};
    }

    Setup setup;
    ManualClock clock;
    Pacer pacer{clock};
    std::vector<Frame> frames;
    int spans_counted_late = 0;

private:
    Duration varied(double ms) { return from_seconds(ms * (1 + setup.jitter * random_.between(-1, 1)) / 1000); }

    void refresh() {
        ++refreshes_;
        if (!queue_.empty() && frames[queue_.front()].drawn <= next_refresh_) {
            if (Frame& frame = frames[queue_.front()]; frame.refresh == 0) {
                frame.refresh = refreshes_;
                shown_at_.push_back(next_refresh_);
            }
            queue_.pop_front();
        }
        next_refresh_ += from_seconds(1 / setup.true_hz);
    }

    void present() {
        while (next_refresh_ <= clock.now()) refresh();
        while (queue_.size() + 1 >= setup.images) {
            const Duration at = next_refresh_;
            refresh();
            // A thread wakes up late.
            if (queue_.size() + 1 < setup.images)
                clock.wait_until(at + from_seconds(random_.between(0.05F, 0.5F) / 1000));
        }
        clock.advance(std::chrono::microseconds(100));
        while (next_refresh_ <= clock.now()) refresh();
        queue_.push_back(frames.size() - 1);
    }

    Random random_;
    std::deque<std::size_t> queue_;
    std::vector<Duration> shown_at_;
    Duration next_refresh_{};
    long refreshes_ = 0;
};

}  // namespace tactus::tests
