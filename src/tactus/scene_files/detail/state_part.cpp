// The open scene and the spawned instances in the simulation's state. Their cosmetic entities are no part of that, and
// come from their files.
#include <unordered_set>

#include <tactus/ecs/state_part.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus::scene_file {
namespace {

struct PortableMember {
    std::string id, instance;
    Entity entity;
    bool spawned = false;
    TACTUS_FIELDS(Member, id, instance, entity, spawned)
    friend bool operator==(const PortableMember&, const PortableMember&) = default;
};

struct PortableScene {
    std::string path;
    bool from_file = false;
    /// The simulated ones.
    std::vector<PortableMember> members;
    std::vector<Entity> picked_up;
    std::vector<MixedInstance> instances;
    TACTUS_FIELDS(Scenes, path, from_file, members, picked_up, instances)
};

PortableScene take_scene(const Library& library) {
    PortableScene scene{library.path, library.level != nullptr};
    for (const Roster::Member& member : library.roster().members) {
        if (member.entity.simulated())
            scene.members.push_back({member.id, member.instance, member.entity, member.spawned});
    }
    std::ranges::copy_if(library.picked_up, std::back_inserter(scene.picked_up),
                         [&](Entity entity) { return library.world.alive(entity); });
    for (const auto& instance : *library.mixed_instances) {
        if (library.world.alive(instance->entities.front())) scene.instances.push_back(*instance);
    }
    return scene;
}

void close_cosmetic_part(Library& library) {
    const Replacing hooks(library);
    World& world = library.world;
    const Library::Left left = library.leave();
    for (const Roster::Member& member : left.roster->members) {
        if (!member.entity.simulated() && !member.spawned) world.despawn(member.entity);
    }
    world.each([&](Entity entity, With<UntilNextScene>, Without<Simulated>) { world.despawn(entity); });
}

/// Its simulated entities are in the world already, under the handles that `known` has.
void open_cosmetic_part(Library& library, StagedScene& staged, const Roster& known) {
    Stage& stage = *staged.stage;
    std::vector<Entity> handles(stage.entities.size()), placed(handles.size());
    for (const std::uint32_t index : stage.order)
        handles[index] =
            stage.entities[index].simulated ? gone_entity(index) : placed[index] = library.world.reserve(false);
    Roster& roster = *staged.roster;
    for (std::uint32_t member = 0; member < staged.member_indices.size(); ++member) {
        Entity& handle = handles[staged.member_indices[member]];
        const bool simulated = stage.entities[staged.member_indices[member]].simulated;
        const Roster::Member* found = simulated ? known.find(roster.members[member].id) : nullptr;
        if (found) handle = found->entity;
        if (simulated && !found) continue;
        roster.members[member].entity = handle;
        roster.by_entity.set(handle, member);
    }
    library.level = stage.source;
    *library.sources = stage.instances;
    library.shared_roster = std::move(staged.roster);
    stage.bind(handles);
    library.world.run_added_hooks(stage.place_entities(library.world, placed));
}

using StagedInstance = std::pair<std::shared_ptr<Stage>, const MixedInstance*>;

/// Those that have no cosmetic children here yet.
std::vector<StagedInstance> stage_bare_instances(Library& library, std::span<const MixedInstance> instances) {
    World& world = library.world;
    std::unordered_set<Entity> parents, roots;
    world.each([&](const Parent& parent, Without<Simulated>) { parents.insert(parent.entity); });
    std::vector<StagedInstance> staged;
    for (std::size_t entities = 0; const MixedInstance& instance : instances) {
        const Entity root = instance.entities.empty() ? Entity{} : instance.entities.front();
        if (!world.alive(root) || !roots.insert(root).second) throw Refusal{"an instance has no root of its own"};
        if (std::ranges::any_of(instance.entities, [&](Entity entity) { return parents.contains(entity); })) continue;
        std::shared_ptr<Stage> stage = library.stage_instance("1", instance.path, {});
        entities += stage->entities.size();
        if (entities > most_entities) throw Refusal{"its instances have over 1,000,000 entities"};
        stage->check(world);
        // Otherwise the file has been edited since.
        if (stage->entities.size() == instance.entities.size()) staged.emplace_back(std::move(stage), &instance);
    }
    return staged;
}

void spawn_cosmetic_part(World& world, Stage& stage, std::vector<Entity> handles) {
    std::vector<Entity> placed(handles.size());
    for (const std::uint32_t index : stage.order) {
        const Stage::Staged& entity = stage.entities[index];
        if (entity.simulated) continue;
        const bool has_parent =
            entity.parent != nobody && (placed[entity.parent] || world.has<Transform>(handles[entity.parent]));
        if (has_parent) placed[index] = world.reserve(false);
        handles[index] = has_parent ? placed[index] : gone_entity(index);
    }
    stage.bind(handles);
    world.run_added_hooks(stage.place_entities(world, placed));
}

void put_scene(Library& library, const PortableScene& scene) {
    Roster known;
    for (const PortableMember& member : scene.members) {
        if (member.entity.slot() >= most_entities || member.id.size() > most_instance_depth * most_id_bytes)
            throw Refusal{"an entity of its scene has an id that is out of range"};
        known.put({member.id, member.instance, member.entity, {}, member.spawned});
    }
    const std::vector<StagedInstance> bare = stage_bare_instances(library, scene.instances);
    if (library.path != scene.path || take_scene(library).members != scene.members) {
        std::optional<StagedScene> staged;
        if (scene.from_file) {
            const SceneFinder finder = library.finder();
            staged.emplace(finder.load(scene.path), finder, library.catalogue());
            staged->stage->check(library.world);
        }
        close_cosmetic_part(library);
        library.path = scene.path;
        library.id_spaces.open(scene.path);
        if (staged) open_cosmetic_part(library, *staged, known);
        for (const Roster::Member& member : known.members) {
            if (library.latest_handle(member.id) != member.entity) library.change_roster().put(member);
        }
    }
    library.picked_up = {scene.picked_up.begin(), scene.picked_up.end()};
    library.mixed_instances = std::make_shared<MixedInstances>();
    for (const MixedInstance& instance : scene.instances)
        library.mixed_instances->push_back(std::make_shared<const MixedInstance>(instance));
    for (const auto& [stage, instance] : bare) spawn_cosmetic_part(library.world, *stage, instance->entities);
}

}  // namespace

StatePart state_part(Scenes& scenes) {
    Library& library = *scenes.library_;
    return StatePart::of<PortableScene>(
        [&] { return library.save(); }, [&] { return take_scene(library); },
        [&](const PortableScene& scene) { return attempt([&] { put_scene(library, scene); }); });
}

}  // namespace tactus::scene_file
