#include <algorithm>

#include <tactus/frame/detail/agent_driver.hpp>
#include <tactus/frame/detail/runner.hpp>

#ifdef TACTUS_TRACY
#include <tracy/Tracy.hpp>
#define TACTUS_ZONE(entry) ZoneTransientN(zone, (entry).name().c_str(), true)
#else
#define TACTUS_ZONE(entry)
#endif

namespace tactus::detail {
namespace {

/// An optional entry runs after this many skips, whatever the time.
constexpr int most_skips_in_a_row = 7;

/// About what it costs to have a step run on another thread.
constexpr Duration cost_of_handing_over = std::chrono::microseconds(2);

void remember_saving(Group& group, Duration saving) {
    // Quick to rise and slow to fall, so that work which comes in bursts finds the workers in use.
    group.saving = std::max(saving, group.saving - group.saving / 4);
}

}  // namespace

Runner::Runner(Schedule& schedule)
    : schedule_(schedule),
      world_(schedule.world_),
      time_(world_.resource<Time>()),
      clock_(world_.resource<Clock>()),
      workers_(world_.resource<Workers>()),
      quality_(world_.resource<Quality>()),
      telemetry_(world_.resource<Telemetry>()) {}

void Runner::compile() {
    if (running_) misuse("the schedule cannot be compiled or run while it is running");
    if (!schedule_.changed_ && !frame_stale_) return;
    if (!schedule_.replacements_.empty()) {
        misuse("there is no agent called '{}' to replace", schedule_.replacements_.front().first.name);
    }
    Planner::check_references(schedule_);
    phases_.clear();
    for (const std::string& phase : schedule_.phases_) phases_.push_back(Planner::plan(schedule_, phase));
    for (const auto& entry : schedule_.entries_) {
        if (entry->initialize_) std::exchange(entry->initialize_, nullptr)();
    }
    plan_tick();
    schedule_.retired_.clear();
    schedule_.changed_ = frame_stale_ = false;

    adaptive_.clear();
    const auto list_adaptive = [&](const PhasePlan& phase) {
        for (const Group& group : phase.groups) {
            for (const Step& step : group.steps) {
                if (step.entry->knob_ >= 0) adaptive_.push_back(step.entry);
            }
        }
    };
    std::ranges::for_each(phases_, list_adaptive);
    list_adaptive(tick_);
    admitted_agents_.reserve(adaptive_.size());
    if (tick_knob_ < 0) {
        constexpr control::Cost guess{.cpu_ms = 0.5};
        tick_knob_ = quality_.add_knob({std::string(entries::run_ticks), {{.name = "every tick", .fixed = guess}}});
        quality_.set_workload(tick_knob_, {});
    }
}

void Runner::plan_tick() {
    tick_ = Planner::plan(schedule_, phases::tick);
    if (progress_.size() < schedule_.entries_.size()) progress_ = std::vector<Progress>(schedule_.entries_.size());
    for (const auto& entry : schedule_.entries_) {
        if (entry->initialize_ && entry->phase_ == phases::tick) std::exchange(entry->initialize_, nullptr)();
    }
}

void Runner::run_frame() {
    compile();
    failed_entry_.clear();
    for (const auto& entry : schedule_.entries_)
        entry->completion_.store(Completion::not_run, std::memory_order_relaxed);
    choose_levels();
    // On a clock that is not real, time is never spent.
    deadline_ = time_.capped() ? time_.frame_start + quality_.frame_interval() : Duration::max();

    running_ = true;
    try {
        for (PhasePlan& phase : phases_) run_phase(phase);
        world_.commands().apply(world_);
        world_.settle();
    } catch (...) {
        running_ = false;
        // What systems have queued must not stay for their next run, which may be in a restored world.
        for (const auto& entry : schedule_.entries_)
            hand_over_commands({.entry = entry.get(), .commands = entry->commands_.get()});
        throw;
    }
    running_ = false;
}

void Runner::choose_levels() {
    quality_.begin_frame();
    const double ticks_a_second = time_.tick_rate() * time_.speed() + time_.repeated_ticks_a_second;
    quality_.expect_in_ticks(tick_knob_, ticks_a_second);
    for (const Entry* entry : adaptive_) {
        if (entry->phase_ == phases::tick) {
            quality_.expect_in_ticks(entry->knob_, ticks_a_second);
        } else if (entry->agent_) {
            quality_.expect(entry->knob_);
        } else {
            quality_.set_workload(entry->knob_, {entry->workload_ ? entry->workload_(world_) : 1});
        }
    }
    quality_.choose();
    for (Entry* entry : adaptive_) {
        // The order of the tick is part of the simulation.
        const int shift = entry->phase_ == phases::tick ? 0 : quality_.governor().importance_shift(entry->knob_);
        if (entry->importance_shift_ != shift) {
            entry->importance_shift_ = shift;
            schedule_.changed_ = true;
        }
    }
}

void Runner::run_tick() {
    // An edit that one tick makes holds for the next, whether or not that falls in the same frame.
    if (schedule_.changed_) {
        Planner::check_references(schedule_);
        plan_tick();
        schedule_.changed_ = false;
        frame_stale_ = true;
    }
    time_.begin_tick();
    world_.run_tick([&] { run_phase(tick_); });
    if (schedule_.after_tick) schedule_.after_tick();
    schedule_.tick_bus_.clear();
    schedule_.tick_deck_.clear();
    time_.end_tick();
}

void Runner::run_ticks() {
    if (time_.ticks_due() == 0) return;
    const Duration start = clock_.now();
    Duration now = start;
    while (time_.ticks_due() != 0) {
        const Duration tick_start = now;
        const double agents_before_ms = quality_.recorded_ms();
        if (schedule_.on_tick_due) {
            schedule_.on_tick_due();
        } else {
            run_tick();
        }
        now = clock_.now();
        quality_.tick_ms = to_milliseconds(now - tick_start);
        const Duration agents = from_seconds((quality_.recorded_ms() - agents_before_ms) / 1000);
        quality_.record(tick_knob_, 0, std::max(now - tick_start - agents, Duration{}));
        // Ticks that cost more than they cover would make every frame longer than the last.
        if (time_.ticks_due() == 0 || !time_.may_drop_ticks()) continue;
        const Duration allowed = std::max(quality_.frame_interval(), from_seconds(1.0 / time_.tick_rate())) * 3 / 2;
        if (now - start > allowed) time_.drop_ticks();
    }
}

[[gnu::always_inline]] inline void Runner::run_system(const Step& step, Duration& now) {
    if (step.may_be_skipped && !admit(step, now)) return;
    Entry& entry = *step.entry;
    const int level = step.system ? 0 : quality_.level(entry.knob_);
    // The levels are one reader between them.
    for (int other = 0; !step.system && other < std::ssize(entry.systems_); ++other) {
        if (other != level) entry.systems_[other]->skip_events();
    }
    {
        TACTUS_ZONE(entry);
        const AccessScope scope({&entry.access_, step.timing->name, nullptr, entry.commands_.get(),
                                 entry.of_game_ && world_.in_tick() ? &world_ : nullptr});
        (step.system ? step.system : entry.systems_[level].get())->run(world_);
    }
    const Duration start = std::exchange(now, clock_.now());
    telemetry_.record(*step.timing, start, now);
    if (!step.system) quality_.record(entry.knob_, level, now - start);
    entry.completion_.store(Completion::ran, std::memory_order_relaxed);
    if (watcher()) {
        watcher()(entry.name_);
        now = clock_.now();
    }
}

void Runner::run_phase(PhasePlan& phase) {
    for (Group& group : phase.groups) {
        if (time_.tick_cut_short()) return;
        if (group.kind == Group::Kind::agents) {
            run_agents(group);
        } else if (group.kind == Group::Kind::shared) {
            run_shared(group);
        } else {
            run_in_series(group);
        }
    }
}

bool Runner::admit(const Step& step, Duration now) {
    Entry& entry = *step.entry;
    const bool optional =
        entry.importance_ == Importance::optional && entry.importance_shift_ <= 0 && !world_.in_tick();
    const bool out_of_time = optional && now > deadline_ && entry.skips_in_a_row_ < most_skips_in_a_row;
    const bool lacking = std::ranges::any_of(step.needs, [](const Entry* needed) {
        return !needed || needed->completion_.load(std::memory_order_relaxed) != Completion::ran;
    });
    if (!out_of_time && !lacking) {
        entry.skips_in_a_row_ = 0;
        return true;
    }
    entry.skips_in_a_row_ = std::min(entry.skips_in_a_row_ + 1, most_skips_in_a_row);
    ++entry.timing_->skips;
    entry.completion_.store(Completion::skipped, std::memory_order_relaxed);
    return false;
}

void Runner::hand_over_commands(const Step& step) {
    if (step.commands->empty()) return;
    world_.commands().run([commands = step.entry->commands_](World& world) { commands->apply(world); });
}

void Runner::fail(Entry& entry, const std::exception_ptr& failure) {
    entry.completion_.store(Completion::failed, std::memory_order_relaxed);
    if (failed_entry_.empty()) failed_entry_ = entry.name_;
    std::rethrow_exception(failure);
}

void Runner::run_shared(Group& group) {
    const bool together =
        group.branches && group.saving >= schedule_.parallel_threshold && workers_.threads() > 1 && !watcher();
    world_.share([&] { remember_saving(group, together ? run_in_parallel(group) : run_in_series(group)); });
    for (const Step& step : group.steps) hand_over_commands(step);
}

Duration Runner::run_in_series(const Group& group) {
    const Duration start = clock_.now();
    Duration now = start, longest{};
    for (const Step& step : group.steps) {
        const Duration before = now;
        try {
            run_system(step, now);
        } catch (...) {
            fail(*step.entry, std::current_exception());
        }
        longest = std::max(longest, now - before);
        if (group.kind == Group::Kind::alone) hand_over_commands(step);
        if (time_.tick_cut_short()) break;
    }
    return now - start - longest - cost_of_handing_over * std::ssize(group.steps);
}

Duration Runner::run_in_parallel(const Group& group) {
    const Duration start = clock_.now();
    group_ = &group;
    const auto steps = static_cast<std::uint32_t>(group.steps.size());
    unfinished_.store(steps, std::memory_order_relaxed);
    for (std::uint32_t i = 0; i < steps; ++i) {
        progress_[i].waiting.store(group.steps[i].predecessors, std::memory_order_relaxed);
        progress_[i].failure = nullptr;
    }
    for (std::uint32_t i = 1; i < steps; ++i) {
        if (group.steps[i].predecessors == 0) submit(i);
    }
    run_from(0);
    workers_.help_until([&] { return unfinished_.load(std::memory_order_acquire) == 0; });

    Duration saving = start - clock_.now();
    for (std::uint32_t i = 0; i < steps; ++i) {
        if (progress_[i].failure) fail(*group.steps[i].entry, progress_[i].failure);
        saving += progress_[i].took;
    }
    return saving - cost_of_handing_over * steps;
}

void Runner::submit(std::uint32_t step) {
    const auto run = [](void* runner, std::size_t first) {
        static_cast<Runner*>(runner)->run_from(static_cast<std::uint32_t>(first));
    };
    workers_.submit({run, this, step});
}

void Runner::run_from(std::uint32_t step) {
    constexpr std::uint32_t none = ~0U;
    for (std::uint32_t next = step; next != none;) {
        const Step& current = group_->steps[next];
        Progress& progress = progress_[next];
        const Duration start = clock_.now();
        Duration now = start;
        try {
            run_system(current, now);
        } catch (...) {
            progress.failure = std::current_exception();
        }
        progress.took = now - start;

        // This thread keeps one of the steps that it frees, since their data is likely in its cache.
        next = none;
        for (const std::uint32_t successor : current.successors) {
            if (progress_[successor].waiting.fetch_sub(1, std::memory_order_acq_rel) != 1) continue;
            if (next != none) submit(next);
            next = successor;
        }
        unfinished_.fetch_sub(1, std::memory_order_acq_rel);
    }
}

void Runner::run_agents(Group& group) {
    LaneBus& bus = schedule_.bus();
    admitted_agents_.clear();
    const Duration start = clock_.now();
    for (std::uint32_t i = 0; i < group.steps.size(); ++i) {
        const Entry& entry = *group.steps[i].entry;
        const Workload workload =
            admit(group.steps[i], start) ? entry.agent_->agent().workload(bus) : Workload{.runs = false};
        if (workload.runs) admitted_agents_.push_back(i);
        quality_.set_workload(entry.knob_, workload);
    }
    if (admitted_agents_.empty()) return;
    if (!world_.in_tick()) quality_.revise();
    for (const std::uint32_t i : admitted_agents_) {
        const Entry& entry = *group.steps[i].entry;
        entry.agent_->begin(quality_.level(entry.knob_), bus, schedule_.deck(), time_.frame, world_.in_tick());
    }

    const auto prepare = [&](std::size_t number) {
        const Entry& entry = *group.steps[admitted_agents_[number]].entry;
        TACTUS_ZONE(entry);
        const Duration begun = clock_.now();
        entry.agent_->prepare();
        progress_[number].took = clock_.now() - begun;
    };
    if (group.saving >= schedule_.parallel_threshold) {
        workers_.parallel_for(admitted_agents_.size(), prepare);
    } else {
        for (std::size_t number = 0; number < admitted_agents_.size(); ++number) prepare(number);
    }

    Duration now = clock_.now(), total{}, longest{};
    // Each lane that has prepared must get to clean up, so an exception waits for the others.
    Entry* culprit = nullptr;
    std::exception_ptr failure;
    for (std::size_t number = 0; number < admitted_agents_.size(); ++number) {
        Entry& entry = *group.steps[admitted_agents_[number]].entry;
        TACTUS_ZONE(entry);
        int level = control::not_run;
        try {
            level = entry.agent_->finish();
        } catch (...) {
            if (!culprit) std::tie(culprit, failure) = std::pair(&entry, std::current_exception());
        }
        const Duration begun = std::exchange(now, clock_.now()), preparing = progress_[number].took;
        telemetry_.record(*entry.timing_, begun, now, preparing);
        quality_.record(entry.knob_, level, now - begun + preparing);
        entry.completion_.store(level == control::not_run ? Completion::failed : Completion::ran,
                                std::memory_order_relaxed);
        total += preparing;
        longest = std::max(longest, preparing);
    }
    remember_saving(group, total - longest);
    if (culprit) fail(*culprit, failure);
}

}  // namespace tactus::detail
