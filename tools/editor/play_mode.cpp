#include "play_mode.hpp"

#include <algorithm>

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/audio/audio_plugin.hpp>
#include <tactus/core/exceptions.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/input/input.hpp>
#include <tactus/physics/physics_plugin.hpp>
#include <tactus/scene_files/scenes.hpp>
#include <tactus/ui/ui.hpp>
#ifdef TACTUS_AUDIO
#include <tactus/audio/audio_device.hpp>
#endif

#include "authored_transforms.hpp"
#include "edits.hpp"

namespace tactus::editor {
namespace {

/// The engine's entries that act even when time stands still.
constexpr std::array restless_entries{entries::tweens,     entries::track_sounds,  entries::audio_view,
                                      entries::audio,      entries::play_voices,   entries::ui_input,
                                      entries::ui_picking, entries::follow_cameras};

/// What `action` threw, in words.
std::optional<std::string> thrown_by(FunctionRef<void()> action) {
    try {
        action();
        return std::nullopt;
    } catch (...) {
        return describe_exception();
    }
}

}  // namespace

PlayMode::PlayMode(Engine& engine, Document& document, const std::vector<std::string>& engine_entries)
    : engine_(engine),
      document_(document),
      world_(engine.world()),
      schedule_(world_.resource<Schedule>()),
      engine_entries_(engine_entries.begin(), engine_entries.end()),
      mode_(schedule_.mode()) {
    world_.resource<Quality>().learns_while_paused = true;
    // The session says when to reload. This has the scenes remember what the game spawns, for then.
    world_.resource<Scenes>().follow_files(false);
    schedule_.set_mode(editing_mode);
    rest();
}

void PlayMode::rest() {
    auto& time = world_.resource<Time>();
    speed_ = time.speed();
    time.set_speed(0);
    silence();
}

void PlayMode::silence() {
#ifdef TACTUS_AUDIO
    world_.resource<AudioDevice>().play({});
#endif
}

Result<> PlayMode::play() {
    if (state_ == State::playing) return {};
    if (broken_) return fail("the game has thrown an exception, so it can only be stopped");
    if (state_ == State::editing) {
        Result<Snapshot> taken = Snapshot::take(world_);
        if (!taken) return fail_within("the game cannot be played here", taken.error());
        if (Result<> frozen = document_.freeze(); !frozen) return frozen;
        snapshot_ = std::move(*taken);
        selection_ = document_.selection;
        schedule_.checkpoint();
        registrations_ = world_.registrations();
        tweaks_.clear();
        starting_speed_ = speed_;
        scene_path_ = world_.resource<Scenes>().path();
        schedule_.set_mode(mode_);
    }
    world_.resource<Time>().set_speed(speed_);
    // It may start in the middle of a frame.
    timeline_.record();
    state_ = State::playing;
    step_wanted_ = false;
    return {};
}

void PlayMode::pause() {
    if (state_ != State::playing) return;
    state_ = State::paused;
    rest();
}

Result<> PlayMode::step() {
    if (Result<> started = play(); !started) return started;
    pause();
    step_wanted_ = true;
    return {};
}

void PlayMode::drop_queued_work() {
    thrown_by([&] { world_.run_tick([] {}); });
    thrown_by([&] { world_.commands().apply(world_); });
}

Result<> PlayMode::seek(std::uint64_t position) {
    if (state_ == State::editing) return fail("the game is not being played");
    pause();
    if (broken_) {
        broken_ = false;
        drop_queued_work();
        // The tick that threw is not one to look at.
        position = std::min(position, std::max(timeline_.last(), std::uint64_t{1}) - 1);
    }
    auto& time = world_.resource<Time>();
    time.set_speed(speed_);
    stepping_ = true;
    suspend_entries();
    const std::optional<std::string> cause = thrown_by([&] { timeline_.seek(position); });
    Result<> result;
    if (cause) result = std::unexpected(recover_from(std::string(schedule_.failed_entry()), *cause));
    stepping_ = false;
    rest();
    document_.touch_outline();
    return result;
}

Result<> PlayMode::reload_files() {
    if (broken_ || world_.resource<Scenes>().path() != scene_path_) return {};
    return document_.reload_in_play().transform([&](bool reloaded) {
        if (reloaded) timeline_.note_change();
    });
}

void PlayMode::stop() {
    if (state_ == State::editing) return;
    drop_queued_work();
    timeline_.clear();
    schedule_.roll_back();
    world_.roll_back(registrations_);
    snapshot_->restore(world_);
    snapshot_.reset();
    schedule_.set_mode(editing_mode);
    rest();
    speed_ = starting_speed_;
    state_ = State::editing;
    broken_ = step_wanted_ = stepping_ = false;
    document_.selection = std::move(selection_);
    document_.thaw();
}

void PlayMode::switch_entry(const std::string& name, bool on) {
    if (on) {
        switched_off_.erase(name);
    } else {
        switched_off_.insert(name);
    }
}

Result<> PlayMode::tweak(Entity entity, const ComponentType& type, void* value) {
    const auto& scenes = world_.resource<Scenes>();
    const std::string id(scenes.id_of(entity)), name(type.description().name);
    std::string before = scenes.component_text(entity, name);
    if (Result<> written = write_value(world_, entity, type, value); !written) return written;
    timeline_.note_change();
    std::string after = scenes.component_text(entity, name);
    if (id.empty() || scenes.path() != scene_path_ || before.empty() || before == after) return {};
    tweaks_[{id, name}].emplace_back(std::move(before), std::move(after));
    return {};
}

Result<> PlayMode::keep_tweaks() {
    if (state_ != State::editing) return fail("stop the game first");
    document_.end_gesture();
    auto& scenes = world_.resource<Scenes>();
    Changes changes;
    Result<> result;
    for (const auto& [subject, tweaks] : std::exchange(tweaks_, {})) {
        const auto& [id, name] = subject;
        const Entity entity = scenes.find(id);
        Change change{Change::Kind::component, {id}, name, entity ? scenes.component_text(entity, name) : ""};
        if (change.before.empty()) continue;
        for (const Tweak& tweak : tweaks) {
            const Result<> made = scenes.change_component(entity, name, tweak.before, tweak.after, Scenes::Grain::axis);
            if (result) result = made;
        }
        change.after = current_side(world_, change);
        changes.push_back(std::move(change));
    }
    // One that is refused takes none of the others with it.
    document_.record("Keep tweaks", std::move(changes));
    return result;
}

bool PlayMode::rests(const Entry& entry) const {
    if (switched_off_.contains(entry.name())) return true;
    if (game_runs()) return false;
    if (!engine_entries_.contains(entry.name()))
        return entry.phase() != phases::output && !std::ranges::contains(entry.modes(), editing_mode);
    return entry.name() == entries::run_ticks || std::ranges::contains(restless_entries, entry.name()) ||
           (state_ == State::editing && !shows_ui && entry.name() == entries::ui_paint);
}

void PlayMode::suspend_entries() {
    for (const std::string& name : schedule_.names()) {
        Entry& entry = schedule_.entry(name);
        entry.suspended(rests(entry));
    }
}

Error PlayMode::recover_from(const std::string& culprit, std::string_view cause) {
    world_.resource<Input>().end_tick();
    // One that fails while the game rests would do so in every frame.
    if (!game_runs() && schedule_.contains(culprit)) switch_entry(culprit, false);
    pause();
    broken_ = state_ != State::editing;
    return {text("'{}' threw: {}", culprit, cause)};
}

void PlayMode::begin_frame() {
    stepping_ = std::exchange(step_wanted_, false);
    if (state_ == State::playing) timeline_.record();
    if (stepping_) world_.resource<Time>().step_once();
}

Result<> PlayMode::run_stages() {
    auto& time = world_.resource<Time>();
    Result<> result;
    if (const auto cause = thrown_by([&] { engine_.run_app_update(); }))
        result = std::unexpected(recover_from("update", *cause));
    engine_.begin_render_frame();
    if (state_ == State::editing) AuthoredTransforms::note(world_);
    stepping_ = stepping_ && !broken_;
    suspend_entries();
    if (const auto cause = thrown_by([&] { engine_.run_scheduler(); })) {
        const std::string_view culprit = schedule_.failed_entry();
        result = std::unexpected(recover_from(std::string(culprit.empty() ? "the schedule" : culprit), *cause));
    }
    const bool stepped = std::exchange(stepping_, false);
    if (stepped && state_ == State::paused) {
        if (time.speed() > 0) {
            rest();
        } else {
            silence();
        }
    }
    return result;
}

}  // namespace tactus::editor
