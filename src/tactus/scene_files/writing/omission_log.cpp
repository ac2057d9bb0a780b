#include <algorithm>

#include <tactus/scene/unsaved.hpp>
#include <tactus/scene_files/writing/omission_log.hpp>
#include <tactus/scene_files/writing/write_source.hpp>

namespace tactus::scene_file {

bool OmissionLog::is_new(std::vector<bool>& types, TypeIndex type) {
    const std::scoped_lock lock(mutex_);
    if (type >= types.size()) types.resize(type + 1);
    if (types[type]) return false;
    types[type] = true;
    return true;
}

void OmissionLog::unreflected(const EntitySource& entities, Entity entity, const ComponentType& type, bool game) {
    if (type.transient || type.index == type_index<Simulated>()) return;
    if (type.index == type_index<Unsaved>())
        return say_once("Unsaved does nothing to an entity of the open scene: spawn that one from code");
    bool needed = false;
    entities.each_component(entity, [&](const ComponentType& other, const void*) {
        needed = needed || std::ranges::contains(other.needs, type.getter) ||
                 std::ranges::contains(other.needs_when_simulated, type.getter);
    });
    if (needed && (type.size == 0 || !game)) return;
    if (is_new(unreflected_, type.index)) log_.warning("{} is not saved, since it has no TACTUS_REFLECT", type.name);
}

void OmissionLog::check_fields(const ComponentType& type) {
    if (type.transient || !is_new(checked_, type.index)) return;
    if (const Description* part = find_within(type.description(), [](const Description& one) { return one.partial; }))
        say_once(text("{} has members that TACTUS_REFLECT does not list, and those are not saved", part->name));
}

void OmissionLog::say_once(const std::string& message) {
    const std::scoped_lock lock(mutex_);
    if (said_.insert(message).second) log_.warning("{}", message);
}

}  // namespace tactus::scene_file
