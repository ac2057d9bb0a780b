// Clay put together into models that move.
#pragma once

#include <initializer_list>

#include "art/clay.hpp"

namespace art {

/// Where a part is, compared with its place at rest.
struct PartPose {
    Vec3 angles{0}, shift{0}, scale{1};
};
/// By the parts' numbers.
using Parts = std::vector<PartPose>;

struct Key {
    float phase;
    Vec3 value;
};
/// Eases from each key to the next, and holds the first and the last.
Vec3 eased(float phase, std::initializer_list<Key> keys);

/// A model of named parts that hang from each other.
class Puppet {
public:
    /// This is the finish of clay that has none.
    explicit Puppet(float roughness = 0.75F, Vec3 glow = Vec3{0});
    /// The clay is in the part's own space, whose origin is at `pivot` in its parent's. It returns the part's number.
    std::uint32_t part(std::string name, const Clay& clay, Vec3 pivot = Vec3{0}, std::uint32_t parent = no_index);
    /// `pose(phase, parts)` is asked for phases from 0 to 1.
    void clip(std::string name, float seconds, const std::function<void(float, Parts&)>& pose);
    /// Takes from each clip the channels that never leave rest, so that it can be layered over another.
    void drop_still_channels();

    ModelData model;
    float keys_per_second = 20;

private:
    std::uint32_t material_for(const std::optional<Finish>& finish);

    /// One for each material.
    std::vector<Finish> finishes_;
};

/// A model of one part.
ModelData still(const Clay& clay, float roughness = 0.75F, Vec3 glow = Vec3{0});

}  // namespace art
