#pragma once

#include <algorithm>
#include <limits>
#include <map>
#include <vector>

#include <tactus/physics/backend.hpp>

namespace tactus::physics::jolt {

/// Jolt gives a body 16 bits to filter by. Here they number the combinations of layers and motion that are in use.
class LayerTable {
public:
    /// Each is a tree of the broad phase.
    enum Tree : std::uint8_t { fixed, kinematic, dynamic, sensor, trees };

    explicit LayerTable(Purpose purpose) : purpose_(purpose) {}

    std::uint16_t number_of(const BodyDescription& description) {
        const Layers layers = description.layers;
        const Tree tree = description.sensor ? sensor : static_cast<Tree>(description.body.motion);
        if (entries_.size() == std::numeric_limits<std::uint16_t>::max())
            misuse("physics has run out of combinations of Layers");
        const auto [found, fresh] = numbers_.try_emplace({layers.is, layers.hits, tree}, entries_.size());
        if (fresh) entries_.push_back({layers, tree});
        return static_cast<std::uint16_t>(found->second);
    }

    Tree tree_of(std::uint16_t layer) const { return entries_[layer].tree; }
    bool meets_tree(std::uint16_t layer, int other) const {
        const int one = tree_of(layer);
        if (one == dynamic && other == dynamic) return purpose_ == Purpose::gameplay;
        return one == dynamic || other == dynamic ||
               (std::min(one, other) == kinematic && std::max(one, other) == sensor);
    }
    bool meets_layer(std::uint16_t one, std::uint16_t other) const {
        return entries_[one].layers.meet(entries_[other].layers);
    }
    /// Whether a step looks for contacts between bodies of the two.
    bool collide(std::uint16_t one, std::uint16_t other) const {
        return meets_tree(one, tree_of(other)) && meets_layer(one, other);
    }

private:
    struct Entry {
        Layers layers;
        Tree tree;
    };

    Purpose purpose_;
    std::vector<Entry> entries_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, Tree>, std::size_t> numbers_;
};

static_assert(LayerTable::kinematic == static_cast<int>(Motion::kinematic) &&
              LayerTable::dynamic == static_cast<int>(Motion::dynamic));

}  // namespace tactus::physics::jolt
