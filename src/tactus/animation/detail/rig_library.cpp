#include <algorithm>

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

const Rig* RigLibrary::bind(Entity entity, std::span<const std::string> clip_files, RigBinding& binding) {
    const std::string_view path = model_of_(world_, entity);
    if (path != binding.model.path) binding = {};
    if (path.empty()) return nullptr;
    if (binding.clip_files.size() != clip_files.size()) {
        binding.clip_files.resize(clip_files.size());
        binding.model.version = 0;
    }

    bool loaded = load(binding.model, path);
    for (std::size_t i = 0; i < clip_files.size(); ++i) loaded = load(binding.clip_files[i], clip_files[i]) && loaded;
    if (!loaded) return nullptr;
    const auto stale = [](const RigBinding::File& file) {
        if (!file.asset) return file.version != 0;
        return file.asset.version() != file.version && file.asset.without_waiting().version() != file.version;
    };
    if (stale(binding.model) || std::ranges::any_of(binding.clip_files, stale)) {
        binding.rig = rig_of(binding);
        binding.posed_digest = 0;
    }
    return binding.rig.get();
}

bool RigLibrary::load(RigBinding::File& file, std::string_view path) {
    if (path != file.path) {
        file.path = path;
        file.asset = path.empty() ? Asset<ModelData>() : assets_.model(path);
    }
    if (!file.asset || file.asset.state() != AssetState::loading) return true;
    if (world_.in_tick()) assets_.wait(file.asset);
    return file.asset.without_waiting().get() != nullptr;
}

std::shared_ptr<const Rig> RigLibrary::rig_of(RigBinding::File& file) {
    const Asset<ModelData> asset = file.asset.without_waiting();
    file.version = asset.version();
    key_.assign(1, file.version);
    std::weak_ptr<const Rig>& known = rigs_[key_];
    if (std::shared_ptr<const Rig> rig = known.lock()) return rig;
    std::shared_ptr<Rig> rig = std::static_pointer_cast<Rig>(asset.prepared());
    if (!rig) rig = std::make_shared<Rig>(asset.share(), asset.path(), world_.resource<Log>());
    rig->put_in_use(file.version, asset.state() == AssetState::failed);
    known = rig;
    std::erase_if(rigs_, [](const auto& entry) { return entry.second.expired(); });
    return rig;
}

std::shared_ptr<const Rig> RigLibrary::rig_of(RigBinding& binding) {
    std::shared_ptr<const Rig> own = rig_of(binding.model);
    std::vector<std::shared_ptr<const Rig>> lenders;
    for (RigBinding::File& file : binding.clip_files) {
        file.version = 0;
        if (file.asset) lenders.push_back(rig_of(file));
    }
    if (lenders.empty()) return own;

    key_.assign(1, own->version);
    for (const std::shared_ptr<const Rig>& lender : lenders) key_.push_back(lender->version);
    std::weak_ptr<const Rig>& known = rigs_[key_];
    std::shared_ptr<const Rig> rig = known.lock();
    if (!rig) known = rig = Rig::with_clips(std::move(own), lenders);
    return rig;
}

}  // namespace tactus::animation
