#include <algorithm>

#include <tactus/input/detail/player_table.hpp>

namespace tactus::detail {

PlayerState& PlayerTable::find_or_join(int number, const Bindings& bindings) {
    const auto place = std::ranges::lower_bound(players_, number, {}, &PlayerState::number_);
    if (place != players_.end() && place->number_ == number) return *place;
    PlayerState& player = *players_.emplace(place);
    player.number_ = number;
    player.joined_ = true;
    rebind(bindings);
    return player;
}

void PlayerTable::rebind(const Bindings& bindings) {
    for (PlayerState& player : players_) {
        for (const Bindings::Action& action : bindings.actions().subspan(player.actions_.size()))
            player.actions_.push_back({name_hash(action.name)});
    }
}

void PlayerTable::follow(PlayerState& player, const PlayerSample& sample) {
    player.signals_ = sample.signals;
    player.mouse_motion_ = sample.mouse_motion;
    for (PlayerState::Action& action : player.actions_) {
        const auto found = std::ranges::find(sample.actions, action.id, &PlayerSample::Value::id);
        const PlayerSample::Value given = found != sample.actions.end() ? *found : PlayerSample::Value{};
        action.value = std::clamp(given.value, -1.0F, 1.0F);
        action.held.follow(action.value);
        if (given.tapped) action.held.pressed = action.held.released = true;
    }
}

void PlayerTable::begin_tick(std::span<const PlayerSample> samples, const Bindings& bindings) {
    unsigned present = 0;
    for (const PlayerSample& sample : samples) {
        if (const std::string_view fault = sample.fault(); !fault.empty())
            misuse("a tick's input is unusable: {}", fault);
        if ((present >> sample.player & 1) != 0) misuse("a tick's input has player {} twice", sample.player);
        present |= 1U << sample.player;
        follow(find_or_join(sample.player, bindings), sample);
    }
    for (PlayerState& player : players_) {
        player.left_ = (present >> player.number_ & 1) == 0;
        if (player.left_) follow(player, {});
    }
}

void PlayerTable::end_tick() {
    std::erase_if(players_, [](const PlayerState& player) { return player.left_; });
    for (PlayerState& player : players_) {
        player.joined_ = false;
        player.signals_.clear();
        player.mouse_motion_ = Vec2{0};
        for (PlayerState::Action& action : player.actions_) action.held = {action.held.down};
    }
}

std::vector<HeldInput::Player> PlayerTable::held() const {
    std::vector<HeldInput::Player> all;
    for (const PlayerState& player : players_) {
        HeldInput::Player& held = all.emplace_back(player.number_);
        for (const PlayerState::Action& action : player.actions_) {
            if (action.held.down) held.actions.push_back(action.id);
        }
    }
    return all;
}

void PlayerTable::hold(std::span<const HeldInput::Player> held, const Bindings& bindings) {
    players_.clear();
    for (const auto& [number, actions] : held) {
        if (number < 0 || number >= PlayerSample::most_players) continue;
        for (PlayerState::Action& action : find_or_join(number, bindings).actions_)
            action.held.down = std::ranges::contains(actions, action.id);
    }
    end_tick();
}

}  // namespace tactus::detail
