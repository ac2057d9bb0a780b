// Entities and components for code that learns of their types as it runs.
#include <algorithm>
#include <cstring>

#include <tactus/ecs/detail/checkpoint.hpp>
#include <tactus/ecs/detail/first_failure.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {
namespace {

/// Leaves a default in `from`, so that its owner need not know whether it was moved.
void move_value(const ComponentType& type, void* to, void* from) {
    if (type.size == 0) return;
    if (!from) return type.construct(to);
    if (!type.relocate) {
        std::memcpy(to, from, type.size);
        return;
    }
    type.relocate(to, from);
    type.construct(from);
}

void require_default(const ComponentType& type) {
    if (type.size != 0 && !type.construct) misuse("{} has no default constructor, so only `add` can add it", type.name);
}

/// How the rows of one SpawnGroup are filled.
class RowFiller {
public:
    RowFiller(detail::Archetype& archetype, const SpawnGroup& group)
        : archetype_(archetype), next_(group.values.data()) {
        for (const auto type : group.types) {
            require_default(type());
            given_.push_back(&archetype.columns[archetype.slots[type().index].column]);
        }
        for (const detail::Column& column : archetype.columns) {
            if (column.size != 0 && !std::ranges::contains(given_, &column)) defaults_.push_back(&column);
        }
    }

    void append(detail::Storage& storage, Entity entity) {
        if (!entity) {
            next_ += given_.size();
            return;
        }
        const Location location = storage.append(archetype_, entity);
        if (starts_.empty() || starts_.back().page() != location.page()) starts_.push_back(location);
        const detail::Page& page = storage.page(location.page());
        for (const detail::Column* column : given_)
            move_value(*column->type, page.cell(*column, location.row()), *next_++);
        for (const detail::Column* column : defaults_) column->type->construct(page.cell(*column, location.row()));
    }

    /// Sets the new rows' switches, and marks them as changed, a page at a time.
    void finish(const detail::Storage& storage) const {
        for (const Location start : starts_) {
            const detail::Page& page = storage.page(start.page());
            RowMask rows = RowMask::first(page.size);
            rows.exclude(RowMask::first(start.row()));
            for (const detail::Column& column : archetype_.columns) {
                if (column.type->switchable) page.at<RowMask>(column.offset)->include(rows);
                detail::Storage::mark(column, start.page(), rows);
            }
        }
    }

private:
    detail::Archetype& archetype_;
    void* const* next_;
    std::vector<const detail::Column*> given_, defaults_;
    /// Its first row in each page.
    std::vector<Location> starts_;
};

}  // namespace

void World::each_entity(FunctionRef<void(Entity)> visit) const {
    while_iterating([&] {
        for (std::uint32_t index = 0; index < storage_.page_slots(); ++index) {
            const detail::Page& page = storage_.page(index);
            for (std::uint32_t row = 0; row < page.size; ++row) visit(page.entities()[row]);
        }
    });
}

void World::each_component(Entity entity, FunctionRef<void(const ComponentType&, const void*)> visit) const {
    const std::optional<Location> location = locate(entity);
    if (!location) return;
    while_iterating([&] {
        const detail::Page& page = storage_.page(location->page());
        for (const detail::Column& column : page.archetype->columns) {
            if (column.type->switchable && !page.at<RowMask>(column.offset)->test(location->row())) continue;
            visit(*column.type, page.cell(column, location->row()));
        }
    });
}

const void* World::find_component(Entity entity, const ComponentType& type) const {
    const Location* location = storage_.entities.find(entity);
    const std::byte* array = location ? storage_.array(type.index, location->page()) : nullptr;
    if (!array || (type.switchable && !reinterpret_cast<const RowMask*>(array)->test(location->row()))) return nullptr;
    return array + std::size_t{type.size} * location->row();
}

void* World::modify_component(Entity entity, const ComponentType& type) {
    refuse_if_shared("change a component by its ComponentType");
    if (type.read_only) misuse("{} is read-only: replace it with add_component", type.name);
    const void* value = find_component(entity, type);
    if (value) storage_.mark(type.index, *locate(entity));
    return const_cast<void*>(value);
}

void World::add_component(Entity entity, const ComponentType& type, void* value) {
    if (locks_ != 0) misuse("{} cannot be added by its ComponentType during a query: use `after_queries`", type.name);
    require_default(type);
    if (value) return add(entity, type, value, [&](void* place) { move_value(type, place, value); });
    // Hooks check a value before it is in place.
    detail::ColumnCopy room(type, 1);
    add_component(entity, type, room.add_default());
}

void World::remove_component(Entity entity, const ComponentType& type) {
    after_queries([entity, &type](World& world) { world.remove(entity, type); });
}

bool World::is_checked(const ComponentType& type) const {
    return std::ranges::any_of(hooks_of(type.index), [](const ErasedHooks* hooks) { return hooks->check != nullptr; });
}

void World::check_components(const ComponentType& type, FunctionRef<void(Entity)> refused) const {
    if (!is_checked(type)) return;
    for (std::uint32_t index = 0; index < storage_.page_slots(); ++index) {
        if (!storage_.array(type.index, index)) continue;
        for (const Entity entity : page(index).entities()) {
            try {
                if (const void* value = find_component(entity, type)) check_component(entity, type, value);
            } catch (const std::exception&) {
                refused(entity);
            }
        }
    }
}

Entity World::reserve(bool simulated, std::uint64_t likeness) {
    refuse_if_shared("reserve an entity");
    const auto fresh = [&] { return storage_.entities.reserve(simulated); };
    return !simulated && effects_ && in_tick_ ? effects_->spawn(likeness, fresh) : fresh();
}

Entity World::reserve_effect(std::span<const ComponentType::Getter> types, std::span<const void* const> values) {
    Hasher hasher = Hasher::without_floats();
    for (std::size_t i = 0; i < types.size(); ++i) {
        const ComponentType& type = types[i]();
        hasher.add(type.index);
        if (type.description) hasher.add(type.description(), values[i]);
    }
    return reserve(false, hasher.digest());
}

void World::arrange_rows(FunctionRef<void(std::span<Entity>)> arrange) {
    std::vector<Entity> rows;
    for (detail::Archetype* archetype : storage_.candidates({})) {
        if (!archetype->simulated || archetype->entities == 0) continue;
        rows.clear();
        for (const std::uint32_t index : archetype->pages) {
            const std::span<const Entity> entities = page(index).entities();
            rows.insert(rows.end(), entities.begin(), entities.end());
        }
        arrange(rows);
        if (locks_ == 0) storage_.arrange(*archetype, rows);
    }
}

void World::spawn_reserved(Entity entity, std::span<const ComponentType::Getter> types, std::span<void* const> values) {
    if (locks_ != 0) misuse("{} cannot be spawned by ComponentTypes during a query", to_string(entity));
    if (alive(entity) && repeating_tick()) return;
    if (alive(entity)) misuse("{} has been spawned already", to_string(entity));
    for (const auto type : types) require_default(type());
    detail::Archetype& archetype = storage_.archetype_of(types, entity.simulated());
    if (archetype.hooked) check_new(entity, types, {values.data(), values.size()});
    const Location location = storage_.append(archetype, entity);
    const detail::Page& page = storage_.page(location.page());
    for (std::size_t i = 0; i < types.size(); ++i) {
        const detail::Column& column = archetype.columns[archetype.slots[types[i]().index].column];
        move_value(*column.type, page.cell(column, location.row()), values[i]);
    }
    storage_.complete(location, types);
    if (archetype.hooked) while_iterating([&] { call_hooks(&ErasedHooks::added, entity, archetype, nullptr); });
}

void World::place_reserved(std::span<const Entity> entities, std::span<const std::uint32_t> group_of,
                           std::span<const SpawnGroup> groups) {
    if (locks_ != 0) misuse("entities cannot be spawned by ComponentTypes during a query");
    if (group_of.size() != entities.size()) misuse("{} entities are given {} groups", entities.size(), group_of.size());
    // Archetypes are made in the order of their first entities, as they would be one by one: queries follow it.
    std::vector<std::optional<RowFiller>> fillers(groups.size());
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (alive(entities[i])) misuse("{} has been spawned already", to_string(entities[i]));
        const SpawnGroup& group = groups[group_of[i]];
        std::optional<RowFiller>& filler = fillers[group_of[i]];
        if (!filler && entities[i]) filler.emplace(storage_.archetype_of(group.types, entities[i].simulated()), group);
    }
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (std::optional<RowFiller>& filler = fillers[group_of[i]]) filler->append(storage_, entities[i]);
    }
    for (const std::optional<RowFiller>& filler : fillers) {
        if (filler) filler->finish(storage_);
    }
}

void World::run_added_hooks(std::span<const Entity> placed) {
    while_iterating([&] {
        detail::FirstFailure failure;
        for (const Entity entity : placed) {
            const Location* location = storage_.entities.find(entity);
            if (!location) continue;
            const detail::Archetype& archetype = *storage_.page(location->page()).archetype;
            if (archetype.hooked) failure.attempt([&] { call_hooks(&ErasedHooks::added, entity, archetype, nullptr); });
        }
        failure.rethrow();
    });
}

void World::after_queries(std::function<void(World&)> change) {
    if (locks_ == 0) return change(*this);
    deferred("change the world").run(std::move(change));
}

}  // namespace tactus
