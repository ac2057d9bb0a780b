#pragma once

#include <map>
#include <span>

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/detail/rig.hpp>
#include <tactus/animation/detail/track.hpp>
#include <tactus/assets/assets.hpp>

namespace tactus::animation {

/// Finds each animated entity the one Rig of its model. That of a model with clips is made as the model loads.
class RigLibrary {
public:
    RigLibrary(World& world, AnimationPlugin::ModelOf model_of);

    /// Null while the entity has no model, or one of the files is loading. A tick waits for it instead.
    const Rig* bind(Entity entity, std::span<const std::string> clip_files, RigBinding& binding);

private:
    /// Makes `file` hold `path`, and returns whether that has loaded.
    bool load(RigBinding::File& file, std::string_view path);
    std::shared_ptr<const Rig> rig_of(RigBinding::File& file);
    std::shared_ptr<const Rig> rig_of(RigBinding& binding);

    World& world_;
    Assets& assets_;
    AnimationPlugin::ModelOf model_of_;
    /// By the versions of the model and of the files that lend it clips.
    std::map<std::vector<std::uint64_t>, std::weak_ptr<const Rig>> rigs_;
    std::vector<std::uint64_t> key_;
};

}  // namespace tactus::animation
