#pragma once

#include <array>
#include <string_view>
#include <type_traits>
#include <vector>

#include <tactus/animation/easing.hpp>
#include <tactus/core/clock.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {

class Tweens;

/// The one to four numbers that a tween takes a field to. A duration counts in its own unit.
struct TweenValue {
    TweenValue() = default;
    TweenValue(double number) : numbers{number}, count(1) {}
    TweenValue(Vec2 v) : numbers{v.x, v.y}, count(2) {}
    TweenValue(Vec3 v) : numbers{v.x, v.y, v.z}, count(3) {}
    TweenValue(Vec4 v) : numbers{v.x, v.y, v.z, v.w}, count(4) {}
    TweenValue(Quat q) : numbers{q.x, q.y, q.z, q.w}, count(4) {}

    /// Misuse unless `type` is a number, or a record of up to four.
    static TweenValue read(const Description& type, const void* object);
    /// 0 for a type that cannot be tweened.
    static std::size_t numbers_in(const Description& type);
    /// Integers are rounded, and held within their range.
    void write(const Description& type, void* object) const;

    std::array<double, 4> numbers{};
    std::size_t count = 0;
};

/// A sequence of changes to the fields of one entity's components. Each step starts from what its field holds when
/// the step begins. `Tweens::start` runs it.
class Tween {
public:
    /// Then takes the field to `value`. A rotation goes the short way round.
    template <class Component, class T>
    Tween& to(T Component::* field, const std::type_identity_t<T>& value, float seconds, Ease ease = Ease::linear) {
        return add({&writable<Component>(), offset_of(field), &describe<T>()}, TweenValue::read(describe<T>(), &value),
                   seconds, ease);
    }
    /// The same for a reflected field's name, such as "intensity" or "position.y".
    template <Reflected Component>
    Tween& to(std::string_view field, const TweenValue& value, float seconds, Ease ease = Ease::linear) {
        return add(named(writable<Component>(), field), value, seconds, ease);
    }
    /// As `to`, but adds `change` to the field, or turns a rotation by it.
    template <class Component, class T>
    Tween& by(T Component::* field, const std::type_identity_t<T>& change, float seconds, Ease ease = Ease::linear) {
        return to(field, change, seconds, ease).make_relative();
    }
    template <Reflected Component>
    Tween& by(std::string_view field, const TweenValue& change, float seconds, Ease ease = Ease::linear) {
        return to<Component>(field, change, seconds, ease).make_relative();
    }

    /// The next step starts together with the last one. The one after waits for both.
    Tween& also();
    Tween& wait(float seconds);
    /// Runs the whole sequence this many times in all. With 0, it runs until it is stopped.
    Tween& repeat(unsigned times = 0);

private:
    friend Tweens;

    struct Target {
        const ComponentType* component;
        std::size_t offset;
        const Description* type;
    };
    struct Step {
        Target target;
        TweenValue value, from;
        Duration start, length;
        Ease ease;
        bool relative = false, begun = false, done = false;
    };

    template <class Component>
    static const ComponentType& writable() {
        static_assert(!ReadOnly<Component>, "a read-only component cannot be tweened");
        return component_type<Component>();
    }
    template <class Component, class T>
    static std::size_t offset_of(T Component::* field) {
        // Only addresses within it are used.
        alignas(Component) std::array<std::byte, sizeof(Component)> room{};
        const auto* member = &(reinterpret_cast<const Component*>(room.data())->*field);
        return static_cast<std::size_t>(reinterpret_cast<const std::byte*>(member) - room.data());
    }
    static Target named(const ComponentType& component, std::string_view path);
    Tween& add(const Target& target, const TweenValue& value, float seconds, Ease ease);
    Tween& make_relative();
    Duration place(float seconds);

    std::vector<Step> steps_;
    Duration length_{}, last_start_{};
    unsigned laps_ = 1;
    bool together_ = false;
};

}  // namespace tactus
