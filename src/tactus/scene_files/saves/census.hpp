#pragma once

#include <tactus/scene_files/writing/write_source.hpp>

namespace tactus::scene_file {

/// How to recognise an entity that has no id, in this run or in another.
struct Likeness {
    std::string name;
    /// In order.
    std::vector<std::string> components;
    /// Of its handle.
    std::uint32_t index = 0, generation = 0;
    /// How many had the same name and components, and its place among those.
    std::uint32_t twins = 1, place = 0;
    TACTUS_FIELDS(Likeness, name, components, index, generation, twins, place)
};

/// A set of entities, grouped by their names and components.
class Census {
public:
    Census(const EntitySource& source, std::vector<Entity> entities);

    bool has(Entity entity) const { return group_of_.contains(entity); }
    /// It must be one of the set.
    Likeness likeness_of(Entity entity) const;

    struct Match {
        Entity entity;
        /// Otherwise it is one of several that look the same, and was picked by its place among them.
        bool sure = false;
    };
    /// One for each, of which some may be null. No entity is given twice.
    std::vector<Match> recognise(std::span<const Likeness* const> wanted) const;
    /// The only one with this name, or without a name the only one with these components. It may be null.
    Entity only_one_like(const Likeness& wanted) const;

private:
    struct Kind {
        std::string name;
        std::vector<std::string> components;

        friend auto operator<=>(const Kind&, const Kind&) = default;
    };
    using Groups = std::map<Kind, std::vector<Entity>>;

    /// The only one of that name whose components `accept` is true for.
    Entity only_one(const Likeness& wanted, FunctionRef<bool(const Kind&)> accept) const;

    Groups groups_;
    std::unordered_map<Entity, Groups::const_iterator> group_of_;
};

}  // namespace tactus::scene_file
