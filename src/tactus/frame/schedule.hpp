#pragma once

#include <memory>
#include <string>
#include <vector>

#include <tactus/core/clock.hpp>
#include <tactus/frame/agent.hpp>
#include <tactus/frame/entry.hpp>
#include <tactus/frame/flow.hpp>
#include <tactus/frame/plugin.hpp>
#include <tactus/frame/system.hpp>

namespace tactus {

/// Puts a drain after the phase's other agents too, so that their lanes still prepare together.
inline constexpr int drain_priority = -100;

/// Two entries of one phase that touch the same thing, with nothing but the order of their adding to order them.
struct Ambiguity {
    std::string first, second, over;
};

/// The resource that says what runs in a frame, and in what order. Entries that do not conflict run together, with
/// the result of running them one by one. Edits hold from its next run, so one made in `update` holds in that frame.
/// Those to the tick hold from the next tick.
class Schedule {
public:
    /// Adds Time and the entries `run_ticks` and `apply_commands`. Services that it needs and `world` lacks are
    /// provided: Clock, Telemetry and Quality.
    explicit Schedule(World& world);
    ~Schedule();

    // Adding. A name is used once.

    /// In the Observe phase, unless the entry is told otherwise.
    Entry& add(std::string name, const SystemSource& system);
    /// Systems of one phase that run one after the other, in this order.
    void add_chain(std::string_view phase, std::initializer_list<std::pair<std::string_view, SystemSource>> systems);
    /// Right beside `anchor`, in its phase.
    Entry& insert_before(std::string_view anchor, std::string name, const SystemSource& system);
    Entry& insert_after(std::string_view anchor, std::string name, const SystemSource& system);
    /// A system with several levels, cheapest first, of which the governor picks one for each frame.
    Entry& add_adaptive(std::string name, const std::vector<SystemLevel>& levels);
    /// Runs alone, before the phase's other entries.
    Entry& add_hook(std::string_view phase, std::string name, const SystemSource& hook);

    template <class AgentType>
    Entry& add_agent() {
        return add_agent(std::make_unique<AgentType>());
    }
    /// In the Output phase, unless the entry is told otherwise.
    template <class FlowType>
    Entry& add_flow(std::string name);
    /// Calls `drain(world, output)` if a lane has written the output.
    /// In the Output phase, unless the entry is told otherwise; order it `after` the agent.
    template <class Output, class Drain>
    Entry& add_drain(std::string name, Drain drain);

    template <class PluginType, class... Arguments>
    PluginType& add_plugin(Arguments&&... arguments) {
        return static_cast<PluginType&>(
            add_plugin(std::make_unique<PluginType>(std::forward<Arguments>(arguments)...)));
    }
    /// The agent will stand in for the one of its name, when that is added.
    void replace_agent(std::unique_ptr<Agent> agent);
    void add_phase(std::string name, std::string_view after);

    // Editing

    bool contains(std::string_view name) const;
    Entry& entry(std::string_view name);
    void remove(std::string_view name);
    /// The entry keeps its name and its place.
    Entry& replace(std::string_view name, const SystemSource& system);
    /// Puts the entry right beside `anchor`, and forgets the order that it had to other entries.
    void move_before(std::string_view name, std::string_view anchor) { move(name, anchor, false); }
    void move_after(std::string_view name, std::string_view anchor) { move(name, anchor, true); }

    const std::string& mode() const { return mode_; }
    void set_mode(std::string_view mode);

    /// Systems that could run together do so only if that would save more than this, as waking threads takes time too.
    Duration parallel_threshold = std::chrono::microseconds(30);

    // Looking

    /// Of all entries, in the order of their adding.
    std::vector<std::string> names() const;
    /// The frame's, in order. The tick is not among them.
    const std::vector<std::string>& phases() const { return phases_; }
    Completion completion(std::string_view name) const;
    /// The entries of the phase that run in this mode, in order.
    std::vector<std::string> order(std::string_view phase);
    std::vector<Ambiguity> ambiguities();
    /// Each phase with its entries and what each waits for, then the ambiguities.
    std::string describe();

    // For whoever runs the frame

    /// Called for each tick that is due, in place of `run_tick`, which it has to call.
    std::function<void()> on_tick_due;
    /// Called after each tick and its commands.
    std::function<void()> after_tick;
    /// Called with the name of each system or hook that has run outside a tick. While it is set, those run one by one.
    std::function<void(const std::string&)> after_system;

    /// The same for those of a tick.
    std::function<void(const std::string&)> after_tick_system;
    /// Runs one of the ticks that are due. It needs no frame, and initialises nothing of one.
    void run_tick();
    /// Checks and orders the entries, and initialises new flows and lanes. `run` does so too when it must.
    void compile();
    /// Runs the phases once. A system's exception ends the run and is passed on.
    void run();
    /// The entry whose exception ended the last run, or an empty name.
    std::string_view failed_entry() const;
    /// The frame's bus and deck, or in a tick the tick's.
    LaneBus& bus() { return world_.in_tick() ? tick_bus_ : frame_bus_; }
    OutputDeck& deck() { return world_.in_tick() ? tick_deck_ : frame_deck_; }
    /// Empties the bus and the deck, once their outputs have been taken.
    void end_frame();
    /// Notes the entries with their order and settings, the phases and the plugins, for `roll_back`.
    void checkpoint();
    /// Takes back every edit since the last checkpoint, and forgets that. It is for between runs.
    void roll_back();
    /// Shuts the plugins down, and destroys the entries, newest first.
    void shutdown();

private:
    friend detail::Planner;
    friend detail::Runner;
    using Entries = std::vector<std::unique_ptr<Entry>>;
    struct Checkpoint;

    void retire(std::unique_ptr<Entry> entry);
    Entry& add(std::string name, std::string_view phase, Entry::Kind kind);
    void add_system(Entry& entry, const SystemSource& system);
    Entry& add_agent(std::unique_ptr<Agent> agent);
    Entry& add_flow(std::string name, TypeIndex view, std::function<void()> initialize, const SystemSource& project);
    Plugin& add_plugin(std::unique_ptr<Plugin> plugin);
    Entry* find(std::string_view name) const;
    Entries::iterator position(std::string_view name);
    void move(std::string_view name, std::string_view anchor, bool after);
    Entry& place(std::string_view name, std::string_view anchor, bool after);

    World& world_;
    std::vector<std::string> phases_;
    std::string mode_{modes::playing};
    std::vector<std::unique_ptr<Plugin>> plugins_;
    LaneBus frame_bus_, tick_bus_;
    OutputDeck frame_deck_, tick_deck_;
    /// In the order of adding.
    Entries entries_;
    /// What was removed or replaced lasts until the next compile, as it may be running.
    Entries retired_;
    std::shared_ptr<Checkpoint> checkpoint_;
    /// Others may still be ordered against these.
    std::vector<std::string> removed_names_;
    std::vector<std::pair<Offer, std::unique_ptr<Agent>>> replacements_;
    bool changed_ = true;
    std::unique_ptr<detail::Runner> runner_;
};

template <class FlowType>
Entry& Schedule::add_flow(std::string name) {
    using View = typename FlowType::View;
    const std::shared_ptr<Flow<View>> flow = std::make_shared<FlowType>();
    return add_flow(
        std::move(name), type_index<View>(), [this, flow] { flow->initialize(world_); },
        [this, flow](const World& world) { bus().publish(flow->project(world)); });
}

template <class Output, class Drain>
Entry& Schedule::add_drain(std::string name, Drain drain) {
    Entry& added = add(std::move(name), [this, drain = std::move(drain)](World& world) mutable {
        if (Output* output = deck().written<Output>()) drain(world, *output);
    });
    return added.in(phases::output);
}

}  // namespace tactus
