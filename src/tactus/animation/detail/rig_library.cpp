#include <tactus/animation/detail/rig_library.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus::animation {

RigLibrary::RigLibrary(World& world, AnimationPlugin::ModelOf model_of)
    : world_(world), assets_(world.resource<Assets>()), model_of_(model_of) {
    assets_.prepare_models_with(
        [&log = world.resource<Log>()](const std::shared_ptr<const ModelData>& model, std::string_view path) {
            return model->animations.empty() ? nullptr : std::make_shared<Rig>(model, std::string(path), log);
        });
}

const Rig* RigLibrary::bind(Entity entity, RigBinding& binding) {
    if (const std::string_view path = model_of_(world_, entity); path != binding.path) {
        binding = {std::string(path), path.empty() ? Asset<ModelData>() : assets_.model(path)};
    }
    if (!binding.asset) return nullptr;
    if (binding.asset.state() == AssetState::loading) {
        if (!world_.in_tick()) return bind_version(binding.asset.without_waiting(), binding);
        assets_.wait(binding.asset);
    }
    return bind_version(binding.asset, binding);
}

const Rig* RigLibrary::bind_version(const Asset<ModelData>& asset, RigBinding& binding) {
    if (!asset.get()) return nullptr;
    const std::uint64_t version = asset.version();
    if (binding.rig && binding.rig->version == version) return binding.rig.get();

    binding.rig = rigs_[version].lock();
    if (binding.rig) return binding.rig.get();
    std::shared_ptr<Rig> rig = std::static_pointer_cast<Rig>(asset.prepared());
    if (!rig) rig = std::make_shared<Rig>(asset.share(), asset.path(), world_.resource<Log>());
    rig->put_in_use(version, asset.state() == AssetState::failed);
    rigs_[version] = binding.rig = std::move(rig);
    std::erase_if(rigs_, [](const auto& entry) { return entry.second.expired(); });
    return binding.rig.get();
}

}  // namespace tactus::animation
