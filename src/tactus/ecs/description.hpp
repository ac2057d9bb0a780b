#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tactus/core/function_ref.hpp>
#include <tactus/core/math.hpp>
#include <tactus/ecs/entity.hpp>

namespace tactus {

/// What a field means, beyond its type. Of a list or an optional, it is about the elements.
struct Hint {
    enum class Meaning : std::uint8_t {
        none,
        colour,
        angle,
        bits,
        collision_layers,
        render_layers,
        model,
        image,
        sound,
        shader,
        scene
    };

    Meaning meaning = Meaning::none;
    /// The ends of a slider, if they differ. Nothing else keeps to them.
    float least = 0, most = 0;

    /// Whether it is the path of an asset.
    bool path() const { return meaning >= Meaning::model; }
};

namespace hint {
/// Linear.
inline constexpr Hint colour{Hint::Meaning::colour};
/// In radians.
inline constexpr Hint angle{Hint::Meaning::angle};
inline constexpr Hint bits{Hint::Meaning::bits};
/// A bit for each layer, which the editor shows by its name.
inline constexpr Hint collision_layers{Hint::Meaning::collision_layers}, render_layers{Hint::Meaning::render_layers};
/// The path of an asset of this kind.
inline constexpr Hint model{Hint::Meaning::model}, image{Hint::Meaning::image}, sound{Hint::Meaning::sound},
    shader{Hint::Meaning::shader}, scene{Hint::Meaning::scene};
constexpr Hint range(float least, float most) { return {Hint::Meaning::none, least, most}; }
}  // namespace hint

struct Description;

struct Field {
    std::string_view name;
    const Description& (*type)();
    std::size_t offset;
    Hint hint;

    /// The field within an object of the type that has it.
    void* in(void* object) const { return static_cast<std::byte*>(object) + offset; }
    const void* in(const void* object) const { return static_cast<const std::byte*>(object) + offset; }
};

struct Enumerator {
    std::string_view name;
    std::int64_t value;
};

/// What a value is made of, for code that handles any reflected type. One serves readers and writers, so its functions
/// take mutable objects.
struct Description {
    using Getter = const Description& (*)();
    /// Enumerations and durations are integers. Vectors and quaternions are records of x, y, z and w.
    /// Ordered maps and sets are converted to lists, of pairs and of keys.
    enum class Kind {
        boolean,
        signed_integer,
        unsigned_integer,
        real,
        string,
        entity,
        record,
        list,
        optional,
        variant,
        converted
    };

    Kind kind;
    std::size_t size;
    /// Of a record, an enumeration, and a class that is converted to a record.
    std::string_view name;
    std::vector<Field> fields;
    /// Of a record: it is a vector, a quaternion or a pair, whose fields go by position.
    bool positional = false;
    /// Of a record: it is known to have members beside `fields`, and is not `transient`.
    bool partial = false;
    /// Of a record or a converted type: a default one, if there is such a thing.
    const void* (*prototype)() = nullptr;
    /// Of a record that has `fault`.
    std::string_view (*fault)(const void* object) = nullptr;

    /// Of an enumeration: those from 0 to 127.
    std::vector<Enumerator> enumerators;
    /// Of a duration: what it counts.
    double unit_seconds = 0;

    /// What a list or an optional holds, or what a converted type is seen as.
    Getter element = nullptr;
    /// Of a list or an optional: where the elements lie, and how many there are. Of a variant: its value, and the
    /// number of that alternative.
    std::pair<void*, std::size_t> (*elements)(void* object) = nullptr;
    /// Sets that count or number. What is new has its default. Null for an array, and for elements with no default.
    void (*resize)(void* object, std::size_t count) = nullptr;
    std::vector<Getter> alternatives;
    /// Of a converted type: calls `use` with the object as an `element`, and if `writing` makes it anew from that.
    void (*convert)(void* object, bool writing, FunctionRef<void(void* plain)> use) = nullptr;

    /// Of an integer, whatever its size. A 64-bit unsigned one wraps.
    std::int64_t integer(const void* object) const;
    void set_integer(void* object, std::int64_t value) const;
    /// Whether all that is reflected of two objects is the same, bit for bit.
    bool same(const void* one, const void* other) const;
};

template <class T>
const Description& describe();

/// Visits every Entity within the object, and may change it.
void each_reference(const Description& type, void* object, FunctionRef<void(Entity&)> visit);

namespace detail {

class FieldList;

/// The elements of a list or an optional, or the one value of a variant.
struct HeldValues {
    HeldValues(const Description& holder, const void* object);
    void* operator[](std::size_t index) const { return static_cast<std::byte*>(first) + index * type->size; }

    const Description* type = nullptr;
    void* first = nullptr;
    /// `number` is the count, or a variant's alternative.
    std::size_t number = 0, count = 0;
};

}  // namespace detail

template <class T>
concept Transient = requires { requires T::transient; };

template <class T>
concept Reflected =
    requires(T& value, detail::FieldList& list) { value.tactus_fields(list); } || requires { typename T::ReflectedAs; };

}  // namespace tactus

#include <tactus/ecs/detail/describe.hpp>
