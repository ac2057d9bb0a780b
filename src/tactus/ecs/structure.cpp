// Despawning, adding and removing, with the hooks that go with them.
#include <algorithm>

#include <tactus/ecs/detail/first_failure.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {

using detail::FirstFailure;

detail::Archetype& World::learn_bundle(TypeIndex bundle, std::span<const ComponentType::Getter> types, bool simulated) {
    if (bundle >= bundles_.size()) bundles_.resize(bundle + 1);
    bundles_[bundle] = &storage_.archetype_of(types, simulated);
    return *bundles_[bundle];
}

void World::add_hooks(ErasedHooks hooks) {
    if (locks_ != 0) misuse("hooks cannot be added during a query or from a hook");
    storage_.flag_hooked(hooks.type);
    hooks_by_type_.resize(std::max<std::size_t>(hooks_by_type_.size(), hooks.type + 1));
    const ErasedHooks& added = hooks_.emplace_back(std::move(hooks));
    hooks_by_type_[added.type].push_back(&added);
}

std::span<const World::ErasedHooks* const> World::hooks_of(TypeIndex type) const {
    if (type >= hooks_by_type_.size()) return {};
    return hooks_by_type_[type];
}

std::span<const World::ErasedHooks* const> World::hooks_of(const detail::Archetype& archetype) const {
    if (archetype.hooks_considered == hooks_.size()) return archetype.hooks;
    archetype.hooks.clear();
    for (const ErasedHooks& hooks : hooks_) {
        if (archetype.has(hooks.type)) archetype.hooks.push_back(&hooks);
    }
    archetype.hooks_considered = hooks_.size();
    return archetype.hooks;
}

void World::check_component(Entity entity, const ComponentType& type, const void* value) const {
    const detail::BeyondWall hook;
    for (const ErasedHooks* hooks : hooks_of(type.index)) {
        if (hooks->check) hooks->check(*this, entity, value);
    }
}

void World::check_new(Entity entity, std::span<const ComponentType::Getter> types,
                      std::span<const void* const> values) {
    try {
        for (std::size_t i = 0; i < types.size(); ++i) check_component(entity, types[i](), values[i]);
    } catch (...) {
        storage_.entities.release(entity);
        throw;
    }
}

void World::call_hooks(HookMember member, Entity entity, const detail::Archetype& archetype,
                       const detail::Archetype* except) {
    const detail::BeyondWall hook;
    FirstFailure failure;
    for (const ErasedHooks* hooks : hooks_of(archetype)) {
        if (!(hooks->*member) || (except && except->has(hooks->type))) continue;
        const detail::Archetype::Slot slot = archetype.slot(hooks->type);
        if (archetype.columns[slot.column].type->switchable) {
            const Location location = *storage_.entities.find(entity);
            if (!storage_.page(location.page()).at<RowMask>(slot.offset)->test(location.row())) continue;
        }
        failure.attempt([&] { (hooks->*member)(*this, entity); });
    }
    failure.rethrow();
}

void World::call_hooks(HookMember member, Entity entity, TypeIndex type) {
    const detail::BeyondWall hook;
    FirstFailure failure;
    for (const ErasedHooks* hooks : hooks_of(type)) {
        if (hooks->*member) failure.attempt([&] { (hooks->*member)(*this, entity); });
    }
    failure.rethrow();
}

void World::despawn(Entity entity) {
    if (locks_ != 0) return deferred("despawn an entity").despawn(entity);
    const Location* found = storage_.entities.find(entity);
    if (!found) return;
    if (storage_.page(found->page()).archetype->hooked) {
        despawn_hooked(entity);
    } else {
        storage_.destroy(entity, *found);
    }
}

void World::despawn_hooked(Entity entity) {
    const detail::BeyondWall hook;
    // A stack, not recursion, since dependents may be nested a hundred thousand deep.
    FirstFailure failure;
    const std::size_t bottom = pending_despawns_.size();
    for (pending_despawns_.push_back(entity); pending_despawns_.size() > bottom;) {
        const Entity next = pending_despawns_.back();
        const std::size_t waiting = pending_despawns_.size();
        const Location* found = storage_.entities.find(next);
        if (!found) {
            pending_despawns_.pop_back();
            continue;
        }
        const Location location = *found;
        const detail::Archetype* archetype = storage_.page(location.page()).archetype;
        for (const ErasedHooks* hooks : hooks_of(*archetype)) {
            if (hooks->dependents) hooks->dependents(*this, next, pending_despawns_);
        }
        if (pending_despawns_.size() > waiting) continue;
        pending_despawns_.pop_back();
        failure.attempt([&] {
            while_iterating([&] {
                failure.attempt([&] { call_hooks(&ErasedHooks::removing, next, *archetype, nullptr); });
                storage_.destroy(next, location);
            });
        });
    }
    failure.rethrow();
}

void World::add(Entity entity, const ComponentType& type, const void* value, FunctionRef<void(void*)> construct) {
    const Location* found = storage_.entities.find(entity);
    if (!found) misuse("{} cannot be added to {}, which is not alive", type.name, to_string(entity));
    Location location = *found;
    detail::Archetype& from = *storage_.page(location.page()).archetype;
    const bool replacing = from.has(type.index);
    detail::Archetype& to = replacing ? from : storage_.neighbour(from, type);
    if (to.hooked) check_component(entity, type, value);

    if (!replacing) location = storage_.move(entity, location, to, &type);
    const detail::Page& page = storage_.page(location.page());
    const detail::Column& column = to.columns[to.slots[type.index].column];
    if (replacing) {
        if (type.destroy) type.destroy(page.cell(column, location.row()));
        if (type.switchable) page.at<RowMask>(column.offset)->set(location.row());
        detail::Storage::mark(column, location);
    }
    construct(page.cell(column, location.row()));
    if (!to.hooked) return;
    while_iterating([&] {
        if (replacing) return call_hooks(&ErasedHooks::added, entity, type.index);
        call_hooks(&ErasedHooks::added, entity, to, &from);
    });
}

void World::remove(Entity entity, const ComponentType& type) {
    const Location* found = storage_.entities.find(entity);
    if (!found) return;
    const Location location = *found;
    const detail::Page& page = storage_.page(location.page());
    detail::Archetype& from = *page.archetype;
    if (!from.has(type.index)) return;
    RowMask* switches = type.switchable ? page.at<RowMask>(from.slots[type.index].offset) : nullptr;
    if (switches && !switches->test(location.row())) return;
    detail::Archetype& to = switches ? from : storage_.neighbour(from, type);

    const auto take_away = [&] {
        if (switches) return switches->reset(location.row());
        storage_.move(entity, location, to, nullptr);
    };
    if (!from.hooked) return take_away();
    while_iterating([&] {
        FirstFailure failure;
        failure.attempt([&] { call_hooks(&ErasedHooks::removing, entity, type.index); });
        take_away();
        failure.rethrow();
    });
}

}  // namespace tactus
