// Whether a type can be copied. The standard trait says yes to a std::vector of unique pointers, and to any struct
// that has one, whose copying then fails to compile. So this looks inside containers and aggregates.
#pragma once

#include <type_traits>
#include <utility>

namespace tactus::detail {

/// `Outer` are the types that are being looked into, which ends the search in a type that contains itself.
template <class T, class... Outer>
consteval bool copyable();

struct AnyField {
    template <class Field>
    operator Field() const {
        std::unreachable();
    }
};

template <class... Outer>
struct CopyableField {
    template <class Field>
        requires(copyable<Field, Outer...>())
    operator Field() const {
        std::unreachable();
    }
    template <class Field>
        requires(!copyable<Field, Outer...>())
    operator Field() const = delete;
};

template <class T, class Probe, class... Earlier>
consteval bool fields_are_copyable() {
    constexpr unsigned most_fields = 48;
    if constexpr (sizeof...(Earlier) == most_fields || !requires { T{Earlier{}..., AnyField{}}; }) {
        return true;
    } else if constexpr (requires { T{Earlier{}..., Probe{}}; }) {
        return fields_are_copyable<T, Probe, Earlier..., AnyField>();
    } else {
        return false;
    }
}

template <class T, class... Outer>
consteval bool copyable() {
    constexpr bool recurs = (std::is_same_v<T, Outer> || ...);
    if constexpr (recurs || !std::is_copy_constructible_v<T> || std::is_trivially_copyable_v<T>) {
        return std::is_copy_constructible_v<T>;
    } else if constexpr (requires { typename T::mapped_type; }) {
        return copyable<typename T::mapped_type, T, Outer...>();
    } else if constexpr (requires { typename T::value_type; }) {
        return copyable<typename T::value_type, T, Outer...>();
    } else if constexpr (requires { typename T::second_type; }) {
        return copyable<typename T::first_type, T, Outer...>() && copyable<typename T::second_type, T, Outer...>();
    } else if constexpr (std::is_aggregate_v<T>) {
        return fields_are_copyable<T, CopyableField<T, Outer...>>();
    } else {
        return true;
    }
}

}  // namespace tactus::detail
