#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/ext/quaternion_double.hpp>

#include <tactus/animation/tweens.hpp>
#include <tactus/core/exact.hpp>
#include <tactus/core/log.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus {
namespace {

TweenValue part_way(const TweenValue& from, const TweenValue& value, bool relative, bool rotation, double share) {
    TweenValue result = from;
    if (!rotation) {
        for (std::size_t i = 0; i < from.count; ++i) {
            result.numbers[i] = std::lerp(from.numbers[i], value.numbers[i] + (relative ? from.numbers[i] : 0), share);
        }
        return result;
    }
    if (share == 1 && !relative) return value;
    const auto quaternion = [](const TweenValue& of) {
        return glm::normalize(glm::dquat::wxyz(of.numbers[3], of.numbers[0], of.numbers[1], of.numbers[2]));
    };
    const glm::dquat start = quaternion(from), end = relative ? quaternion(value) * start : quaternion(value);
    const glm::dquat between = glm::normalize(exact::slerp(start, end, share));
    result.numbers = {between.x, between.y, between.z, between.w};
    return result;
}

}  // namespace

Tweens::Tweens(World& world) : world_(world), endings_(world.events<TweenFinished>()) {
    world.add_to_state_hash([this](const World&, Hasher& hasher) { hash(hasher); });
    world.add_to_snapshots([this] { return remember(simulated_, cosmetic_); });
    if (auto* scenes = world.find_resource<Scenes>()) join_saved_games(*scenes);
}

TweenId Tweens::start(Entity entity, Tween tween) {
    if (!entity) misuse("a tween cannot run on the null entity");
    if (tween.laps_ != 1 && tween.length_ < std::chrono::milliseconds(1)) {
        misuse("a tween that repeats on {} must take a millisecond or more", to_string(entity));
    }
    if (!entity.simulated() && !world_.is_new_effect(type_index<Tweens>(), entity)) return {};
    Runs& runs = runs_of(entity);
    return runs.list.emplace_back(TweenId{entity, ++runs.started}, std::move(tween)).id;
}

const Tweens::Run* Tweens::find(TweenId tween) const {
    const std::vector<Run>& list = (tween.entity.simulated() ? simulated_ : cosmetic_).list;
    const auto same = std::ranges::equal_range(list, tween.number, {}, [](const Run& each) { return each.id.number; });
    const auto run = std::ranges::find(same, tween, &Run::id);
    return run == same.end() ? nullptr : &*run;
}

void Tweens::stop(TweenId tween) {
    if (const Run* run = find(tween)) const_cast<Run*>(run)->over = true;
}

void Tweens::stop_all(Entity entity) {
    for (Run& run : runs_of(entity).list) run.over = run.over || run.id.entity == entity;
}

bool Tweens::running(TweenId tween) const {
    const Run* run = find(tween);
    return run && !run->over;
}

void Tweens::advance() {
    const Duration step = world_.resource<Time>().step;
    std::vector<Run>& list = (world_.in_tick() ? simulated_ : cosmetic_).list;
    for (Run& run : list) {
        const bool had_its_chance = std::exchange(run.waited, true);
        if (!world_.alive(run.id.entity)) {
            run.over = run.over || had_its_chance;
        } else if (!run.over) {
            advance(run, step);
        }
    }
    std::erase_if(list, [](const Run& run) { return run.over; });
}

void Tweens::advance(Run& run, Duration step) {
    Tween& tween = run.tween;
    for (run.time += step;; run.time -= tween.length_) {
        for (Tween::Step& each : tween.steps_) {
            if (each.start > run.time) break;
            if (each.done || apply(run.id.entity, each, run.time - each.start)) continue;
            run.over = true;
            return;
        }
        if (run.time < tween.length_) return;
        if (tween.laps_ == 1) break;
        if (tween.laps_ > 1) --tween.laps_;
        for (Tween::Step& each : tween.steps_) each.begun = each.done = false;
    }
    run.over = true;
    endings_.send({run.id});
}

bool Tweens::apply(Entity entity, Tween::Step& step, Duration time) {
    const Tween::Target& target = step.target;
    void* component = world_.modify_component(entity, *target.component);
    if (!component) {
        world_.resource<Log>().error("a tween of {} has stopped, since that has no {}", to_string(entity),
                                     target.component->name);
        return false;
    }
    void* field = static_cast<std::byte*>(component) + target.offset;
    if (!step.begun) {
        step.begun = true;
        step.from = TweenValue::read(*target.type, field);
    }
    step.done = time >= step.length;
    const double share = step.done ? 1 : eased(step.ease, to_seconds(time) / to_seconds(step.length));
    part_way(step.from, step.value, step.relative, target.type == &describe<Quat>(), share).write(*target.type, field);
    return true;
}

void Tweens::hash(Hasher& hasher) const {
    for (const Run& run : simulated_.list) {
        if (run.over) continue;
        hasher.add(run.id);
        hasher.add(std::array{run.time, run.tween.length_});
        hasher.add(run.tween.laps_);
        for (const Tween::Step& step : run.tween.steps_) {
            hasher.add(std::array{step.value.numbers, step.from.numbers});
            hasher.add(std::array{step.start, step.length});
            hasher.add(step.ease);
            hasher.add(step.relative);
        }
    }
}

}  // namespace tactus
