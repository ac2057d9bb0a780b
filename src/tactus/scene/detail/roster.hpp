#pragma once

#include <tactus/scene/detail/plan.hpp>

namespace tactus::scene_file {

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
        const auto found = by_entity.find(entity);
        return found == by_entity.end() ? nullptr : &members[found->second];
    }
    Member& at(Entity entity) { return members[by_entity.at(entity)]; }

    /// Adds a member, or replaces the one with its id.
    void put(Member member) {
        const auto [place, added] = by_id.emplace(member.id, static_cast<std::uint32_t>(members.size()));
        by_entity[member.entity] = place->second;
        next_id = std::max(next_id, id_number(member.id) + 1);
        (added ? members.emplace_back() : members[place->second]) = std::move(member);
    }
    /// The first free id from `next` on, which it moves past.
    std::string free_id(std::uint64_t& next) const {
        while (find(std::to_string(next))) ++next;
        return std::to_string(next++);
    }

    std::string path;
    /// In the order of the file.
    std::vector<Member> members;
    IdTable by_id;
    std::unordered_map<Entity, std::uint32_t> by_entity;
    /// Above every id that has been handed out, and above those that have ever been in the file. Another file may
    /// still have overrides for one of the latter, so it is never used again.
    std::uint64_t next_id = 1, next_id_in_file = 1;
    /// Keys beside "entities", and what is unknown within "resources".
    Kept kept, resources_kept;
    /// The known resources that the file has.
    std::vector<const ComponentType*> resources;
};

}  // namespace tactus::scene_file
