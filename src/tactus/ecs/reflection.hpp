#pragma once

#include <array>
#include <chrono>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <tactus/core/math.hpp>
#include <tactus/ecs/entity.hpp>

/// Inside a struct, after its fields: `TACTUS_REFLECT(Spin, speed, axis)`. The name and the fields' names are
/// what tools and stored files know it by. Reflected components of simulated entities are part of the state hash.
#define TACTUS_REFLECT(Name, ...)                                                                     \
    static constexpr std::array<std::string_view, 2> tactus_names() { return {#Name, #__VA_ARGS__}; } \
    auto tactus_fields() { return std::tie(__VA_ARGS__); }

namespace tactus {

struct Description;

struct Field {
    std::string_view name;
    const Description& (*type)();
    /// The field within an object of the type that has it.
    void* (*in)(void* object);
};

/// What a value is made of, for code that handles any reflected type.
struct Description {
    /// Enumerations and durations are integers. Vectors and quaternions are records of x, y, z and w.
    enum class Kind { boolean, signed_integer, unsigned_integer, real, string, entity, record, list };

    Kind kind;
    std::size_t size;
    /// Of a record.
    std::string_view name;
    std::vector<Field> fields;
    /// Of a list: the type of the elements, where they lie, and how many there are.
    const Description& (*element)() = nullptr;
    std::pair<void*, std::size_t> (*elements)(void* list) = nullptr;
};

template <class T>
concept Reflected = requires(T& value) { value.tactus_fields(); };

template <class T>
const Description& describe();

namespace detail {

/// Gives each field its name from a list such as "speed, axis". A private member's trailing `_` is dropped.
Description describe_record(std::size_t size, std::string_view name, std::string_view names, std::vector<Field> fields);

template <class T, auto tie>
Description describe_tied(std::string_view name, std::string_view names) {
    using Tied = decltype(tie(std::declval<T&>()));
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
        return describe_record(
            sizeof(T), name, names,
            {Field{{}, describe<std::remove_reference_t<std::tuple_element_t<i, Tied>>>, [](void* object) -> void* {
                       return &std::get<i>(tie(*static_cast<T*>(object)));
                   }}...});
    }(std::make_index_sequence<std::tuple_size_v<Tied>>{});
}

template <class T>
Description make_description() {
    using enum Description::Kind;
    if constexpr (Reflected<T>) {
        return describe_tied<T, [](T& v) { return v.tactus_fields(); }>(T::tactus_names()[0], T::tactus_names()[1]);
    } else if constexpr (std::is_same_v<T, bool>) {
        return {boolean, sizeof(T)};
    } else if constexpr (std::is_enum_v<T>) {
        return make_description<std::underlying_type_t<T>>();
    } else if constexpr (std::is_integral_v<T>) {
        return {std::is_signed_v<T> ? signed_integer : unsigned_integer, sizeof(T)};
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        return {real, sizeof(T)};
    } else if constexpr (std::is_same_v<T, std::string>) {
        return {string, sizeof(T)};
    } else if constexpr (std::is_same_v<T, Entity>) {
        return {entity, sizeof(T)};
    } else if constexpr (requires { typename T::period; }) {
        return make_description<typename T::rep>();
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return describe_tied<T, [](T& v) { return std::tie(v.x, v.y); }>("Vec2", "x, y");
    } else if constexpr (std::is_same_v<T, Vec3>) {
        return describe_tied<T, [](T& v) { return std::tie(v.x, v.y, v.z); }>("Vec3", "x, y, z");
    } else if constexpr (std::is_same_v<T, Vec4> || std::is_same_v<T, Quat>) {
        constexpr std::string_view name = std::is_same_v<T, Quat> ? "Quat" : "Vec4";
        return describe_tied<T, [](T& v) { return std::tie(v.x, v.y, v.z, v.w); }>(name, "x, y, z, w");
    } else if constexpr (requires(T& v) { std::span(v); }) {
        return {list, sizeof(T), {}, {}, describe<std::ranges::range_value_t<T>>, [](void* values) {
                    const std::span span(*static_cast<T*>(values));
                    return std::pair<void*, std::size_t>{span.data(), span.size()};
                }};
    } else {
        static_assert(false,
                      "a reflected field is a number, bool, enumeration, duration, string, Entity, vector or "
                      "quaternion, a type with TACTUS_REFLECT, or an array or std::vector of these");
    }
}

}  // namespace detail

template <class T>
const Description& describe() {
    static const Description description = detail::make_description<T>();
    return description;
}

}  // namespace tactus
