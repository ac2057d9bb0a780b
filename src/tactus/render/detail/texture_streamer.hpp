#pragma once

#include <tactus/ecs/world.hpp>
#include <tactus/render/detail/gpu_model.hpp>
#include <tactus/render/render_stats.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus::render {

/// The resident that brings the large mip levels of models' images to the GPU. All have all of theirs while they fit
/// in the pool. Otherwise each has as many as suit the size of its model on screen.
class TextureStreamer {
public:
    struct Limits {
        /// For all that the device holds. 0 is none.
        std::uint64_t device_bytes = 0;
        bool compresses = false;
    };

    explicit TextureStreamer(gpu::Device& device) : device_(device) {}

    /// For as long as something else holds it.
    void follow(const std::shared_ptr<GpuModel>& model);
    /// Once a frame, after the models' update.
    void update(const World& world, std::span<const ShownView> views, const Limits& limits, gpu::UploadBudget& budget,
                RenderStats& stats);

    /// What the images would take with all their levels.
    std::uint64_t wanted_bytes() const { return wanted_bytes_; }
    /// As the textures agent last chose.
    std::uint64_t pool_bytes = ~std::uint64_t{0};

private:
    /// Chooses the density at which the images fit.
    void plan(const World& world, std::span<const ShownView> views, std::uint64_t room, bool at_once);
    /// Works towards that, from images that take `held` bytes.
    void stream(std::uint64_t held, std::uint64_t room, gpu::UploadBudget& budget, RenderStats& stats);
    /// Returns whether it has come to the end of the world, and given each model its size.
    bool measure_models(const World& world, std::span<const ShownView> views, std::size_t most_rows);
    /// What the images take with this many texels for each pixel of their models.
    std::uint64_t bytes_at(float density) const;
    void choose_density(std::uint64_t room);
    StreamedImage::Form form_of(const GpuModel& model, const StreamedImage& image, float density) const;

    gpu::Device& device_;
    std::vector<std::weak_ptr<GpuModel>> followed_;
    /// Those that are complete, for the length of an update.
    std::vector<std::shared_ptr<GpuModel>> models_;
    /// By ModelId: the largest so far in this sweep.
    std::vector<float> sizes_;
    std::size_t next_page_ = 0;
    std::uint64_t wanted_bytes_ = 0;
    std::uint32_t frames_short_ = 0;
    float density_ = 0;
    bool compresses_ = false;
};

}  // namespace tactus::render
