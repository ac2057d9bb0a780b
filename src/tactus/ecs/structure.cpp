// Despawning, adding and removing, with the hooks that go with them.
#include <tactus/ecs/world.hpp>

namespace tactus {

detail::Archetype& World::learn_bundle(TypeIndex bundle, std::span<const ComponentType::Getter> types, bool simulated) {
    if (bundle >= bundles_.size()) bundles_.resize(bundle + 1);
    bundles_[bundle] = &storage_.archetype_of(types, simulated);
    return *bundles_[bundle];
}

void World::add_hooks(ErasedHooks hooks) {
    if (locks_ != 0) misuse("hooks cannot be added during a query or from a hook");
    storage_.flag_hooked(hooks.type);
    hooks_.push_back(std::move(hooks));
}

void World::check_value(Entity entity, TypeIndex type, const void* value) const {
    for (const ErasedHooks& hooks : hooks_) {
        if (hooks.type == type && hooks.check) hooks.check(*this, entity, value);
    }
}

void World::check_new(Entity entity, std::span<const ComponentType::Getter> types,
                      std::span<const void* const> values) {
    try {
        for (std::size_t i = 0; i < types.size(); ++i) check_value(entity, types[i]().index, values[i]);
    } catch (...) {
        storage_.entities.release(entity);
        throw;
    }
}

void World::call_hooks(HookMember member, Entity entity, const detail::Archetype& archetype,
                       const detail::Archetype* except) {
    for (const ErasedHooks& hooks : hooks_) {
        const detail::Archetype::Slot slot = archetype.slot(hooks.type);
        if (!(hooks.*member) || slot.offset == 0 || (except && except->has(hooks.type))) continue;
        if (archetype.columns[slot.column].type->switchable) {
            const Location location = *storage_.entities.find(entity);
            if (!storage_.page(location.page()).at<RowMask>(slot.offset)->test(location.row())) continue;
        }
        (hooks.*member)(*this, entity);
    }
}

void World::call_hooks(HookMember member, Entity entity, TypeIndex type) {
    for (const ErasedHooks& hooks : hooks_) {
        if (hooks.type == type && hooks.*member) (hooks.*member)(*this, entity);
    }
}

void World::despawn(Entity entity) {
    if (locks_ != 0) return deferred("despawn an entity").despawn(entity);
    const Location* found = storage_.entities.find(entity);
    if (!found) return;
    const Location location = *found;
    const detail::Archetype& archetype = *storage_.page(location.page()).archetype;
    if (!archetype.hooked) return storage_.destroy(entity, location);
    while_iterating([&] {
        call_hooks(&ErasedHooks::removing, entity, archetype, nullptr);
        storage_.destroy(entity, location);
    });
}

void World::add(Entity entity, const ComponentType& type, const void* value, FunctionRef<void(void*)> construct) {
    const Location* found = storage_.entities.find(entity);
    if (!found) misuse("{} cannot be added to {}, which is not alive", type.name, to_string(entity));
    Location location = *found;
    detail::Archetype& from = *storage_.page(location.page()).archetype;
    const bool replacing = from.has(type.index);
    detail::Archetype& to = replacing ? from : storage_.neighbour(from, type);
    if (to.hooked) check_value(entity, type.index, value);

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
        replacing ? call_hooks(&ErasedHooks::added, entity, type.index)
                  : call_hooks(&ErasedHooks::added, entity, to, &from);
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
        call_hooks(&ErasedHooks::removing, entity, type.index);
        take_away();
    });
}

}  // namespace tactus
