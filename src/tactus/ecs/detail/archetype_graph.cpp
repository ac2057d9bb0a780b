// Finding and making archetypes.
#include <algorithm>

#include <tactus/core/error.hpp>
#include <tactus/ecs/detail/storage.hpp>

namespace tactus::detail {
namespace {

template <class Visit>
void each_need(const ComponentType& type, bool simulated, Visit visit) {
    for (const auto need : type.needs) visit(need());
    if (!simulated) return;
    for (const auto need : type.needs_when_simulated) visit(need());
}

void insert_in_order(std::vector<Archetype*>& list, Archetype& made) {
    const auto comes_later = [&](const Archetype* other) { return other->simulated && other->rank > made.rank; };
    list.insert(made.simulated ? std::ranges::find_if(list, comes_later) : list.end(), &made);
}

}  // namespace

Archetype& Storage::archetype_of(std::span<const ComponentType::Getter> types, bool simulated) {
    std::vector<const ComponentType*> set;
    for (const auto type : types) {
        if (std::ranges::contains(set, &type())) misuse("an entity cannot be spawned with {} twice", type().name);
        set.push_back(&type());
    }
    return find_or_make(std::move(set), simulated);
}

Archetype& Storage::add_edge(Archetype& from, const ComponentType& type) {
    std::vector<const ComponentType*> set;
    for (const Column& column : from.columns) {
        if (column.type != &type) set.push_back(column.type);
    }
    if (!from.has(type.index)) {
        set.push_back(&type);
    } else if (type.index == type_index<Simulated>()) {
        misuse("Simulated cannot be removed: an entity's kind is fixed when it is spawned");
    } else {
        for (const ComponentType* other : set) {
            each_need(*other, from.simulated, [&](const ComponentType& need) {
                if (&need == &type) misuse("{} cannot be removed, because {} needs it", type.name, other->name);
            });
        }
    }
    Archetype& to = find_or_make(std::move(set), from.simulated);
    from.edges.push_back({type.index, &to});
    return to;
}

Archetype& Storage::find_or_make(std::vector<const ComponentType*> types, bool simulated) {
    const auto include = [&](const ComponentType& type) {
        if (!std::ranges::contains(types, &type)) types.push_back(&type);
    };
    if (simulated) include(component_type<Simulated>());
    for (std::size_t checked = 0; checked < types.size();) {
        const ComponentType& type = *types[checked++];
        if (type.simulated && !simulated) {
            misuse("{} is for simulated entities, and this one is cosmetic: spawn it with Simulated{{}}", type.name);
        }
        each_need(type, simulated, include);
    }
    std::ranges::sort(types, {}, &ComponentType::index);

    std::vector<TypeIndex> indices;
    indices.reserve(types.size());
    for (const ComponentType* type : types) indices.push_back(type->index);
    for (Archetype* known : candidates(indices)) {
        if (std::ranges::equal(known->columns, types, {}, &Column::type)) return *known;
    }

    Archetype& made = *owned_archetypes_.emplace_back(std::make_unique<Archetype>(types, simulated));
    made.number = static_cast<std::uint32_t>(archetypes_.size());
    insert_in_order(archetypes_, made);
    archetypes_with_.resize(std::max(archetypes_with_.size(), made.slots.size()));
    arrays_.resize(archetypes_with_.size());
    for (const TypeIndex index : indices) insert_in_order(archetypes_with_[index], made);
    made.hooked = std::ranges::any_of(hooked_types_, [&](TypeIndex type) { return made.has(type); });
    for (const auto& list : watchers_) attach(*list, made);
    return made;
}

std::span<Archetype* const> Storage::candidates(std::span<const TypeIndex> types) const {
    std::span<Archetype* const> fewest = archetypes_;
    for (const TypeIndex type : types) {
        if (type >= archetypes_with_.size()) return {};
        if (archetypes_with_[type].size() < fewest.size()) fewest = archetypes_with_[type];
    }
    return fewest;
}

void Storage::flag_hooked(TypeIndex type) {
    hooked_types_.push_back(type);
    for (Archetype* archetype : archetypes_) archetype->hooked = archetype->hooked || archetype->has(type);
}

}  // namespace tactus::detail
