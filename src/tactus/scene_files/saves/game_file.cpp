#include <tactus/ecs/detail/checkpointer.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/saves/game_file.hpp>

namespace tactus::scene_file {

SavedLevel SavedLevel::of(const SceneSource& level, const SceneSources& instances) {
    Hasher hasher;
    const auto add = [&](const SceneSource& file) {
        hasher.add_bytes(file.document.bytes().data(), file.document.bytes().size());
    };
    add(level);
    for (const auto& [path, file] : instances) add(*file);
    return {text("{:016x}", hasher.digest()), level.next_id};
}

std::vector<ReflectedResource> reflected_resources(World& world) {
    using Copied = detail::Checkpointer::Resource;
    const std::vector<Copied> copied = detail::Checkpointer(world).resources();
    std::vector<ReflectedResource> found;
    for (const World::NamedType& resource : world.game_resources()) {
        const auto copy = std::ranges::find(copied, resource.type, &Copied::type);
        if (resource.getter && resource.getter().construct && copy != copied.end())
            found.push_back({&resource.getter(), resource.object, copy->simulated});
    }
    return found;
}

Moment::Moment(World& world, const WriteSource& source) : siblings(all_siblings(world)) {
    OmissionLog& omissions = *source.omissions;
    for (const Declarations::State& state : source.catalogue->states()) {
        void* value = values.make(*state.type);
        state.take(world, value);
        states.push_back({state.type, value});
    }
    for (const detail::EventStream* stream : world.event_streams()) {
        bool lost = false;
        stream->each_unread_in_ticks([&](detail::EventStream::ReaderName reader, const void* event) {
            const ComponentType* type = stream->saved_type();
            if (event) events.push_back({{type, values.copy(*type, event)}, std::string(reader.system), reader.number});
            lost = !event;
        });
        if (lost) {
            omissions.say_once(
                text("unread {} events are not saved, since the type has no TACTUS_FIELDS", stream->name()));
        }
    }
    const std::vector<Declarations::Resource>& saved = source.catalogue->resources();
    for (const Declarations::Resource& resource : saved) omissions.check_fields(*resource.type);
    const auto index_of = [](const auto& one) { return one.type->index; };
    for (const auto& [type, value, written_in_ticks] : reflected_resources(world)) {
        if (std::ranges::contains(saved, type->index, index_of)) continue;
        if (written_in_ticks) omissions.check_fields(*type);
        (written_in_ticks ? tick_resources : other_resources).push_back({type, values.copy(*type, value)});
    }
    for (const World::NamedType& resource : world.game_resources()) {
        if (std::ranges::contains(saved, resource.type, index_of) ||
            std::ranges::contains(tick_resources, resource.type, index_of))
            continue;
        omissions.say_once(
            text("the resource {} is not saved: name it with save_resource, or mark it transient", resource.name));
    }
}

}  // namespace tactus::scene_file
