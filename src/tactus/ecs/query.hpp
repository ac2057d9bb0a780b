#pragma once

#include <tactus/ecs/access.hpp>
#include <tactus/ecs/detail/whole_value.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {
namespace detail {

/// A term as it is written in `Query<...>`, as the parameter that means the same.
template <class T>
struct AsParameter : std::type_identity<T&> {};
template <class T>
struct AsParameter<T*> : std::type_identity<T*> {};
template <class T>
struct AsParameter<With<T>> : std::type_identity<With<T>> {};
template <class T>
struct AsParameter<Without<T>> : std::type_identity<Without<T>> {};
template <class T>
struct AsParameter<Changed<T>> : std::type_identity<Changed<T>> {};

template <class T>
using QueryTerm = Term<typename AsParameter<T>::type>;

template <class T>
inline constexpr bool is_changed_filter = std::is_same_v<T, Changed<typename QueryTerm<T>::Component>>;

}  // namespace detail

/// The entities that match `Terms`, and leave to touch just what those name: `T` to write, `const T` to read,
/// a pointer to either for one that may be missing, `With<T>`, `Without<T>`, and at most one `Changed<T>`.
template <class... Terms>
class Query {
    static constexpr int changed_filters = (0 + ... + int{detail::is_changed_filter<Terms>});
    static_assert(changed_filters <= 1, "a query can have one Changed<T>");

public:
    Query() = default;
    /// Commands that are issued through a `Commands&` parameter go to `commands`, if that is given.
    explicit Query(World& world, Commands* commands = nullptr) : world_(&world), commands_(commands) {
        (watch(static_cast<std::type_identity<Terms>*>(nullptr)), ...);
    }

    /// As `World::each`. The function takes any of the query's components, in any order.
    template <class Function>
    void each(Function&& function) const {
        run(function, detail::ParametersOf<Function>{}, false);
    }
    /// As `World::parallel_each`.
    template <class Function>
    void parallel_each(Function&& function) const {
        static_assert(changed_filters == 0, "a query with Changed<T> runs on one thread");
        run(std::as_const(function), detail::ParametersOf<Function>{}, true);
    }

    /// As `World::find` and `World::get`, for one of the query's components, on any entity.
    template <class T>
    T* find(Entity entity) const {
        static_assert(covers<T*>, "the query does not name this component, or names it as const");
        if (AccessScope::current().loop_writes) world_->check_access<T>();
        return world_->lookup<T>(entity);
    }
    template <class T>
    T& get(Entity entity) const {
        return world_->required(find<T>(entity), entity);
    }

    static void declare(Access& access) { (declare<detail::QueryTerm<Terms>>(access), ...); }

private:
    template <class Parameter, class Wanted = detail::Term<Parameter>>
    static constexpr bool covers =
        !Wanted::reads || ((std::is_same_v<typename Wanted::Component, typename detail::QueryTerm<Terms>::Component> &&
                            (Wanted::writes ? detail::QueryTerm<Terms>::writes : detail::QueryTerm<Terms>::reads)) ||
                           ...);

    template <class Term>
    static void declare(Access& access) {
        if (Term::writes) access.write<typename Term::Component>();
        if (Term::reads) access.read<typename Term::Component>();
    }

    template <class T>
    void watch(std::type_identity<Changed<T>>*) {
        changed_ = std::make_shared<Watcher>(world_->watch<T>());
        changed_->list_->add_value = [](Hasher& hasher, const void* value) {
            return detail::add_whole_value(hasher, *static_cast<const T*>(value));
        };
    }
    void watch(void*) {}

    template <class Function, class... Parameters>
    void run(Function& function, detail::TypeList<Parameters...> parameters, bool parallel) const {
        static_assert((covers<Parameters> && ...),
                      "the function takes a component that the query does not name, or names as const");
        world_->visit_rows<typename detail::AsParameter<Terms>::type...>(
            function, parameters, {.changed = changed_.get(), .commands = commands_, .parallel = parallel});
    }

    World* world_ = nullptr;
    Commands* commands_ = nullptr;
    std::shared_ptr<Watcher> changed_;
};

template <class... Terms>
Query<Terms...> World::query() {
    return Query<Terms...>(*this);
}

}  // namespace tactus
