#pragma once

#include <new>
#include <span>

#include <tactus/core/type.hpp>
#include <tactus/ecs/description.hpp>
#include <tactus/ecs/detail/copyable.hpp>

namespace tactus {

/// Any movable type is a component. It may say more about itself with these members:
///
///     using Needs = Components<A, B>;              // an entity that gets this gets those too, with their defaults
///     using NeedsWhenSimulated = Components<C>;    // likewise, for simulated entities alone
///     static constexpr bool simulated = true;      // an entity spawned with this is simulated
///     static constexpr bool unhashed = true;       // it is reflected, but no part of the state hash
///     static constexpr bool switchable = true;     // a tag that comes and goes often: a bit, not a move between pages
///     static constexpr bool read_only = true;      // changed only by World::add, so that its hooks see every value
///     static constexpr bool transient = true;      // what is not reflected is made anew, so files may leave it out
///     static constexpr bool in_rollbacks = false;  // frames make it anew, so a rollback of the simulation leaves it
///     T clone() const;                             // how a Snapshot copies it, if a copy constructor cannot
template <class... Ts>
struct Components {};

/// Spawn an entity with this to make it part of the simulation. Queries in a tick see only such entities.
struct Simulated {
    static constexpr bool simulated = true;
};

template <class T>
concept SimulatedComponent = requires { requires T::simulated; };
template <class T>
concept Switchable = requires { requires T::switchable; };
template <class T>
concept ReadOnly = requires { requires T::read_only; };

/// A component type, for code that is not a template.
struct ComponentType {
    using Getter = const ComponentType& (*)();

    TypeIndex index;
    std::string_view name;
    /// Zero for a tag.
    std::uint32_t size;
    std::uint32_t alignment;
    bool simulated, switchable;
    /// Null without a default constructor.
    void (*construct)(void* place) = nullptr;
    /// Moves, and destroys the source. Both are null when copying the bytes does the job.
    void (*relocate)(void* to, void* from) noexcept = nullptr;
    void (*destroy)(void* object) noexcept = nullptr;
    /// Null with those two, and for what can be neither copied nor cloned.
    void (*copy)(void* to, const void* from) = nullptr;
    /// Null without TACTUS_REFLECT.
    const Description& (*description)() = nullptr;
    std::span<const Getter> needs, needs_when_simulated;
    bool read_only = false, unhashed = false, transient = false, in_rollbacks = true;
    /// Gives this one.
    Getter getter = nullptr;

    /// Whether its values can be copied, by `copy` or as bytes.
    bool copyable() const { return copy || !relocate; }
    /// What stored bytes know it by.
    std::string_view stored_name() const { return description ? description().name : name; }
};

template <class T>
const ComponentType& component_type();

namespace detail {

template <class T>
inline constexpr bool is_tag = std::is_empty_v<T> && std::is_trivially_copyable_v<T>;

/// Whether the program can take over from an earlier build of itself. A page cannot, and so carries nothing for it.
#ifdef __EMSCRIPTEN__
inline constexpr bool hands_over = false;
#else
inline constexpr bool hands_over = true;
#endif

/// A link in the program's list of reflected types and tags, which is complete before `main` starts.
struct Enrolled {
    explicit Enrolled(ComponentType::Getter getter);

    ComponentType::Getter type;
    const Enrolled* next;
};

template <class T>
inline const Enrolled enrolled{component_type<T>};

template <class... Ts>
inline constexpr std::array<ComponentType::Getter, sizeof...(Ts)> getters{component_type<Ts>...};

template <class... Ts>
std::span<const ComponentType::Getter> needed(Components<Ts...>) {
    static_assert((std::is_default_constructible_v<Ts> && ...), "a needed component must have a default");
    return getters<Ts...>;
}

template <class T>
ComponentType make_component_type() {
    static_assert(std::is_move_constructible_v<T> && std::is_class_v<T>, "a component is a movable class type");
    static_assert(!Switchable<T> || is_tag<T>, "only a tag, which has no data, can be switchable");
    ComponentType type{type_index<T>(), type_name<T>(),        is_tag<T> ? 0 : std::uint32_t{sizeof(T)},
                       alignof(T),      SimulatedComponent<T>, Switchable<T>};
    if constexpr (std::is_default_constructible_v<T> && !is_tag<T>)
        type.construct = [](void* place) { new (place) T(); };
    if constexpr (!std::is_trivially_copyable_v<T>) {
        type.relocate = [](void* to, void* from) noexcept {
            new (to) T(std::move(*static_cast<T*>(from)));
            static_cast<T*>(from)->~T();
        };
        type.destroy = [](void* object) noexcept { static_cast<T*>(object)->~T(); };
        if constexpr (requires(const T& value) {
                          { value.clone() } -> std::same_as<T>;
                      }) {
            type.copy = [](void* to, const void* from) { new (to) T(static_cast<const T*>(from)->clone()); };
        } else if constexpr (copyable<T>()) {
            type.copy = [](void* to, const void* from) { new (to) T(*static_cast<const T*>(from)); };
        }
    }
    if constexpr (Reflected<T>) type.description = describe<T>;
    if constexpr (requires { typename T::Needs; }) type.needs = needed(typename T::Needs{});
    if constexpr (requires { typename T::NeedsWhenSimulated; }) {
        type.needs_when_simulated = needed(typename T::NeedsWhenSimulated{});
    }
    type.read_only = ReadOnly<T>;
    type.unhashed = requires { requires T::unhashed; };
    type.transient = Transient<T>;
    type.in_rollbacks = !requires { requires !T::in_rollbacks; };
    // A tag has no value, so the next build needs only its name.
    if constexpr (hands_over && is_tag<T> && !Reflected<T> && !Transient<T>) static_cast<void>(&enrolled<T>);
    type.getter = component_type<T>;
    return type;
}

}  // namespace detail

template <class T>
const ComponentType& component_type() {
    static const ComponentType type = detail::make_component_type<T>();
    return type;
}

}  // namespace tactus
