#pragma once

#include <map>
#include <set>

#include <tactus/app/engine.hpp>
#include <tactus/ecs/snapshot.hpp>
#include <tactus/frame/schedule.hpp>

#include "document.hpp"
#include "timeline.hpp"

namespace tactus::editor {

/// The schedule's mode while a scene is edited. An entry of the game's runs then only if it names this mode, or draws.
inline constexpr std::string_view editing_mode = "editing";

/// Decides how much of the game runs, and brings the world back when it stops.
class PlayMode {
public:
    enum class State { editing, playing, paused };

    /// `engine_entries` are those that the schedule had before the game's `setup`.
    PlayMode(Engine& engine, Document& document, const std::vector<std::string>& engine_entries);

    State state() const { return state_; }
    /// The game has thrown, and can only be looked at and stopped.
    bool broken() const { return broken_; }
    /// Whether `App::update` should run in this frame.
    bool game_runs() const { return state_ == State::playing || stepping_; }

    /// Starts the game, or resumes it.
    Result<> play();
    void pause();
    /// Runs one tick in the next frame, and stays paused.
    Result<> step();
    void stop();

    const Timeline& timeline() const { return timeline_; }
    /// Pauses at one of the timeline's positions. Playing goes on from there, also after an exception.
    Result<> seek(std::uint64_t position);
    /// For when the world has been put in another state.
    void restart_timeline() { timeline_.clear(); }
    /// Takes into the running game what has changed on disk.
    Result<> reload_files();

    /// Whether the game's UI is drawn while its scene is edited.
    bool shows_ui = false;

    /// The schedule panel's switch, which is apart from the game's own.
    void switch_entry(const std::string& name, bool on);
    bool is_switched_on(const std::string& name) const { return !switched_off_.contains(name); }

    /// Changes a component of the running game. `stop` takes that back, with everything else.
    Result<> tweak(Entity entity, const ComponentType& type, void* value);
    /// How many components were tweaked in the last run.
    std::size_t tweaks() const { return tweaks_.size(); }
    /// After `stop`: makes them again, as one edit, and writes nothing that the game had changed.
    Result<> keep_tweaks();
    void forget_tweaks() { tweaks_.clear(); }

    /// Before the frame's `drain_inputs`, which settles its time.
    void begin_frame();
    /// The engine's stages from `run_app_update` to `run_scheduler`. It returns what the game threw, if anything.
    Result<> run_stages();

private:
    bool rests(const Entry& entry) const;
    void rest();
    void silence();
    void suspend_entries();
    /// What a failed game has queued may fail too, and must not be left for a restored world.
    void drop_queued_work();
    Error recover_from(const std::string& culprit, std::string_view cause);

    Engine& engine_;
    Document& document_;
    World& world_;
    Schedule& schedule_;
    std::set<std::string, std::less<>> engine_entries_, switched_off_;

    Timeline timeline_{world_};
    State state_ = State::editing;
    bool stepping_ = false, step_wanted_ = false, broken_ = false;
    /// The game's own, while the editor has put others in their place.
    double speed_ = 1;
    std::string mode_;

    /// How things stood before Play.
    std::optional<Snapshot> snapshot_;
    double starting_speed_ = 1;
    std::string scene_path_;
    World::Registrations registrations_;
    Selection selection_;
    /// A component's JSON just before and after the user changed it.
    struct Tweak {
        std::string before, after;
    };
    /// In their order, by the entity's id and the component's name.
    std::map<std::pair<std::string, std::string>, std::vector<Tweak>> tweaks_;
};

}  // namespace tactus::editor
