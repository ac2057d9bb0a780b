#pragma once

#include <array>
#include <atomic>

#include <tactus/scene_files/reading/plan.hpp>

namespace tactus::scene_file {

/// Finds a member by any handle that it has had. It is a table, since a hash map of a large scene takes several frames
/// to fill.
class HandleTable {
public:
    /// `nobody` if there is none.
    std::uint32_t find(Entity entity) const {
        const std::vector<Latest>& slots = latest_[entity.simulated()];
        if (entity.slot() < slots.size() && slots[entity.slot()].generation == entity.generation)
            return slots[entity.slot()].member;
        const auto found = earlier_.find(entity);
        return found == earlier_.end() ? nobody : found->second;
    }
    void set(Entity entity, std::uint32_t member) {
        std::vector<Latest>& slots = latest_[entity.simulated()];
        if (entity.slot() >= slots.size()) slots.resize(std::max<std::size_t>(entity.slot() + 1, 2 * slots.size()));
        Latest& latest = slots[entity.slot()];
        if (latest.member != nobody && latest.generation != entity.generation)
            earlier_[{entity.index, latest.generation}] = latest.member;
        latest = {entity.generation, member};
    }

private:
    struct Latest {
        std::uint32_t generation = 0, member = nobody;
    };
    /// By kind, and then by slot.
    std::array<std::vector<Latest>, 2> latest_;
    std::unordered_map<Entity, std::uint32_t> earlier_;
};

/// All that is known of the open scene beyond what the world holds. It lies outside the entities, so that belonging
/// to a scene changes neither their pages nor the simulation.
struct Roster {
    struct Member {
        std::string id, instance;
        /// Its latest handle. A member stays when that is despawned, so that it can come back in its place.
        Entity entity;
        Kept kept;
        /// It came from a saved game, and code had spawned it. So it has an id, but is no part of the scene.
        bool spawned = false;
    };

    const Member* find(std::string_view id) const {
        const auto found = by_id.find(id);
        return found == by_id.end() ? nullptr : &members[found->second];
    }
    /// By any handle that it has had.
    const Member* find(Entity entity) const {
        const std::uint32_t found = by_entity.find(entity);
        return found == nobody ? nullptr : &members[found];
    }
    const Member* find_in_scene(Entity entity) const {
        const Member* found = find(entity);
        return found && !found->spawned ? found : nullptr;
    }
    Member& at(Entity entity) { return members.at(by_entity.find(entity)); }

    /// Adds a member, or replaces the one with its id.
    void put(Member member) {
        const auto [place, added] = by_id.emplace(member.id, static_cast<std::uint32_t>(members.size()));
        if (member.entity) by_entity.set(member.entity, place->second);
        next_id = std::max(next_id, id_number(member.id) + 1);
        (added ? members.emplace_back() : members[place->second]) = std::move(member);
    }
    /// The first free id from `next` on, which it moves past.
    std::string free_id(std::uint64_t& next) const {
        while (find(std::to_string(next))) ++next;
        return std::to_string(next++);
    }

    /// In the order of the file.
    std::vector<Member> members;
    IdTable by_id;
    HandleTable by_entity;
    /// Above every id that has been handed out.
    std::uint64_t next_id = 1;
    /// Above those that have ever been in the file. Another file may still have overrides for one of them, so it is
    /// never used again. Copies share it, and a save raises it, on the thread that writes.
    std::shared_ptr<std::atomic<std::uint64_t>> next_id_in_file = std::make_shared<std::atomic<std::uint64_t>>(1);
    /// Keys beside "entities", and what is unknown within "resources".
    Kept kept, resources_kept;
    /// From a saved game: the unknown members of "state", and the changes to entities that the level has lost.
    Kept states_kept, stale_changes;
    /// The known resources that the file has.
    std::vector<const ComponentType*> resources;
};

}  // namespace tactus::scene_file
