#pragma once

#include <tactus/input/detail/input_state.hpp>

namespace tactus::detail {

/// Who is in the game, and what each holds. Edges come from one tick's samples to the next, so a sample that is lost or
/// guessed leaves no press without its release.
class PlayerTable {
public:
    /// In the order of their numbers.
    std::span<const PlayerState> all() const { return players_; }

    /// Misuse if a sample has a fault, or two are of one player.
    void begin_tick(std::span<const PlayerSample> samples, const Bindings& bindings);
    void end_tick();
    void rebind(const Bindings& bindings);

    std::vector<HeldInput::Player> held() const;
    void hold(std::span<const HeldInput::Player> held, const Bindings& bindings);

private:
    /// It adds one that is not there.
    PlayerState& find_or_join(int number, const Bindings& bindings);
    static void follow(PlayerState& player, const PlayerSample& sample);

    std::vector<PlayerState> players_;
};

}  // namespace tactus::detail
