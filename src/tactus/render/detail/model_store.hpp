#pragma once

#include <map>

#include <tactus/assets/assets.hpp>
#include <tactus/render/detail/gpu_model.hpp>
#include <tactus/render/detail/mesh_pipelines.hpp>

namespace tactus::render {

/// Keeps one GPU copy of each version of a model, and makes it ahead of need for a model that has loaded.
class ModelStore {
public:
    explicit ModelStore(gpu::Device& device) : device_(device) {}

    /// The copy, in whatever state. From now on it lasts as long as the result is held.
    std::shared_ptr<GpuModel> take(const Asset<ModelData>& asset);
    /// Starts on the models that have loaded and that nobody has taken: their pipelines, and up to `most_bytes` of
    /// their data. Returns how many have yet to arrive.
    std::uint32_t preload(const Assets& assets, MeshKinds& kinds, std::uint64_t most_bytes, gpu::UploadBudget& budget);

private:
    void find_loaded(const Assets& assets, MeshKinds& kinds, std::uint64_t most_bytes);

    gpu::Device& device_;
    /// Both by the asset's version.
    std::map<std::uint64_t, std::weak_ptr<GpuModel>> taken_;
    std::map<std::uint64_t, std::shared_ptr<GpuModel>> preloaded_;
    std::uint64_t seen_version_ = 0;
    std::size_t next_sweep_ = 0;
};

}  // namespace tactus::render
