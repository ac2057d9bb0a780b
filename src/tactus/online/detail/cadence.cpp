#include <cmath>

#include <tactus/net/client.hpp>
#include <tactus/online/detail/cadence.hpp>

namespace tactus::online {
namespace {

using namespace std::chrono_literals;

/// Input is sent this much earlier than it is thought to be needed.
constexpr Duration safety = 4ms;
/// Ticks that are run again may take this share of a frame.
constexpr double share_for_rollback = 0.5;
/// The usual prediction stays within this share of the deepest, which leaves room for a lost packet.
constexpr double usual_share_of_deepest = 0.75;
/// All in seconds. The delay takes a share of the round trip, since guesses over a long one are often wrong.
constexpr double deepest_prediction = 0.4, share_of_round_trip = 0.25, longest_delay_for_latency = 0.07,
                 longest_delay = 2;
/// The shown moment closes its gap to the wanted one in about this time, by running at most this much fast or slow.
/// Further behind than the last, it jumps.
constexpr double closing_seconds = 1, most_slew = 0.1, jump_seconds = 0.4;

}  // namespace

void Cadence::update(const Reading& reading) {
    const Duration passed = reading.now - last_frame_.value_or(reading.now);
    last_frame_ = reading.now;
    frame_times_.add(std::min<Duration>(passed, 1s));
    // What is sent now has to last until the next message.
    const Duration lead = std::max(net::Client::send_interval, frame_times_.percentile(0.9)) + safety;
    front_ = reading.on_arrival + to_seconds(lead) * rate_;

    const double tick_seconds = std::max(to_seconds(tick_times_.percentile(0.75)), 1e-5);
    const double affordable = share_for_rollback * to_seconds(reading.frame_interval) / tick_seconds;
    const double due = to_seconds(passed) * rate_, usual = to_seconds(frame_times_.percentile(0.5)) * rate_;
    most_predicted_ = static_cast<int>(std::max(std::min(affordable - usual, deepest_prediction * rate_), 1.0));
    // Until a tick has been timed, it is not known how many there is time for.
    most_new_ticks_ = static_cast<std::uint64_t>(std::max(2 * usual + 2, tick_times_.count() == 0 ? 0 : affordable));
    choose_delay(reading);

    const double gap = (front_ - delay_ - shown_ - due) / rate_;
    if (gap > jump_seconds) {
        shown_ = front_ - delay_;
    } else {
        const double slew = std::clamp(gap / closing_seconds, gap < -jump_seconds ? -0.5 : -most_slew, most_slew);
        if (front_ > 0) shown_ += due * (1 + slew);
    }
}

void Cadence::choose_delay(const Reading& reading) {
    const double unconfirmed = front_ - static_cast<double>(reading.received);
    // No delay makes up for a line that is cut.
    const double plausible = to_seconds(2 * reading.round_trip + 3 * frame_times_.percentile(0.9) + 300ms) * rate_;
    if (front_ > 0 && unconfirmed < plausible) unconfirmed_.add(unconfirmed);

    const double for_latency =
        std::min(share_of_round_trip * to_seconds(reading.round_trip), longest_delay_for_latency);
    const double for_cost = unconfirmed_.percentile(0.9) - usual_share_of_deepest * most_predicted_;
    const auto wanted = static_cast<int>(
        std::min(std::max(std::round(for_latency * rate_), std::ceil(for_cost)), longest_delay * rate_));
    // It rises at once, and falls slowly, so that the feel of the controls does not waver.
    if (wanted < delay_ && reading.now < next_lowering_) return;
    delay_ = std::max(wanted, delay_ - std::max(1, (delay_ - wanted) / 2));
    next_lowering_ = reading.now + 1s;
}

}  // namespace tactus::online
