// Running tweens in saved games and in the bytes of a state, where a field goes by its name.
#include <algorithm>
#include <cmath>
#include <set>

#include <tactus/animation/tweens.hpp>
#include <tactus/core/log.hpp>
#include <tactus/ecs/state_part.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus {
namespace animation {

/// No sum of two overflows.
static bool is_in_range(Duration span) { return span >= Duration{} && span < Duration::max() / 4; }

struct SavedStep {
    std::string component, field;
    /// `from` is empty until the step has begun.
    std::vector<double> value, from;
    Duration start{}, length{};
    Ease ease = Ease::linear;
    bool relative = false, done = false;
    TACTUS_FIELDS(SavedStep, component, field, value, from, start, length, ease, relative, done)

    std::string_view fault() const {
        if (value.empty() || value.size() > 4 || (!from.empty() && from.size() != value.size()))
            return "a step has from 1 to 4 numbers, at its start as at its end";
        if (!std::ranges::all_of(value, [](double number) { return std::isfinite(number); }))
            return "a step's value must be finite";
        if (ease > Ease::in_out_bounce) return "there is no such ease";
        return is_in_range(start) && is_in_range(length) ? "" : "a step's times are out of range";
    }
};

struct SavedTween {
    TweenId id;
    Duration time{}, length{};
    unsigned laps = 1;
    std::vector<SavedStep> steps;
    TACTUS_FIELDS(SavedTween, id, time, length, laps, steps)

    std::string_view fault() const {
        if (!is_in_range(time) || !is_in_range(length) || time > length) return "a tween's times are out of range";
        return laps != 1 && length < std::chrono::milliseconds(1) ? "a tween that repeats takes a millisecond or more"
                                                                  : "";
    }
};

struct PortableTweens {
    std::vector<SavedTween> running;
    /// For each: whether a tick has looked for its entity.
    std::vector<std::uint8_t> waited;
    std::uint64_t started = 0;
    TACTUS_FIELDS(Tweens, running, waited, started)
};

}  // namespace animation

namespace {

using animation::PortableTweens;
using animation::SavedStep;
using animation::SavedTween;

/// Such as "position.y", or nothing if no reflected field lies there.
std::string path_to(const Description& record, std::size_t offset, const Description& wanted) {
    for (const Field& field : record.fields) {
        if (offset < field.offset || offset >= field.offset + field.type().size) continue;
        if (offset == field.offset && &field.type() == &wanted) return std::string(field.name);
        const std::string rest = path_to(field.type(), offset - field.offset, wanted);
        return rest.empty() ? rest : text("{}.{}", field.name, rest);
    }
    return {};
}

std::vector<double> numbers_of(const TweenValue& value) {
    return {value.numbers.begin(), value.numbers.begin() + static_cast<std::ptrdiff_t>(value.count)};
}

TweenValue value_of(const std::vector<double>& numbers) {
    TweenValue value;
    value.count = numbers.size();
    std::ranges::copy(numbers, value.numbers.begin());
    return value;
}

}  // namespace

struct Tweens::Saved {
    std::vector<SavedTween> running;
    std::uint64_t simulated_started = 0, cosmetic_started = 0;
    TACTUS_FIELDS(SavedTweens, running, simulated_started, cosmetic_started)
};

void Tweens::join_saved_games(Scenes& scenes) {
    scenes.save_state<Saved>([this, &scenes](World&) { return save(scenes); },
                             [this, &scenes](World&, const Saved& saved) { load(scenes, saved); });
}

SavedTween Tweens::saved_form(const Scenes& scenes, const Run& run, FunctionRef<void(std::string_view)> lose) {
    SavedTween tween{run.id, run.time, run.tween.length_, run.tween.laps_};
    for (const Tween::Step& step : run.tween.steps_) {
        const ComponentType& component = *step.target.component;
        const Description* record = component.description ? &component.description() : nullptr;
        const std::string field = record ? path_to(*record, step.target.offset, *step.target.type) : "";
        if (field.empty() || !scenes.find_field(record->name, field)) {
            lose(component.name);
            continue;
        }
        tween.steps.push_back({std::string(record->name), field, numbers_of(step.value),
                               step.begun ? numbers_of(step.from) : std::vector<double>(), step.start, step.length,
                               step.ease, step.relative, step.done});
    }
    return tween;
}

Tweens::Run Tweens::run_of(const Scenes& scenes, const SavedTween& saved,
                           FunctionRef<void(std::string_view, std::string_view)> lose) {
    Run run{saved.id, Tween(), saved.time, true};
    run.tween.length_ = saved.length;
    run.tween.laps_ = saved.laps;
    for (const SavedStep& step : saved.steps) {
        const auto place = scenes.find_field(step.component, step.field);
        if (!place || place->component->read_only || TweenValue::numbers_in(*place->type) != step.value.size()) {
            lose(step.component, step.field);
            continue;
        }
        run.tween.steps_.push_back({{place->component, place->offset, place->type},
                                    value_of(step.value),
                                    value_of(step.from),
                                    step.start,
                                    step.length,
                                    step.ease,
                                    step.relative,
                                    !step.from.empty(),
                                    step.done});
    }
    return run;
}

StatePart Tweens::state_part() {
    const auto take = [this]() -> Result<PortableTweens> {
        PortableTweens portable{.started = simulated_.started};
        std::string_view lost;
        for (const Run& run : simulated_.list) {
            if (run.over) continue;
            portable.running.push_back(
                saved_form(world_.resource<Scenes>(), run, [&](std::string_view name) { lost = name; }));
            portable.waited.push_back(run.waited ? 1 : 0);
        }
        if (!lost.empty()) return fail("a tween runs on a field of {} that is not reflected", lost);
        return portable;
    };
    const auto put = [this](const PortableTweens& portable) -> Result<> {
        simulated_ = {.started = portable.started};
        bool whole = portable.waited.size() == portable.running.size();
        for (std::size_t i = 0; whole && i < portable.running.size(); ++i) {
            const auto lose = [&](std::string_view, std::string_view) { whole = false; };
            simulated_.list.push_back(run_of(world_.resource<Scenes>(), portable.running[i], lose));
            simulated_.list.back().waited = portable.waited[i] != 0;
        }
        if (!whole || !std::ranges::is_sorted(simulated_.list, {}, [](const Run& run) { return run.id.number; }))
            return fail("its tweens are not those of this game");
        return {};
    };
    return StatePart::of<PortableTweens>([this] { return remember(simulated_); }, take, put);
}

Tweens::Saved Tweens::save(const Scenes& scenes) const {
    Saved saved{{}, simulated_.started, cosmetic_.started};
    for (const Runs* runs : {&simulated_, &cosmetic_}) {
        for (const Run& run : runs->list) {
            if (run.over || !scenes.is_saved(run.id.entity)) continue;
            saved.running.push_back(saved_form(scenes, run, [&](std::string_view component) {
                scenes.name_unsaved(
                    text("a tween's step on {} is not saved, since its field is not reflected", component));
            }));
        }
    }
    return saved;
}

void Tweens::load(const Scenes& scenes, const Saved& saved) {
    // Those that hooks have just started on loaded entities give way to the file's.
    std::set<Entity> tweened;
    for (const SavedTween& one : saved.running) tweened.insert(one.id.entity);
    const auto may_be_new = [&](Entity entity) { return scenes.follows_patch(entity) && !tweened.contains(entity); };
    for (Runs* runs : {&simulated_, &cosmetic_}) {
        std::erase_if(runs->list, [&](const Run& run) {
            return !world_.alive(run.id.entity) || (scenes.is_saved(run.id.entity) && !may_be_new(run.id.entity));
        });
    }
    for (const SavedTween& one : saved.running) {
        if (!world_.alive(one.id.entity)) continue;
        runs_of(one.id.entity)
            .list.push_back(run_of(scenes, one, [&](std::string_view component, std::string_view field) {
                world_.resource<Log>().warning("a saved tween has lost a step, since {} has no such field as {}",
                                               component, field);
            }));
    }
    simulated_.started = saved.simulated_started;
    cosmetic_.started = std::max(cosmetic_.started, saved.cosmetic_started);
    for (Runs* runs : {&simulated_, &cosmetic_}) {
        std::ranges::stable_sort(runs->list, {}, [](const Run& run) { return run.id.number; });
        if (!runs->list.empty()) runs->started = std::max(runs->started, runs->list.back().id.number);
    }
}

}  // namespace tactus
