// Running tweens in saved games, where a field goes by its name.
#include <algorithm>
#include <cmath>
#include <set>

#include <tactus/animation/tweens.hpp>
#include <tactus/core/log.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus {
namespace {

/// No sum of two overflows.
bool is_sane(Duration span) { return span >= Duration{} && span < Duration::max() / 4; }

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
        return is_sane(start) && is_sane(length) ? "" : "a step's times are out of range";
    }
};

struct SavedTween {
    TweenId id;
    Duration time{}, length{};
    unsigned laps = 1;
    std::vector<SavedStep> steps;
    TACTUS_FIELDS(SavedTween, id, time, length, laps, steps)

    std::string_view fault() const {
        if (!is_sane(time) || !is_sane(length) || time > length) return "a tween's times are out of range";
        return laps != 1 && length < std::chrono::milliseconds(1) ? "a tween that repeats takes a millisecond or more"
                                                                  : "";
    }
};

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

Tweens::Saved Tweens::save(const Scenes& scenes) const {
    Saved saved{{}, simulated_.started, cosmetic_.started};
    for (const Runs* runs : {&simulated_, &cosmetic_}) {
        for (const Run& run : runs->list) {
            if (run.over || !scenes.is_saved(run.id.entity)) continue;
            SavedTween& tween = saved.running.emplace_back(run.id, run.time, run.tween.length_, run.tween.laps_);
            for (const Tween::Step& step : run.tween.steps_) {
                const ComponentType& component = *step.target.component;
                const Description* record = component.description ? &component.description() : nullptr;
                const std::string field = record ? path_to(*record, step.target.offset, *step.target.type) : "";
                if (field.empty() || !scenes.find_field(record->name, field)) {
                    scenes.name_unsaved(
                        text("a tween's step on {} is not saved, since its field is not reflected", component.name));
                    continue;
                }
                tween.steps.push_back({std::string(record->name), field, numbers_of(step.value),
                                       step.begun ? numbers_of(step.from) : std::vector<double>(), step.start,
                                       step.length, step.ease, step.relative, step.done});
            }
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
        Run& run = runs_of(one.id.entity).list.emplace_back(one.id, Tween(), one.time, true);
        run.tween.length_ = one.length;
        run.tween.laps_ = one.laps;
        for (const SavedStep& step : one.steps) {
            const auto place = scenes.find_field(step.component, step.field);
            if (!place || place->component->read_only || TweenValue::numbers_in(*place->type) != step.value.size()) {
                world_.resource<Log>().warning("a saved tween has lost a step, since {} has no such field as {}",
                                               step.component, step.field);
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
    }
    simulated_.started = saved.simulated_started;
    cosmetic_.started = std::max(cosmetic_.started, saved.cosmetic_started);
    for (Runs* runs : {&simulated_, &cosmetic_}) {
        std::ranges::stable_sort(runs->list, {}, [](const Run& run) { return run.id.number; });
        if (!runs->list.empty()) runs->started = std::max(runs->started, runs->list.back().id.number);
    }
}

}  // namespace tactus
