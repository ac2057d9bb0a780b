#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene_files/scenes.hpp>
#include <tactus/simulation/detail/rollback.hpp>

namespace tactus::detail {

Rollback::Rollback(World& world) : checkpointer(world), parts(engine_parts(world)), world_(world) {
    if (auto* scenes = world.find_resource<Scenes>()) scene = scene_file::state_part(*scenes);
}

bool Rollback::may_tick(std::string_view system) const {
    auto& schedule = world_.resource<Schedule>();
    return system.empty() || (schedule.contains(system) && schedule.entry(system).phase() == phases::tick);
}

std::shared_ptr<const Moment> Rollback::capture() {
    const Time& time = world_.resource<Time>();
    auto moment =
        std::make_shared<Moment>(this, time.tick, time.ticks_run(),
                                 checkpointer.take([this](std::string_view system) { return may_tick(system); }));
    moment->parts.reserve(parts.size() + 1);
    for (const StatePart& part : parts) moment->parts.push_back(part.save());
    if (scene) moment->parts.push_back(scene->save());
    return moment;
}

void Rollback::restore(const Moment& moment) {
    Time& time = world_.resource<Time>();
    // A tick that threw has left its commands, which belong to what is being undone.
    if (time.ticking()) world_.run_tick([] {});
    time.roll_to(moment.tick, moment.ticks_run);
    checkpointer.restore(moment.checkpoint, [this](std::string_view system) { return may_tick(system); });
    for (const Restorer& part : moment.parts) part();
}

}  // namespace tactus::detail
