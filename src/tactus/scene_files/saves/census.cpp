#include <algorithm>
#include <unordered_set>

#include <tactus/scene/name.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/saves/census.hpp>

namespace tactus::scene_file {
namespace {

using Names = std::vector<std::string>;

/// Whether it can still be a parent, if it could.
bool keeps_transform(const Names& old, const Names& now) {
    return !std::ranges::contains(old, "Transform") || std::ranges::contains(now, "Transform");
}

bool has_only_gained(const Names& old, const Names& now) {
    return std::ranges::all_of(old, [&](const std::string& name) { return std::ranges::contains(now, name); });
}

/// It has only gained components or only lost some, and has kept one that not just any entity has.
bool resembles(const Names& old, const Names& now) {
    const auto is_distinctive = [&](const std::string& name) {
        return name != "Transform" && name != "Unsaved" && name != "Simulated" && name != "Interpolated" &&
               std::ranges::contains(now, name);
    };
    return (has_only_gained(old, now) || has_only_gained(now, old)) && keeps_transform(old, now) &&
           std::ranges::any_of(old, is_distinctive);
}

bool is_same_kind(Entity entity, const Likeness& wanted) {
    return entity.simulated() == Entity{wanted.index, wanted.generation}.simulated();
}

}  // namespace

Census::Census(const EntitySource& source, std::vector<Entity> entities) {
    std::ranges::sort(entities);
    for (const Entity entity : entities) {
        const Name* name = source.find<Name>(entity);
        Kind kind{name ? name->text : ""};
        source.each_component(entity, [&](const ComponentType& type, const void*) {
            const bool comes_and_goes = type.switchable || type.index == type_index<Parent>();
            if (comes_and_goes || (type.transient && !type.description)) return;
            kind.components.emplace_back(type.stored_name());
        });
        std::ranges::sort(kind.components);
        const auto group = groups_.try_emplace(std::move(kind)).first;
        group->second.push_back(entity);
        group_of_.emplace(entity, group);
    }
}

Likeness Census::likeness_of(Entity entity) const {
    const auto& [kind, twins] = *group_of_.at(entity);
    const auto place = std::ranges::lower_bound(twins, entity) - twins.begin();
    return {kind.name,
            kind.components,
            entity.index,
            entity.generation,
            static_cast<std::uint32_t>(twins.size()),
            static_cast<std::uint32_t>(place)};
}

Entity Census::only_one(const Likeness& wanted, FunctionRef<bool(const Kind&)> accept) const {
    Entity found;
    std::size_t count = 0;
    for (auto group = groups_.lower_bound({wanted.name}); group != groups_.end() && group->first.name == wanted.name;
         ++group) {
        if (!accept(group->first) || !is_same_kind(group->second.front(), wanted)) continue;
        found = group->second.front();
        count += group->second.size();
    }
    return count == 1 && wanted.twins == 1 ? found : Entity{};
}

Entity Census::only_one_like(const Likeness& wanted) const {
    return only_one(wanted,
                    [&](const Kind& kind) { return !wanted.name.empty() || kind.components == wanted.components; });
}

std::vector<Census::Match> Census::recognise(std::span<const Likeness* const> wanted) const {
    std::vector<Match> matches(wanted.size());
    std::unordered_set<Entity> taken;
    const auto try_each = [&](FunctionRef<Match(const Likeness&)> guess) {
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            if (matches[i].entity) continue;
            const Match match = guess(*wanted[i]);
            if (match.entity && is_same_kind(match.entity, *wanted[i]) && taken.insert(match.entity).second)
                matches[i] = match;
        }
    };
    const auto by_handle = [&](const Likeness& one, bool exactly) -> Match {
        const auto found = group_of_.find({one.index, one.generation});
        if (found == group_of_.end() || found->second->first.name != one.name) return {};
        const std::vector<std::string>& components = found->second->first.components;
        if (exactly && components != one.components) return {};
        if (!has_only_gained(one.components, components) && !resembles(one.components, components)) return {};
        return {found->first, true};
    };
    // From the surest sign to the least.
    try_each([&](const Likeness& one) { return by_handle(one, true); });
    try_each([&](const Likeness& one) -> Match {
        const auto group = groups_.find({one.name, one.components});
        if (group == groups_.end() || group->second.size() != one.twins || one.place >= one.twins) return {};
        return {group->second[one.place], one.twins == 1};
    });
    try_each([&](const Likeness& one) { return by_handle(one, false); });
    try_each([&](const Likeness& one) -> Match {
        const auto alike = [&](const Kind& kind) {
            return one.name.empty() ? resembles(one.components, kind.components)
                                    : keeps_transform(one.components, kind.components);
        };
        return {only_one(one, alike), true};
    });
    return matches;
}

}  // namespace tactus::scene_file
