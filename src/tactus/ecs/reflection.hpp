#pragma once

#include <tactus/ecs/component.hpp>

/// Inside a struct, after its fields: `TACTUS_REFLECT(Lamp, power, tint | hint::colour)`. It is all that scene files,
/// saved games, the inspector and the state hash need. They know the type and its fields by these names, less a
/// trailing `_`. The type may also have `std::string_view fault() const`, which says what is wrong with a value that
/// no file should hold, and is otherwise empty.
#define TACTUS_REFLECT(Name, ...)                                     \
    static constexpr std::string_view tactus_name() { return #Name; } \
    void tactus_fields(::tactus::detail::FieldList& tactus_list) {    \
        ::tactus::detail::enrol(this);                                \
        tactus_list(this, #__VA_ARGS__ __VA_OPT__(, ) __VA_ARGS__);   \
    }

/// As TACTUS_REFLECT, for a type that is only ever a field, or that one source file names in an `Enrolment`.
/// It costs a file that includes it nothing.
#define TACTUS_FIELDS(Name, ...)                                      \
    static constexpr std::string_view tactus_name() { return #Name; } \
    template <class TactusList>                                       \
    void tactus_fields(TactusList& tactus_list) {                     \
        tactus_list(this, #__VA_ARGS__ __VA_OPT__(, ) __VA_ARGS__);   \
    }

/// For a class whose state lies behind its constructor. It is seen as the reflected struct `Plain`, under that one's
/// name, so it needs a constructor from a `Plain` and a conversion to one.
#define TACTUS_REFLECT_AS(Plain) \
    using ReflectedAs = Plain;   \
    void tactus_enrol() { ::tactus::detail::enrol(this); }

namespace tactus {

/// The types that files can name, in the order of their names. Two may share one, which files refuse.
std::vector<const ComponentType*> enrolled_components();

namespace detail {

std::vector<const ComponentType*> unreflected_tags();

/// It is never called for this: being mentioned is enough to make `enrolled<T>` exist.
template <class T>
void enrol(T*) {
    if constexpr (std::is_move_constructible_v<T>) static_cast<void>(&enrolled<T>);
}

}  // namespace detail

/// Lets files name components that have TACTUS_FIELDS: `const Enrolment<Door, Key> level_components;`.
template <class... Ts>
struct Enrolment {
    Enrolment() { (detail::enrol<Ts>(nullptr), ...); }
};

}  // namespace tactus
