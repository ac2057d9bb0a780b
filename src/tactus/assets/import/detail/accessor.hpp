#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

#include <tactus/core/math.hpp>

namespace tactus::importer {

/// glTF's codes. Only Draco streams hold `int32`.
enum class Component : std::uint16_t { int8 = 5120, uint8, int16, uint16, int32, uint32, float32 };

constexpr std::size_t size_of(Component component) {
    return component <= Component::uint8 ? 1 : component <= Component::uint16 ? 2 : 4;
}

/// Typed elements in memory that has been checked to hold them. Nothing is decoded until it is read.
struct Accessor {
    const std::uint8_t* data = nullptr;
    std::size_t stride = 0;
    std::uint32_t count = 0, components = 1;
    Component component = Component::float32;
    bool normalized = false;

    bool is_unsigned() const {
        return component == Component::uint8 || component == Component::uint16 || component == Component::uint32;
    }

    /// A scalar of an accessor that `is_unsigned`.
    std::uint32_t whole(std::size_t element) const {
        if (component == Component::uint8) return load<std::uint8_t>(element, 0);
        return component == Component::uint16 ? load<std::uint16_t>(element, 0) : load<std::uint32_t>(element, 0);
    }

    float number(std::size_t element, std::size_t index = 0) const {
        switch (component) {
            case Component::int8: return scaled<std::int8_t>(element, index);
            case Component::uint8: return scaled<std::uint8_t>(element, index);
            case Component::int16: return scaled<std::int16_t>(element, index);
            case Component::uint16: return scaled<std::uint16_t>(element, index);
            case Component::int32: return scaled<std::int32_t>(element, index);
            case Component::uint32: return scaled<std::uint32_t>(element, index);
            default: return load<float>(element, index);
        }
    }

    /// Components that the accessor lacks are 1.
    Vec4 vector(std::size_t element) const {
        Vec4 value{1};
        for (std::uint32_t i = 0; i < std::min(components, 4U); ++i) value[static_cast<int>(i)] = number(element, i);
        return value;
    }

private:
    template <class T>
    T load(std::size_t element, std::size_t index) const {
        T value;
        std::memcpy(&value, data + element * stride + index * sizeof(T), sizeof(T));
        return value;
    }
    template <class T>
    float scaled(std::size_t element, std::size_t index) const {
        const auto value = static_cast<float>(load<T>(element, index));
        return normalized ? std::max(value / static_cast<float>(std::numeric_limits<T>::max()), -1.0F) : value;
    }
};

}  // namespace tactus::importer
