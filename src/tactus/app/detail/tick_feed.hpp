#pragma once

#include <optional>
#include <vector>

#include <tactus/app/detail/tick_source.hpp>
#include <tactus/app/settings.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/input/recording.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus::detail {

/// Gives each tick its input, from the player or from a recording, and records and checks the ticks if asked to.
class TickFeed final : public TickSwitch {
public:
    /// Before `setup`. Adds the Simulation to the world, and loads the recording to replay.
    static Result<std::unique_ptr<TickFeed>> create(World& world, Settings& settings);
    TickFeed(World& world, const Settings& settings, std::optional<Recording> replay);

    /// Once the engine has added its entries, and before the game does.
    void trust_present_entries();
    /// After `setup`.
    Result<> start();
    /// While recording, says so, once, if the simulated state has changed since the last tick.
    void check_untouched_by(std::string_view system);
    Result<> finish();
    bool is_settled() const { return !source_ || source_->is_settled(); }

    void hand_ticks_to(TickSource* source) override;
    bool is_recording() const override { return recorder_.has_value(); }
    void record(const Input::Tick& input, std::uint64_t hash) override;
    void note_foreign_state(std::string_view bytes) override;

private:
    void run_tick();
    RecordingHeader header_now();
    /// Whether a hash may differ because the recording is of another version of the simulation. It says so once.
    bool excuse_difference();
    /// The state hash. While recording it also notes each entity's share, to compare with later.
    std::uint64_t hash_and_remember();
    std::string first_difference() const;

    World& world_;
    const Settings& settings_;
    Simulation& simulation_;
    Input& input_;
    TickSource* source_ = nullptr;

    std::optional<Recording> replay_;
    bool excused_ = false;

    std::optional<Recorder> recorder_;
    bool has_recorded_ = false;
    Bindings tick_bindings_;
    /// The engine's own entries, which leave the simulation alone outside ticks.
    std::vector<std::string> trusted_;
    std::uint64_t hash_ = 0;
    std::vector<std::pair<Entity, std::uint64_t>> digests_;
    bool guarding_ = false;
};

}  // namespace tactus::detail
