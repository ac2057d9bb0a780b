#pragma once

#include <cstdint>

#include <tactus/ecs/reflection.hpp>

namespace tactus {

class World;

/// SplitMix64's two halves: adding the step visits every number, and scrambling makes the sequence look random.
inline constexpr std::uint64_t golden_step = 0x9E3779B97F4A7C15;
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/// A 64-bit digest of values, by their reflected fields, so that padding and addresses play no part.
class Hasher {
public:
    Hasher() = default;
    /// An entity then counts by its slot while it lives, and as null afterwards, however often the slot has been used.
    explicit Hasher(const World& world) : world_(&world) {}
    static Hasher without_floats();

    template <class T>
    void add(const T& value) {
        add(describe<T>(), &value);
    }
    /// A cosmetic entity's id counts as null, since it may differ from run to run.
    void add(const Description& type, const void* value);
    void add_bytes(const void* bytes, std::size_t size);

    /// For the bytes of floats.
    void add_floats(const void* bytes, std::size_t size) {
        if (with_floats_) add_bytes(bytes, size);
    }
    std::uint64_t digest() const { return state_; }

private:
    void add_word(std::uint64_t word);

    std::uint64_t state_ = 0;
    const World* world_ = nullptr;
    bool with_floats_ = true;
};

}  // namespace tactus
