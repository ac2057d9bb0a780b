#include <tactus/render/detail/model_store.hpp>
#include <tactus/render/detail/texture_streamer.hpp>

namespace tactus::render {

std::shared_ptr<GpuModel> ModelStore::take(const Asset<ModelData>& asset) {
    if (taken_.size() >= next_sweep_) {
        std::erase_if(taken_, [](const auto& entry) { return entry.second.expired(); });
        next_sweep_ = 2 * taken_.size() + 16;
    }
    std::shared_ptr<GpuModel> model = taken_[asset.version()].lock();
    if (auto preloaded = preloaded_.extract(asset.version())) model = std::move(preloaded.mapped());
    if (!model) {
        model = std::make_shared<GpuModel>(device_, asset.share(), asset.version());
        device_.resident<TextureStreamer>().follow(model);
    }
    taken_[asset.version()] = model;
    return model;
}

std::uint32_t ModelStore::preload(const Assets& assets, MeshKinds& kinds, std::uint64_t most_bytes,
                                  gpu::UploadBudget& budget) {
    std::erase_if(preloaded_, [](const auto& entry) { return entry.second->has_outlived_its_asset(); });
    if (assets.version() != seen_version_) find_loaded(assets, kinds, most_bytes);
    std::uint32_t arriving = 0;
    for (const auto& [version, model] : preloaded_) {
        model->upload(budget);
        arriving += model->pending() || (model->complete() && !model->is_refined) ? 1 : 0;
    }
    return arriving;
}

void ModelStore::find_loaded(const Assets& assets, MeshKinds& kinds, std::uint64_t most_bytes) {
    // A device that replaces one that ran out of memory has none to spare.
    if (device_.dropped_mip_levels() > 0) most_bytes = 0;
    std::uint64_t held_bytes = 0;
    for (const auto& [version, model] : preloaded_) held_bytes += model->bytes();

    for (const Asset<ModelData>& asset : assets.models_since(std::exchange(seen_version_, assets.version()))) {
        if (taken_.contains(asset.version()) || !GpuModel::fits(*asset)) continue;
        for (const PrimitiveData& primitive : asset->primitives) {
            MeshKind kind = MeshKind::of(asset->material_of(primitive), primitive.topology);
            kind.open = is_open(primitive);
            // A guess. Where it is wrong, the general pipelines stand in.
            kind.animated = !asset->animations.empty();
            kinds.request(kind);
        }
        auto model = std::make_shared<GpuModel>(device_, asset.share(), asset.version());
        if (held_bytes + model->bytes() > most_bytes) continue;
        held_bytes += model->bytes();
        device_.resident<TextureStreamer>().follow(model);
        preloaded_[asset.version()] = std::move(model);
    }
}

}  // namespace tactus::render
