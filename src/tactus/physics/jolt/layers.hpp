#pragma once

#include <map>
#include <vector>

#include <tactus/physics/backend.hpp>
#include <tactus/physics/jolt/convert.hpp>
//
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayer.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>

namespace tactus::physics::jolt {

/// Jolt gives a body 16 bits to filter by. Here they number the combinations of layers and motion that are in use.
class LayerTable final : public JPH::BroadPhaseLayerInterface,
                         public JPH::ObjectVsBroadPhaseLayerFilter,
                         public JPH::ObjectLayerPairFilter {
public:
    /// Each is a tree of the broad phase.
    enum Tree : std::uint8_t { fixed, kinematic, dynamic, sensor, trees };
    struct Entry {
        Layers layers;
        Tree tree;
    };

    explicit LayerTable(Purpose purpose) : purpose_(purpose) {}

    JPH::ObjectLayer of(const BodyDescription& description) {
        const Layers layers = description.layers;
        const Tree tree = description.sensor ? sensor : static_cast<Tree>(description.body.motion);
        if (entries_.size() == JPH::cObjectLayerInvalid) misuse("physics has run out of combinations of Layers");
        const auto [found, fresh] = numbers_.try_emplace({layers.is, layers.hits, tree}, entries_.size());
        if (fresh) entries_.push_back({layers, tree});
        return static_cast<JPH::ObjectLayer>(found->second);
    }
    const Entry& operator[](JPH::ObjectLayer layer) const { return entries_[layer]; }

    JPH::uint GetNumBroadPhaseLayers() const override { return trees; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(entries_[layer].tree);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer) const override { return "tactus"; }
#endif

    bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const override {
        const int one = entries_[layer].tree, other = tree.GetValue();
        if (one == dynamic && other == dynamic) return purpose_ == Purpose::gameplay;
        return one == dynamic || other == dynamic ||
               (std::min(one, other) == kinematic && std::max(one, other) == sensor);
    }
    bool ShouldCollide(JPH::ObjectLayer one, JPH::ObjectLayer other) const override {
        return entries_[one].layers.meet(entries_[other].layers);
    }

private:
    Purpose purpose_;
    std::vector<Entry> entries_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, Tree>, std::size_t> numbers_;
};

static_assert(LayerTable::kinematic == static_cast<int>(Motion::kinematic) &&
              LayerTable::dynamic == static_cast<int>(Motion::dynamic));

}  // namespace tactus::physics::jolt
