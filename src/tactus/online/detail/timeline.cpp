#include <tactus/net/protocol.hpp>
#include <tactus/online/detail/timeline.hpp>

namespace tactus::online {

Timeline::Timeline(Simulation& simulation, std::vector<Action>& due, std::function<void(const Final&)> on_final)
    : simulation_(simulation), due_(due), on_final_(std::move(on_final)) {}

void Timeline::restart(std::uint64_t tick) {
    confirmed_ = tick;
    guesses_.clear();
    base_ = simulation_.capture();
    checks_ = {{tick, base_}};
}

bool Timeline::confirm(const Input::Tick& input) {
    if (guesses_.front().input != input) return false;
    Step step = std::move(guesses_.front());
    guesses_.pop_front();
    make_final(std::move(step));
    return true;
}

void Timeline::accept_guesses() {
    for (Step& step : std::exchange(guesses_, {})) make_final(std::move(step));
}

void Timeline::rewind() {
    guesses_.clear();
    simulation_.restore(base_);
}

void Timeline::run(Input::Tick input, bool known) {
    const bool final = known && guesses_.empty(), compared = (present() + 1) % net::ticks_between_checks == 0;
    if (!final && !base_) base_ = simulation_.capture();
    running_.clear();
    simulation_.run_due_tick(input);
    Step step{std::move(input), !final || compared ? simulation_.capture() : nullptr,
              compared || hashes_all ? std::optional(simulation_.hash()) : std::nullopt, std::move(running_)};
    if (final) return make_final(std::move(step));
    guesses_.push_back(std::move(step));
}

void Timeline::make_final(Step step) {
    // The relay's verdict on a hash may take a few seconds.
    constexpr std::size_t checks_kept = 24;
    const std::uint64_t tick = confirmed_++;
    base_ = std::move(step.after);
    if (confirmed_ % net::ticks_between_checks == 0) checks_[confirmed_] = base_;
    if (checks_.size() > checks_kept) checks_.erase(checks_.begin());
    if (tick >= acted_until_) std::ranges::move(step.actions, std::back_inserter(due_));
    acted_until_ = std::max(acted_until_, confirmed_);
    on_final_({tick, step.input, step.hash});
}

std::optional<Result<std::string>> Timeline::write_check(std::uint64_t tick) {
    const auto found = checks_.find(tick);
    if (found == checks_.end()) return std::nullopt;
    const Simulation::State present = simulation_.capture();
    simulation_.restore(found->second);
    Result<std::string> bytes = simulation_.write();
    simulation_.restore(present);
    return bytes;
}

}  // namespace tactus::online
