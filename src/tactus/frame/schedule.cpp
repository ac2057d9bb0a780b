// Editing the schedule. Planner orders it, and Runner runs it.
#include <algorithm>

#include <tactus/core/log.hpp>
#include <tactus/frame/detail/agent_driver.hpp>
#include <tactus/frame/detail/runner.hpp>
#include <tactus/frame/quality.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/telemetry.hpp>
#include <tactus/frame/time.hpp>

namespace tactus {

Schedule::Schedule(World& world) : world_(world) {
    using namespace phases;
    for (const std::string_view phase : {init, observe, transform, mutate, output, finalize})
        phases_.emplace_back(phase);
    Services& services = world.services();
    services.provide_default<Clock, SystemClock>();
    services.provide_default<Telemetry>();
    services.provide_default<Quality>();
    if (!world.find_resource<Time>()) world.add_resource<Time>();
    world.add_to_snapshots(
        [&time = world.resource<Time>()] { return [&time, earlier = time] { time.return_to(earlier); }; });
    runner_ = std::make_unique<detail::Runner>(*this);

    add(std::string(entries::run_ticks), [this] { runner_->run_ticks(); }).in(transform).timing_->encloses_others =
        true;
    // A game's own entries in Mutate come before it, unless they say otherwise.
    add(std::string(entries::apply_commands), [](World& all) { all.commands().apply(all); }).in(mutate).priority(-100);
}

Schedule::~Schedule() {
    while (!entries_.empty()) entries_.pop_back();
}

void Schedule::shutdown() {
    for (std::size_t i = plugins_.size(); i-- > 0;) plugins_[i]->shutdown(world_);
    end_frame();
    checkpoint_.reset();
    while (!entries_.empty()) entries_.pop_back();
    while (!plugins_.empty()) plugins_.pop_back();
    changed_ = true;
}

Entry* Schedule::find(std::string_view name) const {
    const auto found = std::ranges::find(entries_, name, &Entry::name_);
    return found == entries_.end() ? nullptr : found->get();
}

Schedule::Entries::iterator Schedule::position(std::string_view name) {
    const auto found = std::ranges::find(entries_, name, &Entry::name_);
    if (found == entries_.end()) misuse("the schedule has no entry called '{}'", name);
    return found;
}

bool Schedule::contains(std::string_view name) const { return find(name) != nullptr; }

Entry& Schedule::entry(std::string_view name) { return **position(name); }

Entry& Schedule::add(std::string name, std::string_view phase, Entry::Kind kind) {
    if (name.empty()) misuse("a schedule entry needs a name");
    if (contains(name)) misuse("the schedule already has an entry called '{}'", name);
    Entry& added = *entries_.emplace_back(new Entry(std::move(name), phase, kind, changed_));
    added.of_game_ = world_.game_started() || added.name_ == entries::fixed_update;
    added.timing_ = &world_.services().get<Telemetry>().timing(added.name_);
    return added.changed();
}

void Schedule::add_system(Entry& entry, const SystemSource& system) {
    // Its event readers take its name.
    const AccessScope scope({.system = entry.name_});
    entry.systems_.push_back(system.make(world_, *entry.commands_));
}

Entry& Schedule::add(std::string name, const SystemSource& system) {
    Entry& added = add(std::move(name), phases::observe, Entry::Kind::system);
    add_system(added, system);
    return added;
}

void Schedule::add_chain(std::string_view phase,
                         std::initializer_list<std::pair<std::string_view, SystemSource>> systems) {
    std::string_view previous;
    for (const auto& [name, system] : systems) {
        Entry& added = add(std::string(name), system).in(phase);
        if (!previous.empty()) added.after(previous);
        previous = name;
    }
}

Entry& Schedule::add_hook(std::string_view phase, std::string name, const SystemSource& hook) {
    Entry& added = add(std::move(name), hook).in(phase);
    added.kind_ = Entry::Kind::hook;
    return added;
}

Entry& Schedule::add_adaptive(std::string name, const std::vector<SystemLevel>& levels) {
    control::Knob knob{name};
    for (const SystemLevel& level : levels) {
        const double guess_ms = level.cpu_ms > 0 ? level.cpu_ms : 0.25 * static_cast<double>(knob.levels.size() + 1);
        knob.levels.push_back({.name = level.name, .quality = level.quality, .cost = {.cpu_ms = guess_ms}});
    }
    if (contains(name)) misuse("the schedule already has an entry called '{}'", name);
    const int number = world_.services().get<Quality>().add_knob(std::move(knob));
    Entry& added = add(std::move(name), phases::observe, Entry::Kind::system);
    added.knob_ = number;
    for (const SystemLevel& level : levels) add_system(added, level.system);
    return added;
}

void Schedule::replace_agent(std::unique_ptr<Agent> agent) {
    Offer offer = agent->offer();
    if (contains(offer.name))
        misuse("the agent '{}' has been added already: replace it in the bootstrap hook", offer.name);
    replacements_.emplace_back(std::move(offer), std::move(agent));
}

Entry& Schedule::add_agent(std::unique_ptr<Agent> agent) {
    Offer offer = agent->offer();
    const auto replacement =
        std::ranges::find(replacements_, offer.name, [](const auto& pair) { return pair.first.name; });
    if (replacement != replacements_.end()) {
        std::tie(offer, agent) = std::move(*replacement);
        replacements_.erase(replacement);
    }
    if (contains(offer.name)) misuse("the schedule already has an entry called '{}'", offer.name);
    auto driver = std::make_unique<detail::AgentDriver>(std::move(agent), offer, world_.services());

    Entry& added = add(offer.name, offer.phase, Entry::Kind::agent).importance(offer.importance);
    for (const std::string_view other : offer.after) added.after(other);
    added.knob_ = driver->knob();
    added.initialize_ = [this, lanes = driver.get()] { lanes->initialize(world_.services()); };
    added.agent_ = std::move(driver);
    return added;
}

Entry& Schedule::add_flow(std::string name, TypeIndex view, std::function<void()> initialize,
                          const SystemSource& project) {
    Entry& added = add(std::move(name), project).in(phases::output).isolated();
    added.kind_ = Entry::Kind::flow;
    added.initialize_ = std::move(initialize);
    // Makes the view's slot now, as flows publish from several threads.
    for (LaneBus* each : {&frame_bus_, &tick_bus_}) each->publish(view, nullptr);
    return added;
}

Plugin& Schedule::add_plugin(std::unique_ptr<Plugin> plugin) {
    Plugin& added = *plugins_.emplace_back(std::move(plugin));
    added.install(world_);
    return added;
}

void Schedule::add_phase(std::string name, std::string_view after) {
    if (name == phases::tick || std::ranges::contains(phases_, name))
        misuse("there is already a phase called '{}'", name);
    const auto anchor = std::ranges::find(phases_, after);
    if (anchor == phases_.end())
        misuse("the phase '{}' cannot follow '{}', which is not a phase of the frame", name, after);
    phases_.insert(anchor + 1, std::move(name));
    changed_ = true;
}

Entry& Schedule::place(std::string_view name, std::string_view anchor, bool after) {
    if (name == anchor) misuse("'{}' cannot be put beside itself", name);
    const Entry& beside = entry(anchor);
    Entry& placed = entry(name).in(beside.phase_).importance(beside.importance_).priority(beside.priority_);
    // Being next to an optional entry is no reason to be skipped.
    if (placed.importance_ == Importance::optional) placed.importance_ = Importance::normal;
    const auto old_position = position(name);
    std::unique_ptr<Entry> owner = std::move(*old_position);
    entries_.erase(old_position);
    entries_.insert(position(anchor) + (after ? 1 : 0), std::move(owner));

    return after ? placed.after(anchor) : placed.before(anchor);
}

Entry& Schedule::insert_before(std::string_view anchor, std::string name, const SystemSource& system) {
    const Entry& beside = entry(anchor);
    return place(add(std::move(name), system).name_, beside.name_, false);
}

Entry& Schedule::insert_after(std::string_view anchor, std::string name, const SystemSource& system) {
    const Entry& beside = entry(anchor);
    return place(add(std::move(name), system).name_, beside.name_, true);
}

void Schedule::move(std::string_view name, std::string_view anchor, bool after) {
    Entry& moved = entry(name);
    const Entry& beside = entry(anchor);
    moved.after_ = moved.needs_;
    moved.before_.clear();
    for (const auto& other : entries_) {
        if (!std::ranges::contains(other->needs_, name)) std::erase(other->after_, name);
        std::erase(other->before_, name);
    }
    place(moved.name_, beside.name_, after);
}

void Schedule::remove(std::string_view name) {
    const auto found = position(name);
    if (!std::ranges::contains(removed_names_, name)) removed_names_.emplace_back(name);
    retire(std::move(*found));
    entries_.erase(found);
    changed_ = true;
}

Entry& Schedule::replace(std::string_view name, const SystemSource& system) {
    const auto found = position(name);
    const Entry& old = **found;
    const Entry::Kind kind = old.kind_ == Entry::Kind::hook ? Entry::Kind::hook : Entry::Kind::system;
    std::unique_ptr<Entry> fresh(new Entry(old.name_, old.phase_, kind, changed_));
    add_system(*fresh, system);
    fresh->of_game_ = world_.game_started();
    std::tie(fresh->after_, fresh->before_, fresh->needs_, fresh->modes_) =
        std::tie(old.after_, old.before_, old.needs_, old.modes_);
    fresh->importance(old.importance_).priority(old.priority_).enabled(old.enabled_).suspended(old.suspended_).timing_ =
        old.timing_;
    retire(std::exchange(*found, std::move(fresh)));
    return **found;
}

void Schedule::set_mode(std::string_view mode) {
    if (mode == mode_) return;
    mode_ = mode;
    changed_ = true;
}

Completion Schedule::completion(std::string_view name) const {
    if (const Entry* found = find(name)) return found->completion_.load(std::memory_order_relaxed);
    if (!std::ranges::contains(removed_names_, name)) misuse("the schedule has no entry called '{}'", name);
    return Completion::not_run;
}

void Schedule::compile() { runner_->compile(); }

void Schedule::run_tick() { runner_->run_tick(); }

void Schedule::run() { runner_->run_frame(); }

std::string_view Schedule::failed_entry() const { return runner_->failed_entry(); }

void Schedule::end_frame() {
    frame_bus_.clear();
    frame_deck_.clear();
    // A tick that threw has left its own.
    tick_bus_.clear();
    tick_deck_.clear();
}

}  // namespace tactus
