#include <tactus/animation/detail/rig_library.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus::animation {

RigLibrary::RigLibrary(World& world, AnimationPlugin::ModelOf model_of)
    : world_(world), assets_(world.resource<Assets>()), model_of_(model_of) {}

const Rig* RigLibrary::bind(Entity entity, RigBinding& binding) {
    if (const std::string_view path = model_of_(world_, entity); path != binding.path) {
        binding = {std::string(path), path.empty() ? Asset<ModelData>() : assets_.model(path)};
    }
    if (!binding.asset) return nullptr;
    if (!binding.asset.get()) {
        if (!world_.in_tick()) return nullptr;
        assets_.wait(binding.asset);
    }
    const std::uint64_t version = binding.asset.version();
    if (binding.rig && binding.rig->version == version) return binding.rig.get();

    binding.rig = rigs_[version].lock();
    if (!binding.rig) {
        rigs_[version] = binding.rig = std::make_shared<Rig>(binding.asset, world_.resource<Log>());
        std::erase_if(rigs_, [](const auto& entry) { return entry.second.expired(); });
    }
    return binding.rig.get();
}

}  // namespace tactus::animation
