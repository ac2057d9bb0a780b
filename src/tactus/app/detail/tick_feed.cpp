#include <algorithm>
#include <map>

#include <tactus/app/detail/state_settings.hpp>
#include <tactus/app/detail/tick_feed.hpp>
#include <tactus/app/engine.hpp>
#include <tactus/core/files.hpp>
#include <tactus/core/log.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>

#ifdef TACTUS_UI
#include <tactus/ui/ui.hpp>
#endif

namespace tactus::detail {

Result<std::unique_ptr<TickFeed>> TickFeed::create(World& world, Settings& settings) {
    std::optional<Recording> replay;
    if (!settings.replay.empty()) {
        Result<Recording> loaded = Recording::load(settings.replay);
        if (!loaded) return std::unexpected(loaded.error());
        replay = std::move(*loaded);
        if (!replay->complete()) {
            world.resource<Log>().note("{}: the recording is cut short, after {} whole ticks", settings.replay,
                                       replay->ticks());
        }
        settings.seed = replay->header().seed;
        settings.ticks = std::min(settings.ticks.value_or(replay->ticks()), replay->ticks());
    }
    return std::make_unique<TickFeed>(world, settings, std::move(replay));
}

TickFeed::TickFeed(World& world, const Settings& settings, std::optional<Recording> replay)
    : world_(world),
      settings_(settings),
      simulation_(world.add_resource<Simulation>(world, settings.seed)),
      input_(world.resource<Input>()),
      replay_(std::move(replay)) {
    simulation_.on_tick_due = [this] { run_tick(); };
    auto& schedule = world.resource<Schedule>();
    schedule.add(std::string(entries::reset_input), [this] { input_.end_frame(); }).in(phases::finalize).priority(-100);
}

void TickFeed::trust_present_entries() {
    trusted_ = world_.resource<Schedule>().names();
    // What these apply and call is the game's.
    std::erase(trusted_, entries::apply_commands);
#ifdef TACTUS_UI
    std::erase(trusted_, entries::ui_input);
#endif
}

Result<> TickFeed::start() {
    if (Result<> read = read_first_state(simulation_, settings_); !read) return read;
    if (!replay_ && settings_.record.empty()) return {};
    guarding_ = !settings_.record.empty();
    const RecordingHeader header = header_now();
    if (replay_ && replay_->header().tick_rate != header.tick_rate) {
        return fail("{}: it was recorded at {} ticks a second, and the game has {}", settings_.replay,
                    replay_->header().tick_rate, header.tick_rate);
    }
    if (replay_ && replay_->header().state_hash != header.state_hash && !excuse_difference()) {
        return fail(
            "{}: the replay differs before its first tick: it is of another game, or of this one set up otherwise",
            settings_.replay);
    }
    if (!guarding_) return {};
    Result<Recorder> opened = Recorder::open(settings_.record, header);
    if (!opened) return std::unexpected(opened.error());
    recorder_ = std::move(*opened);
    world_.resource<Schedule>().after_system = [this](const std::string& name) {
        if (!std::ranges::contains(trusted_, name)) check_untouched_by(name);
    };
    return {};
}

Result<> TickFeed::finish() { return recorder_ ? recorder_->close() : Result<>{}; }

RecordingHeader TickFeed::header_now() {
    return {settings_.seed, static_cast<std::uint32_t>(world_.resource<Time>().tick_rate()), hash_and_remember()};
}

void TickFeed::hand_ticks_to(TickSource* source) {
    source_ = source;
    // The comparing of hashes finds such changes instead.
    guarding_ = false;
}

void TickFeed::record(const Input::Tick& input, std::uint64_t hash) {
    if (!recorder_) return;
    if (source_) tick_bindings_ = input_.bindings();
    recorder_->add_tick(input.events, tick_bindings_, hash, input.players);
    has_recorded_ = true;
}

void TickFeed::note_foreign_state(std::string_view bytes) {
    if (!recorder_) return;
    const Log& log = world_.resource<Log>();
    const std::string& file = settings_.record;
    or_throw(std::exchange(recorder_, std::nullopt)->close());
    if (has_recorded_) return log.note("{}: the recording ends here, since the game has taken another's state", file);
    or_throw(write_file(file + ".state", bytes));
    recorder_ = or_throw(Recorder::open(file, header_now()));
    log.note("{0}: it starts from another's state, so replay it with --read-state {0}.state", file);
}

void TickFeed::run_tick() {
    if (source_) return source_->run_tick();
    const Recording::Tick* recorded = replay_ ? &replay_->next() : nullptr;
    if (recorded) {
        input_.drop_waiting();
        if (input_.bindings() != recorded->bindings) input_.rebind(recorded->bindings);
    }
    if (recorder_ && tick_bindings_ != input_.bindings()) tick_bindings_ = input_.bindings();
    const Input::Tick& input = recorded ? static_cast<const Input::Tick&>(*recorded) : input_.take_tick();
    run_checked_tick(simulation_, input, settings_);

    const std::uint64_t hash = recorded || recorder_ ? hash_and_remember() : 0;
    record(input, hash);
    if (!recorded || hash == recorded->state_hash || excuse_difference()) return;
    throw std::runtime_error(text("{}: the replay first differs at tick {}: the state hash is {:016x}, and was {:016x}",
                                  settings_.replay, world_.resource<Time>().ticks_run() - 1, hash,
                                  recorded->state_hash));
}

bool TickFeed::excuse_difference() {
    const std::uint32_t recorded = replay_->header().simulation;
    if (recorded == simulation_version) return false;
    if (!excused_) {
        world_.resource<Log>().warning(
            "{}: its hashes no longer apply: it was recorded with version {} of the simulation, and this is version "
            "{}. "
            "Its input plays on unchecked",
            settings_.replay, recorded, simulation_version);
    }
    excused_ = true;
    return true;
}

std::uint64_t TickFeed::hash_and_remember() {
    if (!guarding_) return world_.state_hash();
    digests_.clear();
    return hash_ =
               world_.state_hash([&](Entity entity, std::uint64_t digest) { digests_.emplace_back(entity, digest); });
}

void TickFeed::check_untouched_by(std::string_view system) {
    if (!guarding_ || world_.state_hash() == hash_) return;
    guarding_ = false;
    world_.resource<Log>().warning("'{}' {} outside a tick, so {} will not replay exactly; do that in fixed_update",
                                   system, first_difference(), settings_.record);
}

std::string TickFeed::first_difference() const {
    std::map<Entity, std::uint64_t> before(digests_.begin(), digests_.end());
    std::string difference;
    world_.state_hash([&](Entity entity, std::uint64_t digest) {
        const auto known = before.extract(entity);
        if (difference.empty() && (!known || known.mapped() != digest))
            difference = (known ? "changed " : "spawned ") + to_string(entity);
    });
    if (!difference.empty()) return difference;
    return before.empty() ? "changed simulated state that is no entity's, such as Random,"
                          : "despawned " + to_string(before.begin()->first);
}

}  // namespace tactus::detail
