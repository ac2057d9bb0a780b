#pragma once

#include <deque>
#include <map>

#include <tactus/simulation/simulation.hpp>

namespace tactus::online {

using Action = std::function<void(World&)>;

/// A match's ticks as this machine has run them: those that are final, and after them those whose input was a guess.
/// It counts ticks from the start of the match.
class Timeline {
public:
    /// A tick that has become final.
    struct Final {
        std::uint64_t tick;
        const Input::Tick& input;
        /// Of the state after it, if that is one to compare, or all are wanted.
        std::optional<std::uint64_t> hash;
    };

    /// The actions of final ticks go to `due`.
    Timeline(Simulation& simulation, std::vector<Action>& due, std::function<void(const Final&)> on_final);

    /// The simulation is at this tick.
    void restart(std::uint64_t tick);
    std::uint64_t confirmed() const { return confirmed_; }
    std::uint64_t present() const { return confirmed_ + guesses_.size(); }
    bool hashes_all = false;

    /// Makes the oldest guess final if this was its input, and says whether it was.
    bool confirm(const Input::Tick& input);
    /// Makes them all final, whatever their input.
    void accept_guesses();
    /// Takes all the guesses back.
    void rewind();
    /// Runs the tick that is due. Its input is final only if all before it are.
    void run(Input::Tick input, bool known);
    /// From within that.
    void when_confirmed(Action action) { running_.push_back(std::move(action)); }

    /// The last of the ticks that are compared, and the state after that many, if it is still kept.
    std::uint64_t latest_check() const { return checks_.rbegin()->first; }
    std::optional<Result<std::string>> write_check(std::uint64_t tick);

private:
    struct Step {
        Input::Tick input;
        /// Null for a final one that is not compared.
        Simulation::State after;
        std::optional<std::uint64_t> hash;
        std::vector<Action> actions;
    };

    void make_final(Step step);

    Simulation& simulation_;
    std::vector<Action>& due_;
    std::function<void(const Final&)> on_final_;
    /// The second is the furthest that the first has been, since a state from elsewhere takes that back.
    std::uint64_t confirmed_ = 0, acted_until_ = 0;
    /// The state at `confirmed_`. It may be null while there are no guesses.
    Simulation::State base_;
    std::deque<Step> guesses_;
    std::vector<Action> running_;
    std::map<std::uint64_t, Simulation::State> checks_;
};

}  // namespace tactus::online
