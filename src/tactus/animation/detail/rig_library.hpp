#pragma once

#include <unordered_map>

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/detail/rig.hpp>
#include <tactus/animation/detail/track.hpp>
#include <tactus/assets/assets.hpp>

namespace tactus::animation {

/// Finds each animated entity the one Rig of its model. That of a model with clips is made as the model loads.
class RigLibrary {
public:
    RigLibrary(World& world, AnimationPlugin::ModelOf model_of);

    /// Null while the entity has no model, or that is loading. A tick waits for it instead.
    const Rig* bind(Entity entity, RigBinding& binding);

private:
    const Rig* bind_version(const Asset<ModelData>& asset, RigBinding& binding);

    World& world_;
    Assets& assets_;
    AnimationPlugin::ModelOf model_of_;
    /// By the asset's version.
    std::unordered_map<std::uint64_t, std::weak_ptr<const Rig>> rigs_;
};

}  // namespace tactus::animation
