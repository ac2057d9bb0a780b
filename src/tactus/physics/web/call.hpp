// Jolt in the browser is a WebAssembly module of its own, which the scripts in this folder drive.
#pragma once

#include <array>
#include <type_traits>

#include <tactus/physics/jolt/library.hpp>

namespace tactus::physics::jolt {

/// A function for a script to call, with up to three whole numbers.
using Callback = FunctionRef<double(std::uint32_t, std::uint32_t, std::uint32_t)>;

/// The arguments of a call to a script, and then its results, as doubles, which hold every float and id exactly.
/// message.js reads them in the same order. Arrays are passed by address.
class Message {
public:
    /// Calls the script's function of that name, which must be a literal.
    template <class... Values>
    explicit Message(const char* name, const Values&... values) {
        (put(values), ...);
        send(name);
    }

    template <class Number>
    Number read() {
        return static_cast<Number>(numbers_[next_++]);
    }
    Vec3 read_vector() { return {read<float>(), read<float>(), read<float>()}; }
    Bounds read_bounds() { return {read_vector(), read_vector()}; }

private:
    void send(const char* name);

    template <class Number>
        requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
    void put(Number number) {
        numbers_[next_++] = static_cast<double>(number);
    }
    void put(const void* address) { put(reinterpret_cast<std::uintptr_t>(address)); }
    void put(Vec3 vector) {
        for (const float part : {vector.x, vector.y, vector.z}) put(part);
    }
    void put(const Placement& pose) {
        put(pose.position);
        for (const float part : {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}) put(part);
    }
    template <class Element>
    void put(std::span<Element> elements) {
        put(elements.data());
        put(elements.size());
    }
    void put(const Callback& callback);
    void put(const ShapeObject& shape);

    /// Creating a body takes the most.
    std::array<double, 32> numbers_;
    std::size_t next_ = 0;
};

template <class... Values>
Message call(const char* name, const Values&... values) {
    return Message(name, values...);
}

/// One reference to a shape in Jolt's memory.
struct ShapeObject {
    explicit ShapeObject(std::uint32_t at) : address(at) {}
    ShapeObject(ShapeObject&&) = delete;
    ~ShapeObject() { call("release_shape", *this); }

    std::uint32_t address;
};

}  // namespace tactus::physics::jolt
