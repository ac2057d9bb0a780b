// A digest of all that a value holds, reflected or not, and of none of its padding: what `Changed<T>` compares in a
// tick. Where it differs between compilers, as with addresses, a value that was written to counts as changed.
#pragma once

#include <array>
#include <memory>
#include <tuple>
#include <variant>

#include <tactus/ecs/state_hash.hpp>

namespace tactus::detail {

/// Returns false if there is a part that it cannot look into, such as a private field that is not reflected.
template <class T>
bool add_whole_value(Hasher& hasher, const T& value);

/// Whether a record's reflected fields take up all of its bytes, and theirs likewise.
bool reflects_every_byte(const Description& type);

/// Initialises a field that a structured binding can name, which an anonymous union is not.
struct BindableField {
    template <class Field>
        requires(!std::is_union_v<Field>)
    operator Field() const {
        std::unreachable();
    }
};

template <class T>
struct BaseOf {
    template <class Base>
        requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
    operator Base() const {
        std::unreachable();
    }
};

template <class Probe, std::size_t>
using Repeated = Probe;

/// Whether an aggregate has one field more than there are `i`, and no base class. Within parentheses an initialiser
/// stands for a whole field, and within braces it may stand for an array's element, so the two agree only if there is
/// no array.
template <class T, std::size_t... i>
consteval bool binds_to(std::index_sequence<i...>) {
    return requires { T(BindableField{}, Repeated<BindableField, i>{}...); } &&
           requires { T{BindableField{}, Repeated<BindableField, i>{}...}; } &&
           !requires { T{AnyField{}, AnyField{}, Repeated<AnyField, i>{}...}; } &&
           !requires { T{BaseOf<T>{}, Repeated<AnyField, i>{}...}; };
}

/// The number of an aggregate's fields, or 0 if there are too many or they cannot be bound.
template <class T, std::size_t count = 1>
consteval std::size_t bindable_fields() {
    constexpr std::size_t most_fields = 16;
    if constexpr (!std::is_aggregate_v<T> || std::is_union_v<T> || count > most_fields) {
        return 0;
    } else if constexpr (binds_to<T>(std::make_index_sequence<count - 1>{})) {
        return count;
    } else {
        return bindable_fields<T, count + 1>();
    }
}

template <class... Ts>
bool add_whole_values(Hasher& hasher, const Ts&... values) {
    bool complete = true;
    ((complete = add_whole_value(hasher, values) && complete), ...);
    return complete;
}

template <std::size_t count, class T>
bool add_fields(Hasher& hasher, const T& value) {
#define TACTUS_FIELDS_OF(number, ...)                 \
    if constexpr (count == (number)) {                \
        const auto& [__VA_ARGS__] = value;            \
        return add_whole_values(hasher, __VA_ARGS__); \
    }
    TACTUS_FIELDS_OF(1, a)
    TACTUS_FIELDS_OF(2, a, b)
    TACTUS_FIELDS_OF(3, a, b, c)
    TACTUS_FIELDS_OF(4, a, b, c, d)
    TACTUS_FIELDS_OF(5, a, b, c, d, e)
    TACTUS_FIELDS_OF(6, a, b, c, d, e, f)
    TACTUS_FIELDS_OF(7, a, b, c, d, e, f, g)
    TACTUS_FIELDS_OF(8, a, b, c, d, e, f, g, h)
    TACTUS_FIELDS_OF(9, a, b, c, d, e, f, g, h, i)
    TACTUS_FIELDS_OF(10, a, b, c, d, e, f, g, h, i, j)
    TACTUS_FIELDS_OF(11, a, b, c, d, e, f, g, h, i, j, k)
    TACTUS_FIELDS_OF(12, a, b, c, d, e, f, g, h, i, j, k, l)
    TACTUS_FIELDS_OF(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    TACTUS_FIELDS_OF(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    TACTUS_FIELDS_OF(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    TACTUS_FIELDS_OF(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#undef TACTUS_FIELDS_OF
}

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <class... Ts, template <class...> class Template>
inline constexpr bool is_instance<Template<Ts...>, Template> = true;

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t size>
inline constexpr bool is_std_array<std::array<T, size>> = true;

template <class T>
bool add_whole_value(Hasher& hasher, const T& value) {
    constexpr bool is_real = std::is_same_v<T, float> || std::is_same_v<T, double>;
    constexpr bool is_vector_or_matrix = std::is_trivially_copyable_v<T> && requires { T::length(); };
    if constexpr (std::is_empty_v<T>) {
        return true;
    } else if constexpr (requires { value.has_value(), *value, std::declval<T&>().reset(); }) {
        hasher.add(value.has_value());
        return !value.has_value() || add_whole_value(hasher, *value);
    } else if constexpr (is_variant<T>) {
        hasher.add(value.index());
        return std::visit([&](const auto& held) { return add_whole_value(hasher, held); }, value);
    } else if constexpr (is_real || is_vector_or_matrix) {
        hasher.add_floats(std::addressof(value), sizeof(T));
        return true;
    } else if constexpr (std::has_unique_object_representations_v<T>) {
        hasher.add_bytes(std::addressof(value), sizeof(T));
        return true;
    } else if constexpr (std::is_same_v<T, std::string>) {
        hasher.add(value);
        return true;
    } else if constexpr (is_instance<T, std::pair> || is_instance<T, std::tuple>) {
        return std::apply([&](const auto&... parts) { return add_whole_values(hasher, parts...); }, value);
    } else if constexpr (requires { T::period::num, value.count(); }) {
        return add_whole_value(hasher, value.count());
    } else if constexpr (is_std_array<T> || requires { value.get_allocator(), value.begin(), value.size(); }) {
        hasher.add(value.size());
        bool complete = true;
        for (const auto& element : value) complete = add_whole_value(hasher, element) && complete;
        return complete;
    } else if constexpr (constexpr std::size_t count = bindable_fields<T>(); count != 0) {
        return add_fields<count>(hasher, value);
    } else if constexpr (Reflected<T>) {
        hasher.add(value);
        return reflects_every_byte(describe<T>());
    } else {
        // These include padding, but they serve only to tell that nothing was written at all.
        if constexpr (std::is_trivially_copyable_v<T>) hasher.add_floats(std::addressof(value), sizeof(T));
        return false;
    }
}

}  // namespace tactus::detail
