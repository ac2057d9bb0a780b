#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <tactus/core/error.hpp>
#include <tactus/frame/time.hpp>

namespace tactus {
namespace {
constexpr std::int64_t billion = 1'000'000'000;
}

void Time::set_speed(double speed) {
    if (!(speed >= 0 && speed <= 1000)) misuse("the speed of time must be from 0 to 1000, not {}", speed);
    speed_ = speed;
}

void Time::set_tick_rate(int rate) {
    if (rate < 1 || rate > 10'000) misuse("the tick rate must be from 1 to 10,000 a second, not {}", rate);
    if (ticks_run() != 0) misuse("the tick rate cannot change once ticks have run");
    const int old_rate = std::exchange(tick_rate_, rate);
    // A game may have been loaded already.
    if (tick != 0) jump_to(tick * static_cast<std::uint64_t>(rate) / static_cast<std::uint64_t>(old_rate));
}

void Time::start_at(Duration instant) {
    first_frame_start = frame_start = instant;
    started_ = true;
}

void Time::begin_frame(Duration now, bool capped, Duration intended) {
    capped_ = capped;
    // A tick that threw never ended.
    ticking_ = cut_short_ = following_ = false;
    if (!started_) start_at(now);
    if (!first_frame_) ++frame;
    first_frame_ = false;
    previous_frame_start = frame_start;
    frame_start = now;
    uptime = now - first_frame_start;

    const Duration real = now - previous_frame_start;
    raw_delta = static_cast<float>(to_seconds(real));
    if (raw_delta > 0) {
        const float weight = frames_per_second == 0 ? 1 : std::min(1.0F, 2 * raw_delta);
        frames_per_second += weight * (1 / raw_delta - frames_per_second);
    }

    const Duration kept = capped ? std::min(real, std::max(longest_frame, intended * 3 / 2)) : real;
    dropped += from_seconds(to_seconds(real - kept) * speed_);
    double whole = 0;
    fraction_of_nanosecond_ = std::modf(static_cast<double>(kept.count()) * speed_ + fraction_of_nanosecond_, &whole);
    frame_step_ = Duration(static_cast<Duration::rep>(whole));
    if (stepping_) {
        stepping_ = false;
        // It ends just short of the next tick, so that what is drawn is the result of this one.
        frame_step_ = Duration(std::max(std::int64_t{0}, 2 * billion - 1 - accumulator_) / tick_rate_);
    }
    frame_elapsed_ += frame_step_;
    show(frame_step_, frame_elapsed_);

    accumulator_ += frame_step_.count() * tick_rate_;
    tick_fraction = static_cast<float>(static_cast<double>(accumulator_ % billion) / billion);
    // The last tick is shown as it ended, so that a run's final picture does not depend on its frame rate.
    if (last_tick && ticks_run() + ticks_due() >= *last_tick) tick_fraction = 1;
}

std::uint64_t Time::ticks_due() const {
    const auto due = static_cast<std::uint64_t>(accumulator_ / billion);
    return last_tick ? std::min(due, *last_tick - std::min(ticks_run(), *last_tick)) : due;
}

Duration Time::end_of_ticks(std::uint64_t count) const {
    const auto ticks = static_cast<std::int64_t>(count);
    return Duration(ticks / tick_rate_ * billion + (ticks % tick_rate_ * billion + tick_rate_ - 1) / tick_rate_);
}

void Time::add_tick() {
    accumulator_ += billion;
    frame_elapsed_ += end_of_ticks(tick + 1) - end_of_ticks(tick);
}

void Time::follow(std::uint64_t ticks, double fraction) {
    const auto part = std::min(static_cast<std::int64_t>(fraction * billion), billion - 1);
    following_ = true;
    accumulator_ = static_cast<std::int64_t>(ticks) * billion + part;
    tick_fraction = static_cast<float>(fraction);
    frame_elapsed_ = end_of_ticks(tick + ticks) + Duration(part / tick_rate_);
    show(frame_step_, frame_elapsed_);
}

void Time::roll_to(std::uint64_t ticks, std::uint64_t run) {
    frame_elapsed_ += end_of_ticks(ticks) - end_of_ticks(tick);
    tick = ticks;
    ticks_jumped_ = ticks - run;
    ticking_ = cut_short_ = false;
    show(frame_step_, frame_elapsed_);
}

void Time::begin_tick() {
    accumulator_ -= billion;
    ticking_ = true;
    show_tick();
}

void Time::show_tick() {
    show(end_of_ticks(tick + 1) - end_of_ticks(tick), end_of_ticks(tick + 1));
    delta = 1 / static_cast<float>(tick_rate_);
}

void Time::jump_to(std::uint64_t ticks) {
    ticks_jumped_ += ticks - tick;
    tick = ticks;
    cut_short_ = ticking_;
    frame_elapsed_ = end_of_ticks(tick) + Duration(accumulator_ / tick_rate_);
    if (ticking_) return show_tick();
    show(frame_step_, frame_elapsed_);
}

void Time::end_tick() {
    if (cut_short_) {
        --ticks_jumped_;
    } else {
        ++tick;
    }
    ticking_ = cut_short_ = false;
    show(frame_step_, frame_elapsed_);
}

void Time::drop_ticks() {
    const Duration lost(accumulator_ / billion * billion / tick_rate_);
    accumulator_ %= billion;
    dropped += lost;
    frame_elapsed_ -= std::min(lost, frame_step_);
    frame_step_ -= std::min(lost, frame_step_);
    show(frame_step_, frame_elapsed_);
}

void Time::return_to(const Time& earlier) {
    const auto game_time = [](auto& time) {
        return std::tie(time.tick, time.ticks_jumped_, time.ticking_, time.cut_short_, time.tick_fraction, time.speed_,
                        time.fraction_of_nanosecond_, time.tick_rate_, time.accumulator_, time.frame_step_,
                        time.frame_elapsed_);
    };
    game_time(*this) = game_time(earlier);
    show(frame_step_, frame_elapsed_);
}

void Time::show(Duration covered, Duration until) {
    step = covered;
    delta = static_cast<float>(to_seconds(covered));
    elapsed = until;
}

}  // namespace tactus
