// How each kind of type is described. Only description.hpp includes this.
#pragma once

#include <array>
#include <bit>
#include <source_location>
#include <utility>
#include <variant>

#include <tactus/core/type.hpp>
#include <tactus/ecs/detail/copyable.hpp>

namespace tactus {
namespace detail {

struct FoundField {
    const void* address;
    Description::Getter type;
    Hint hint;
};

template <class T>
struct Hinted {
    T& field;
    Hint hint;
};

/// Takes a record's fields from an object that was never constructed, of which only their addresses are used.
class FieldList {
public:
    FieldList(Description& record, const void* object) : record_(record), object_(object) {}

    /// `names` is the source of the arguments, such as "speed, tint | hint::colour".
    template <class Record, class... Fields>
    void operator()(Record* /*self*/, std::string_view names, Fields&&... fields) {
        add(names, {found(fields)...});
        if constexpr (Transient<Record> || std::is_empty_v<Record>) {
            return;
        } else if constexpr (std::is_aggregate_v<Record> && sizeof...(Fields) != 0) {
            record_.partial = requires { Record(AnyField{}, AnyFieldFor<Fields>{}...); };
        } else {
            note_spare_bytes((std::size_t{0} + ... + size_of(fields)), alignof(Record));
        }
    }

private:
    template <class>
    using AnyFieldFor = AnyField;

    template <class T>
    static FoundField found(T& field) {
        static_assert(!std::is_const_v<T>, "a reflected field cannot be const");
        return {&field, describe<T>, {}};
    }
    template <class T>
    static FoundField found(Hinted<T>& hinted) {
        return {&hinted.field, describe<T>, hinted.hint};
    }
    template <class T>
    static std::size_t size_of(T& /*field*/) {
        return sizeof(T);
    }
    template <class T>
    static std::size_t size_of(Hinted<T>& /*hinted*/) {
        return sizeof(T);
    }
    void add(std::string_view names, std::initializer_list<FoundField> fields);
    /// The members of a class cannot be counted, but more bytes than padding can explain give them away.
    void note_spare_bytes(std::size_t field_bytes, std::size_t alignment);

    Description& record_;
    const void* object_;
};

void describe_plain(Description& type, Description::Kind kind, std::size_t size, std::string_view name = {});
void describe_record(Description& type, std::size_t size, std::size_t alignment, std::string_view name,
                     void (*list_fields)(void* object, FieldList& list));
void describe_vector(Description& type, std::string_view name, std::size_t size, std::size_t count,
                     Description::Getter number);
/// `signature` is that of `spell_values`, for the first `count` values.
void describe_enumeration(Description& type, std::string_view name, std::size_t count, std::string_view signature);
/// One that is filled once, and lasts as long as the program.
const Description* new_description(void (*fill)(Description&));

inline constexpr std::size_t named_enumerators = 128;

/// The compiler spells a value by its name if it has one, and as a cast otherwise.
template <auto... values>
const char* spell_values() {
    return std::source_location::current().function_name();
}

template <class T, std::size_t... i>
const char* spell_enumerators(std::index_sequence<i...>) {
    // Clang knows the enumerators of a class template's enumeration only once a name has been looked up in it.
    static_assert(!requires { T::no_enumerator_has_this_name; });
    return spell_values<__builtin_bit_cast(T, static_cast<std::underlying_type_t<T>>(i))...>();
}

/// An enumeration with no stated underlying type has only as many bits as its enumerators need.
template <class T, std::size_t count = named_enumerators>
consteval std::size_t spellable_values() {
    if constexpr (requires { typename std::integral_constant<T, static_cast<T>(count - 1)>; }) {
        return count;
    } else {
        return spellable_values<T, count / 2>();
    }
}

template <class T>
const void* prototype_of() {
    static const T value = T();
    return &value;
}

template <class T>
inline constexpr bool is_variant = false;
template <class... Ts>
inline constexpr bool is_variant<std::variant<Ts...>> = true;

template <class... Ts>
void describe_variant(Description& type, std::variant<Ts...>*) {
    using T = std::variant<Ts...>;
    describe_plain(type, Description::Kind::variant, sizeof(T));
    type.alternatives = {describe<Ts>...};
    type.elements = [](void* object) {
        T& variant = *static_cast<T*>(object);
        return std::pair(std::visit([](auto& value) -> void* { return &value; }, variant), variant.index());
    };
    if constexpr ((std::is_default_constructible_v<Ts> && ...)) {
        type.resize = [](void* object, std::size_t number) {
            [&]<std::size_t... i>(std::index_sequence<i...>) {
                ((i == number ? void(static_cast<T*>(object)->template emplace<i>()) : void()), ...);
            }(std::index_sequence_for<Ts...>{});
        };
    }
}

template <class T, class Plain>
void describe_converted(Description& type, std::string_view name) {
    describe_plain(type, Description::Kind::converted, sizeof(T), name);
    type.element = describe<Plain>;
    type.convert = [](void* object, bool writing, FunctionRef<void(void*)> use) {
        T& value = *static_cast<T*>(object);
        if constexpr (Reflected<T>) {
            auto plain = static_cast<Plain>(std::as_const(value));
            use(&plain);
            if (writing) value = T(std::move(plain));
        } else {
            Plain plain(value.begin(), value.end());
            use(&plain);
            if (writing) value = T(plain.begin(), plain.end());
        }
    };
}

template <class T>
void fill_description(Description& type) {
    using enum Description::Kind;
    if constexpr (requires { typename T::ReflectedAs; }) {
        describe_converted<T, typename T::ReflectedAs>(type, T::ReflectedAs::tactus_name());
    } else if constexpr (Reflected<T>) {
        describe_record(type, sizeof(T), alignof(T), T::tactus_name(),
                        [](void* object, FieldList& list) { static_cast<T*>(object)->tactus_fields(list); });
        if constexpr (requires(const T& value) {
                          { value.fault() } -> std::same_as<std::string_view>;
                      }) {
            type.fault = [](const void* object) { return static_cast<const T*>(object)->fault(); };
        }
    } else if constexpr (std::is_same_v<T, bool>) {
        describe_plain(type, boolean, sizeof(T));
    } else if constexpr (std::is_enum_v<T>) {
        fill_description<std::underlying_type_t<T>>(type);
        constexpr std::size_t count = spellable_values<T>();
        describe_enumeration(type, type_name<T>(), count, spell_enumerators<T>(std::make_index_sequence<count>{}));
    } else if constexpr (std::is_integral_v<T>) {
        describe_plain(type, std::is_signed_v<T> ? signed_integer : unsigned_integer, sizeof(T));
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        describe_plain(type, real, sizeof(T));
    } else if constexpr (std::is_same_v<T, std::string>) {
        describe_plain(type, string, sizeof(T));
    } else if constexpr (std::is_same_v<T, Entity>) {
        describe_plain(type, entity, sizeof(T));
    } else if constexpr (requires { T::period::num; }) {
        fill_description<typename T::rep>(type);
        type.unit_seconds = static_cast<double>(T::period::num) / T::period::den;
    } else if constexpr (std::is_same_v<T, Quat>) {
        static_assert(offsetof(T, x) == 0);
        describe_vector(type, "Quat", sizeof(T), 4, describe<float>);
    } else if constexpr (requires(T& v) { v.x, T::length(); }) {
        constexpr std::array<std::string_view, 5> names{"", "Vec1", "Vec2", "Vec3", "Vec4"};
        describe_vector(type, names[T::length()], sizeof(T), T::length(), describe<typename T::value_type>);
    } else if constexpr (std::is_same_v<T, std::monostate>) {
        describe_plain(type, record, sizeof(T), "none");
    } else if constexpr (requires { typename T::second_type; }) {
        describe_record(type, sizeof(T), alignof(T), "pair", [](void* object, FieldList& list) {
            T* pair = static_cast<T*>(object);
            list(pair, "first, second", pair->first, pair->second);
        });
        type.positional = true;
    } else if constexpr (is_variant<T>) {
        describe_variant(type, static_cast<T*>(nullptr));
    } else if constexpr (requires(T& v) { v.has_value(), v.reset(), *v; }) {
        describe_plain(type, optional, sizeof(T));
        type.element = describe<typename T::value_type>;
        type.elements = [](void* object) {
            T& value = *static_cast<T*>(object);
            return std::pair<void*, std::size_t>{value ? &*value : nullptr, value.has_value()};
        };
        if constexpr (std::is_default_constructible_v<typename T::value_type>) {
            type.resize = [](void* object, std::size_t count) {
                T& value = *static_cast<T*>(object);
                if (count == 0) value.reset();
                if (count != 0 && !value) value.emplace();
            };
        }
    } else if constexpr (requires(T& v) { v.key_comp(), v.begin()->second, std::declval<typename T::mapped_type>(); }) {
        describe_converted<T, std::vector<std::pair<typename T::key_type, typename T::mapped_type>>>(type, {});
    } else if constexpr (requires(T& v) { v.key_comp(); }) {
        describe_converted<T, std::vector<typename T::key_type>>(type, {});
    } else if constexpr (requires(T& v) { std::span(v); }) {
        using Element = std::remove_reference_t<decltype(*std::data(std::declval<T&>()))>;
        describe_plain(type, list, sizeof(T));
        type.element = describe<Element>;
        type.elements = [](void* object) {
            T& values = *static_cast<T*>(object);
            return std::pair<void*, std::size_t>{std::data(values), std::size(values)};
        };
        if constexpr (std::is_default_constructible_v<Element> && requires(T& v) { v.resize(0); }) {
            type.resize = [](void* object, std::size_t count) { static_cast<T*>(object)->resize(count); };
        }
    } else {
        static_assert(false,
                      "a reflected field is a number, bool, enumeration, duration, string, Entity, vector or "
                      "quaternion, a reflected type, or an array, std::vector, optional, variant, pair, map or set "
                      "of these");
    }
    if constexpr (Reflected<T> && std::is_default_constructible_v<T>) type.prototype = prototype_of<T>;
}

}  // namespace detail

template <class T>
detail::Hinted<T> operator|(T& field, const Hint& hint) {
    return {field, hint};
}

template <class T>
const Description& describe() {
    static const Description* const description = detail::new_description(detail::fill_description<T>);
    return *description;
}

}  // namespace tactus
