#pragma once

#include <tactus/core/function_ref.hpp>
#include <tactus/ecs/detail/whole_value.hpp>

namespace tactus::detail {

/// Remembers what each tick has caused outside the simulation, so that a tick that is run again does not cause it
/// twice. An effect goes by a digest that leaves out its floats, since a corrected tick may put it a little to one
/// side. Any thread may ask.
class EffectFilter {
public:
    virtual ~EffectFilter() = default;

    /// With `Time::ticks_run`.
    virtual void begin_tick(std::uint64_t number) = 0;
    virtual void end_tick() = 0;
    virtual bool is_new(std::uint64_t effect) = 0;
    /// The cosmetic entity that an earlier run spawned, if that is alive, or else one from `reserve`.
    virtual Entity spawn(std::uint64_t effect, FunctionRef<Entity()> reserve) = 0;
    /// Whether frames have seen the running tick already, or never will.
    virtual bool repeating() const = 0;
    /// The world has jumped to a moment that is no part of the ticks so far.
    virtual void forget() = 0;
};

template <class... Ts>
std::uint64_t digest_of_effect(const Ts&... values) {
    Hasher hasher = Hasher::without_floats();
    for (const TypeIndex type : {type_index<Ts>()...}) hasher.add_bytes(&type, sizeof type);
    add_whole_values(hasher, values...);
    return hasher.digest();
}

}  // namespace tactus::detail
