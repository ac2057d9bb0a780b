#pragma once

#include <tactus/animation/tween.hpp>

namespace tactus {

class Scenes;
struct StatePart;

namespace animation {
struct SavedTween;
}

/// Names one run of a Tween. The default is null.
struct TweenId {
    Entity entity;
    std::uint64_t number = 0;
    TACTUS_FIELDS(TweenId, entity, number)

    friend bool operator==(TweenId, TweenId) = default;
};

/// A tween ran to its end. Those of cosmetic entities are sent once a frame, and a tick does not see them.
struct TweenFinished {
    TweenId tween;
    TACTUS_FIELDS(TweenFinished, tween)

    bool cosmetic() const { return !tween.entity.simulated(); }
};

/// The resource that runs tweens in game time: in ticks on simulated entities, and once a frame on cosmetic ones.
class Tweens {
public:
    explicit Tweens(World& world);

    /// It ends with its entity. Where two tweens write the same field, the newer wins.
    TweenId start(Entity entity, Tween tween);
    /// These leave the fields as they are, and send no event.
    void stop(TweenId tween);
    void stop_all(Entity entity);
    bool running(TweenId tween) const;

    /// For the schedule.
    void advance();
    /// For the simulation: the runs on simulated entities.
    StatePart state_part();

private:
    struct Run {
        TweenId id;
        Tween tween;
        /// Into this lap.
        Duration time{};
        /// An entity that was spawned by a command may not be there at first.
        bool waited = false, over = false;
    };
    /// Simulated and cosmetic runs are numbered apart, as their entities are.
    struct Runs {
        /// By number. After a load, one of the file's may have the number of one on an Unsaved entity.
        std::vector<Run> list;
        std::uint64_t started = 0;
    };

    Runs& runs_of(Entity entity) { return entity.simulated() ? simulated_ : cosmetic_; }
    const Run* find(TweenId tween) const;
    void advance(Run& run, Duration step);
    bool apply(Entity entity, Tween::Step& step, Duration time);
    void hash(Hasher& hasher) const;

    // saved_tweens.cpp
    struct Saved;
    void join_saved_games(Scenes& scenes);
    Saved save(const Scenes& scenes) const;
    /// Both call `lose` with the component of each step that they leave out.
    static animation::SavedTween saved_form(const Scenes& scenes, const Run& run,
                                            FunctionRef<void(std::string_view)> lose);
    static Run run_of(const Scenes& scenes, const animation::SavedTween& saved,
                      FunctionRef<void(std::string_view component, std::string_view field)> lose);
    void load(const Scenes& scenes, const Saved& saved);

    World& world_;
    Events<TweenFinished>& endings_;
    Runs simulated_, cosmetic_;
};

}  // namespace tactus
