#pragma once

#include <tactus/ecs/world.hpp>
#include <tactus/render/detail/traced_model.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus::render {

/// The resident that keeps what stands still as rays see it: a tree of instances, each of which leads to its model's
/// tree of triangles. It sweeps the world every few frames, and builds a new tree of instances when they have changed.
class TracedScene {
public:
    /// Those that look largest from the cameras.
    static constexpr std::size_t most_instances = 16384;

    explicit TracedScene(gpu::Device& device) : device_(device), pool_(device) {}

    /// Once a frame, after the models' update. Without a limit on the budget, new models are traced in this frame.
    void update(const World& world, std::span<const ShownView> views, bool changed, gpu::UploadBudget& budget);
    /// For a frame without bounce light.
    void clear();

    /// Null while there is nothing to hit.
    const TracedTree* tree() const { return shown_.tree && shown_.tree->root() ? shown_.tree.get() : nullptr; }
    const gpu::Buffer& buffer() const { return pool_.buffer; }
    /// Changes with what rays see.
    std::uint64_t digest() const { return shown_.digest; }
    /// The longest side of a box around it all.
    float extent() const { return std::max({shown_.bounds.size().x, shown_.bounds.size().y, shown_.bounds.size().z}); }
    /// As `Camera::layers`: those of the window's views.
    std::uint32_t layers() const { return layers_; }
    /// Whether models that the world has are still to be taken in, and whether some were in this frame.
    bool pending() const { return models_changed_ || (has_new_models_ && phase_ != Phase::resting); }
    bool has_new_models() const { return shown_.has_new_models; }

private:
    struct Instance {
        Affine pose;
        std::uint32_t tint, emission;
        /// Its radius over its distance.
        float importance;
        ModelId model;
    };
    struct Version {
        std::unique_ptr<TracedTree> tree;
        /// All that the tree leads to.
        std::vector<std::shared_ptr<const TracedModel>> models;
        std::uint64_t digest = 0;
        Bounds bounds;
        bool has_new_models = false;
    };

    void begin_sweep(std::span<const ShownView> views);
    /// Returns whether it has come to the end.
    bool sweep(const World& world, std::size_t most_rows);
    void consider(const ModelTable::Row& row, const Affine& pose, std::uint32_t model_and_flags,
                  const Material* material);
    void keep_most_important();
    /// Returns whether all that the sweep found have their trees.
    bool build_models(const ModelTable& table, gpu::UploadBudget& budget);
    void start_tree();
    bool build_tree(gpu::UploadBudget& budget);

    gpu::Device& device_;
    TreePool pool_;
    /// By ModelId.
    std::vector<std::shared_ptr<TracedModel>> models_;
    Version shown_, next_;

    enum class Phase : std::uint8_t { resting, sweeping, building_models, building_tree };
    Phase phase_ = Phase::resting;
    std::vector<Instance> found_;
    /// Bloom filters of the poses of large instances, in this sweep and in the last.
    std::vector<bool> poses_, last_poses_;
    std::vector<Vec3> eyes_;
    std::size_t next_page_ = 0, next_found_ = 0, next_leaf_ = 0, rows_swept_ = 0;
    std::uint64_t models_built_ = 0;
    std::uint32_t layers_ = 1, rested_frames_ = 0;
    bool changed_ = false, models_changed_ = true, has_new_models_ = false, logged_overflow_ = false;
};

}  // namespace tactus::render
