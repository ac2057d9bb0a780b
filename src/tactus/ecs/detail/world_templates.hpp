// The bodies of World's templates. Only world.hpp includes this.
#pragma once

namespace tactus {

template <class... Ts>
Entity World::spawn(Ts... components) {
    constexpr bool simulated = (SimulatedComponent<Ts> || ...);
    if (shared_) refuse_if_shared("spawn an entity");
    const bool is_effect = !simulated && effects_ && in_tick_;
    const Entity entity =
        is_effect ? reserve_effect(detail::getters<Ts...>, std::array<const void*, sizeof...(Ts)>{&components...})
                  : storage_.entities.reserve(simulated);
    if (is_effect && alive(entity)) return entity;
    if (locks_ != 0) [[unlikely]] {
        deferred_.run([entity, ... components = std::move(components)](World& world) mutable {
            world.place(entity, components...);
        });
        return entity;
    }
    place(entity, components...);
    return entity;
}

template <class... Ts>
[[gnu::always_inline]] inline void World::place(Entity entity, Ts&... components) {
    const TypeIndex bundle = type_index<Components<Ts...>>();
    const bool known = bundle < bundles_.size() && bundles_[bundle];
    detail::Archetype& archetype =
        known ? *bundles_[bundle] : learn_bundle(bundle, detail::getters<Ts...>, entity.simulated());
    if (archetype.hooked)
        check_new(entity, detail::getters<Ts...>, std::array<const void*, sizeof...(Ts)>{&components...});

    const Location location = storage_.append(archetype, entity);
    [[maybe_unused]] const auto construct = [&, page = storage_.page(location.page())]<class T>(T& component) {
        if constexpr (!detail::is_tag<T>) {
            new (page.at<T>(archetype.slots[type_index<T>()].offset) + location.row()) T(std::move(component));
        }
    };
    (construct(components), ...);
    if (!archetype.plain || archetype.columns.size() != sizeof...(Ts))
        storage_.complete(location, detail::getters<Ts...>);
    if (archetype.hooked) while_iterating([&] { call_hooks(&ErasedHooks::added, entity, archetype, nullptr); });
}

inline RowMask* World::quiet_switches(const Location* location, TypeIndex type) const {
    if (!location) return nullptr;
    const detail::Page& page = storage_.page(location->page());
    const detail::Archetype::Slot slot = page.archetype->slot(type);
    return slot.offset != 0 && !slot.watched && !page.archetype->hooked ? page.at<RowMask>(slot.offset) : nullptr;
}

template <class T>
void World::add(Entity entity, T component) {
    if (locks_ != 0) [[unlikely]] {
        return deferred("add a component").add(entity, std::move(component));
    }
    if constexpr (Switchable<T>) {
        const Location* location = storage_.entities.find(entity);
        if (RowMask* switches = quiet_switches(location, type_index<T>())) return switches->set(location->row());
    }
    add(entity, component_type<T>(), &component, [&]([[maybe_unused]] void* place) {
        if constexpr (!detail::is_tag<T>) new (place) T(std::move(component));
    });
}

template <class T>
void World::remove(Entity entity) {
    if (locks_ != 0) [[unlikely]] {
        return deferred("remove a component").remove<T>(entity);
    }
    if constexpr (Switchable<T>) {
        const Location* location = storage_.entities.find(entity);
        if (RowMask* switches = quiet_switches(location, type_index<T>())) return switches->reset(location->row());
    }
    remove(entity, component_type<T>());
}

template <class T>
T* World::lookup(Entity entity) const {
    using Term = detail::Term<T*>;
    check_readable_in_ticks<typename Term::Component>();
    if (in_tick_ && !entity.simulated()) [[unlikely]]
        check_cosmetic_read(entity, type_name<typename Term::Component>);
    const Location* location = storage_.entities.find(entity);
    if (!location) return nullptr;
    const TypeIndex type = type_index<typename Term::Component>();
    std::byte* array = storage_.array(type, location->page());
    if (!array) return nullptr;
    if (Term::writes && storage_.watched(type)) storage_.mark(type, *location);
    return Term::at(reinterpret_cast<T*>(array), location->row());
}

template <class... Filters, class Function, class... Parameters>
void World::visit_rows(Function& function, detail::TypeList<Parameters...> parameters, Search search) {
    // A Query's own terms only select: what counts as written is what the function takes for writing.
    [[maybe_unused]] const auto selecting = [](detail::Condition condition) {
        condition.writes = false;
        return condition;
    };
    const std::array<detail::Condition, sizeof...(Parameters) + sizeof...(Filters)> conditions{
        detail::Term<Parameters>::condition()..., selecting(detail::Term<Filters>::condition())...};
    search.conditions = conditions;
    ((detail::Term<Parameters>::reads ? check_readable_in_ticks<typename detail::Term<Parameters>::Component>()
                                      : void()),
     ...);
    search.takes_commands = (std::is_same_v<Parameters, Commands&> || ...);
    visit_pages(search, [&](const detail::Match& match) { detail::run_rows(function, match, parameters); });
}

template <class Function>
void World::each(Function&& function) {
    []<class... Ps>(detail::TypeList<Ps...>) {
        static_assert((!std::is_same_v<Ps, Changed<typename detail::Term<Ps>::Component>> && ...),
                      "Changed<T> has to remember its last run: put it in a Query<...>");
    }(detail::ParametersOf<Function>{});
    visit_rows(function, detail::ParametersOf<Function>{}, {});
}

template <class Function>
void World::each(Function&& function) const {
    []<class... Ps>(detail::TypeList<Ps...>) {
        static_assert(((!detail::Term<Ps>::writes && !std::is_same_v<Ps, Commands&>) && ...),
                      "a const World cannot be written to: take components as const");
    }(detail::ParametersOf<Function>{});
    self().each(function);
}

template <class Function>
void World::parallel_each(Function&& function) {
    visit_rows(std::as_const(function), detail::ParametersOf<Function>{}, {.parallel = true});
}

template <class... Ts>
std::size_t World::count() const {
    std::size_t total = 0;
    const std::array<detail::Condition, sizeof...(Ts)> conditions{detail::Term<With<Ts>>::condition()...};
    self().visit_pages(
        {conditions}, [&](const detail::Match& match) { total += match.rows ? match.rows->count() : match.page.size; });
    return total;
}

template <class T>
Entity World::only_owner_of() const {
    Entity owner;
    std::size_t owners = 0;
    each([&](Entity entity, With<T>) {
        owner = entity;
        ++owners;
    });
    if (owners != 1) misuse("a single {} was asked for, and {} entities have one", component_type<T>().name, owners);
    return owner;
}

template <class... Ts>
void World::each_page(FunctionRef<void(const PageView&)> visit) const {
    const std::array<detail::Condition, sizeof...(Ts)> conditions{detail::Term<const Ts&>::condition()...};
    self().visit_pages({conditions}, [&](const detail::Match& match) {
        visit(page(match.page.archetype->pages[match.page.position]));
    });
}

template <class T>
std::span<T> World::modify(const PageView& page, const RowMask& rows) {
    if (shared_) check_access<T>();
    const detail::Page& stored = storage_.page(page.index());
    T* array = stored.archetype ? detail::Term<T*>::array(stored) : nullptr;
    if (!array) misuse("the entities of page {} have no {}", page.index(), type_name<T>());
    detail::Storage::mark(stored.archetype->columns[stored.archetype->slots[type_index<T>()].column], page.index(),
                          rows);
    return {array, stored.size};
}

template <class T, class... Arguments>
T& World::add_resource(Arguments&&... arguments) {
    refuse_if_shared("add a resource");
    if (find_resource<T>()) misuse("the world already has the resource {}", type_name<T>());
    constexpr bool stays_out = requires { requires !T::in_snapshots; };
    if constexpr (!stays_out && !Transient<T>) {
        NamedType named{type_index<T>(), type_name<T>()};
        if constexpr (std::is_class_v<T> && std::is_move_constructible_v<T> && Reflected<T>)
            named.getter = component_type<T>;
        note_resource(named);
    }
    if constexpr (std::is_copy_assignable_v<T> && detail::copyable<T>() && !stays_out) {
        const auto save = [](TypeMap& resources) -> Restorer {
            const T* found = resources.find<T>();
            if (!found) return {};
            return [&resources, saved = *found] {
                T* present = resources.find<T>();
                *(present ? present : resources.reveal<T>()) = saved;
            };
        };
        Description::Getter description = nullptr;
        if constexpr (Reflected<T>) description = describe<T>;
        copy_in_snapshots(
            {type_index<T>(), save, type_name<T>, description, SimulatedComponent<T>, game_started_ && !Transient<T>});
        // One that a restore has removed comes back in its old place, so references to it work again.
        if (T* removed = resources_.reveal<T>()) {
            TypeMap fresh;  // it may be too large for the stack
            *removed = fresh.emplace<T>(std::forward<Arguments>(arguments)...);
            return *removed;
        }
    }
    return resources_.emplace<T>(std::forward<Arguments>(arguments)...);
}

template <class T>
T* World::find_resource() {
    if (shared_) check_access<T>();
    T* found = resources_.find<std::remove_const_t<T>>();
    if (!std::is_const_v<T> && in_tick_ && found) note_written_in_tick(type_index<std::remove_const_t<T>>());
    return found ? found : services_.find<std::remove_const_t<T>>();
}

template <class T>
T& World::resource() {
    T* found = find_resource<T>();
    if (!found) misuse("the world has no resource {}: add it with add_resource", type_name<std::remove_const_t<T>>());
    return *found;
}

template <class Event>
Events<Event>& World::events() {
    if (auto* found = find_resource<Events<Event>>()) return *found;
    auto& made = add_resource<Events<Event>>(services_.get<Log>(), in_tick_, effects_);
    event_streams_.push_back(&made);
    event_types_.push_back(type_index<Events<Event>>());
    return made;
}

template <class Event>
EventReader<Event> World::reader() {
    return EventReader<Event>(events<Event>());
}

template <class Event, class Handler>
void World::subscribe(Handler handler) {
    refuse_if_shared("subscribe");
    // So that saved games do not count its reader among those that ticks may use.
    const AccessScope scope({.system = "a subscriber"});
    subscribers_.emplace_back([handler = std::move(handler), unread = reader<Event>()](World& world) mutable {
        unread.each([&](const Event& event) { handler(world, event); });
    });
}

template <class T>
void World::add_hooks(Hooks<T> hooks) {
    ErasedHooks erased{
        type_index<T>(), {}, std::move(hooks.added), std::move(hooks.removing), std::move(hooks.dependents)};
    if (hooks.check) {
        erased.check = [check = std::move(hooks.check)](const World& world, Entity entity, const void* value) {
            check(world, entity, *static_cast<const T*>(value));
        };
    }
    add_hooks(std::move(erased));
}

}  // namespace tactus
