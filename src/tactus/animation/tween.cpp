#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <ranges>

#include <tactus/animation/detail/track.hpp>
#include <tactus/animation/tween.hpp>

namespace tactus {
namespace {

using Kind = Description::Kind;

bool is_number(const Description& type) {
    return type.kind == Kind::real || type.kind == Kind::signed_integer || type.kind == Kind::unsigned_integer;
}

/// Calls `use` with a zero of the number's own type.
template <class Use>
void with_type(const Description& type, Use use) {
    if (type.kind == Kind::real) return type.size == sizeof(float) ? use(float{}) : use(double{});
    const bool is_signed = type.kind == Kind::signed_integer;
    switch (type.size) {
        case 1: return is_signed ? use(std::int8_t{}) : use(std::uint8_t{});
        case 2: return is_signed ? use(std::int16_t{}) : use(std::uint16_t{});
        case 4: return is_signed ? use(std::int32_t{}) : use(std::uint32_t{});
        default: return is_signed ? use(std::int64_t{}) : use(std::uint64_t{});
    }
}

template <class Visit>
void each_number(const Description& type, void* object, Visit visit) {
    if (is_number(type)) return with_type(type, [&](auto zero) { visit(0, object, zero); });
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        const Field& field = type.fields[index];
        with_type(field.type(), [&](auto zero) { visit(index, field.in(object), zero); });
    }
}

}  // namespace

std::size_t TweenValue::numbers_in(const Description& type) {
    if (is_number(type)) return 1;
    const bool plain = std::ranges::all_of(type.fields, [](const Field& field) { return is_number(field.type()); });
    return plain && type.fields.size() <= 4 ? type.fields.size() : 0;
}

TweenValue TweenValue::read(const Description& type, const void* object) {
    TweenValue value;
    value.count = numbers_in(type);
    if (value.count == 0) misuse("a tween's field must be a number, a vector or a rotation");
    each_number(type, const_cast<void*>(object), [&](std::size_t index, const void* place, auto number) {
        std::memcpy(&number, place, sizeof(number));
        value.numbers[index] = static_cast<double>(number);
    });
    return value;
}

void TweenValue::write(const Description& type, void* object) const {
    each_number(type, object, [&]<class T>(std::size_t index, void* place, T number) {
        const double wanted = std::is_integral_v<T> ? std::round(numbers[index]) : numbers[index];
        constexpr T lowest = std::numeric_limits<T>::lowest(), highest = std::numeric_limits<T>::max();
        if (wanted >= static_cast<double>(highest)) {
            number = highest;
        } else {
            number = wanted <= static_cast<double>(lowest) ? lowest : static_cast<T>(wanted);
        }
        std::memcpy(place, &number, sizeof(number));
    });
}

Tween::Target Tween::named(const ComponentType& component, std::string_view path) {
    std::size_t offset = 0;
    const Description* type = &component.description();
    for (const auto part : std::views::split(path, '.')) {
        const std::string_view name(part);
        const auto field = std::ranges::find(type->fields, name, &Field::name);
        if (field == type->fields.end()) {
            std::string known;
            for (const Field& other : type->fields) known += text("{}{}", known.empty() ? "" : ", ", other.name);
            misuse("cannot tween '{}' of {}: there is no field '{}' among ({})", path, component.name, name, known);
        }
        offset += field->offset;
        type = &field->type();
    }
    if (path.empty() || TweenValue::numbers_in(*type) == 0) {
        misuse("cannot tween '{}' of {}: it is not a number, a vector or a rotation", path, component.name);
    }
    return {&component, offset, type};
}

Duration Tween::place(float seconds) {
    if (!(seconds >= 0) || std::isinf(seconds)) misuse("a step of a tween cannot take {} seconds", seconds);
    const Duration length = animation::exact(seconds);
    if (!together_) last_start_ = length_;
    together_ = false;
    length_ = std::max(length_, last_start_ + length);
    return length;
}

Tween& Tween::add(const Target& target, const TweenValue& value, float seconds, Ease ease) {
    if (value.count != TweenValue::numbers_in(*target.type)) {
        misuse("a tween gives {} numbers to a field of {} that has {}", value.count, target.component->name,
               TweenValue::numbers_in(*target.type));
    }
    if (!std::ranges::all_of(value.numbers, [](double number) { return std::isfinite(number); })) {
        misuse("a tween gives a field of {} a value that is not finite", target.component->name);
    }
    const Duration length = place(seconds);
    steps_.push_back({target, value, {}, last_start_, length, ease});
    return *this;
}

Tween& Tween::make_relative() {
    steps_.back().relative = true;
    return *this;
}

Tween& Tween::also() {
    together_ = true;
    return *this;
}

Tween& Tween::wait(float seconds) {
    place(seconds);
    return *this;
}

Tween& Tween::repeat(unsigned times) {
    laps_ = times;
    return *this;
}

}  // namespace tactus
