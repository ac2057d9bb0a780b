#pragma once

#include <deque>

#include <tactus/gpu/encoders.hpp>
#include <tactus/render/detail/gpu_image.hpp>
#include <tactus/render/detail/model_catalogue.hpp>
#include <tactus/render/detail/model_lights.hpp>
#include <tactus/render/detail/model_store.hpp>

namespace tactus::render {

/// One primitive of one model: all its instances in a view are a draw for each detail level.
struct Batch {
    const PrimitiveData* primitive;
    const GpuModel::Geometry* geometry;
    const MaterialGroups::Group* material;
    const MeshPipelines* pipelines;
    ModelId model;
    /// How many of the model's parts draw it.
    std::uint32_t parts = 0;
    std::uint32_t first_draw = 0;
    bool blended = false, open = false, animated = false;
    /// A shader that moves vertices needs all of them.
    bool keeps_detail = false;
    bool refracts = false;

    /// The last is for mirrored instances.
    std::uint32_t draws() const { return static_cast<std::uint32_t>(primitive->levels.size()) + 1; }
    DetailLevel level(std::uint32_t draw) const;
    /// Sets `pipeline`, and as much of the geometry and material as it reads.
    void bind(gpu::RenderEncoder& pass, const gpu::Pipeline& pipeline) const;
};

/// The catalogue's models on the GPU, and the tables by which culling turns an instance into parts and draws. A model
/// that arrives is appended to them, and one that goes leaves a gap, until gaps are half of all.
class ModelTable {
public:
    /// `Part` in instances.wgsl.
    struct Part {
        Affine transform;
        Vec4 sphere;
        std::uint32_t first_draw, levels;
        float scale, handedness;
        /// `Motion`, for an animated model. Any other has no matrix.
        std::uint32_t matrix = no_index, first_weight = 0, morph_targets = 0, skinned = 0;
        Vec3 box_centre{0};
        std::uint32_t number = 0;
        Vec3 box_half_size{0};
        std::uint32_t open = 0;

        bool bends() const { return skinned + morph_targets != 0; }
    };
    /// A material that a row's style or its entity's clips change.
    struct OwnMaterial {
        std::shared_ptr<MaterialGroups::Group> group;
        std::uint32_t index;
        const Material* adjustment;
        bool animated;
    };
    struct Row {
        /// Two models that differ only in their style share it.
        std::shared_ptr<GpuModel> shown, arriving;
        std::shared_ptr<const ModelSource> source;
        std::uint64_t version = 0, triangles = 0;
        std::uint32_t entities = 0, first_part = 0, part_count = 0;
        bool translucent = false, has_blended_parts = false, has_coated_parts = false;
        ShaderHooks hooks;
        ModelLights lights;
        /// Around its parts at rest.
        Vec4 sphere{0};
        /// How far its shader may move vertices, in its own space.
        float margin = 0;
        std::vector<OwnMaterial> own_materials;
        /// The shader's.
        std::vector<GpuImage> textures;
        std::uint64_t cameras_revision = 0, images_revision = 0;

        /// Whether the CPU has to look at its entities in every frame.
        bool is_listed() const { return has_blended_parts || hooks.any() || !lights.empty(); }
    };

    struct Changes {
        bool any = false;
        /// Whether a model that `is_listed` has come or gone.
        bool listing = false;
    };

    ModelTable(gpu::Device& device, ModelStore& store, MeshKinds& kinds);

    /// Follows the catalogue, and uploads what `budget` allows.
    Changes update(std::span<const ModelCatalogue::Entry> entries, gpu::UploadBudget& budget, RenderStats& stats);

    /// After the TextureStreamer's update. Returns how many models show, but have yet to get their sharp images.
    std::uint32_t follow_textures();

    /// For a model with an owner, whose pose suits it and has these rows.
    void animate_materials(ModelId model, std::span<const Vec4> pose);

    /// Those that came, went or were replaced in the last update, in rising order.
    std::span<const ModelId> changed() const { return changed_; }
    std::size_t size() const { return rows_.size(); }
    const Row& row(ModelId model) const { return rows_[model]; }
    const Part& part(std::uint32_t index) const { return parts_[index]; }
    const Batch& batch_of_part(std::uint32_t index) const { return batches_[part_batches_[index]]; }
    /// The batches that are not blended, in the order that changes state least.
    std::span<const Batch* const> opaque_batches() const { return opaque_; }
    /// In one view.
    std::uint32_t draws() const { return draws_; }
    /// Over all entities, at full detail.
    std::uint64_t part_instances() const { return part_instances_; }
    std::uint64_t triangles() const { return triangles_; }
    /// Whether any entity has an opaque part with a clear coat or a sheen.
    bool has_coats() const { return has_coats_; }

    gpu::Buffer model_buffer, part_buffer, level_buffer;

private:
    struct Level;

    /// Returns whether the row's parts have to be made again.
    bool follow(Row& row, const ModelCatalogue::Entry& entry, gpu::UploadBudget& budget, RenderStats& stats);
    void start_upload(Row& row);
    /// Takes the models' parts out of the tables, and puts in those that their rows now have.
    void replace_changed();
    void add_model(ModelId model, std::vector<Level>& levels);
    void add_batch(ModelId model, std::uint32_t primitive, std::uint32_t material, const Material* adjustment,
                   std::vector<Level>& levels);
    MaterialGroups::Restyling restyling_of(const Row& row, const Material* adjustment) const;
    const MaterialGroups::Group* material_for(Row& row, std::uint32_t material, const Material* adjustment);
    void send_model(ModelId model);

    gpu::Device& device_;
    ModelStore& store_;
    MeshKinds& kinds_;
    std::vector<Row> rows_;
    std::vector<Part> parts_;
    std::vector<std::uint32_t> part_batches_;
    std::deque<Batch> batches_;
    std::vector<const Batch*> opaque_;
    /// In rising order. A compaction rebuilds the others too.
    std::vector<ModelId> changed_, rebuilt_;
    std::uint64_t part_instances_ = 0, triangles_ = 0;
    std::uint32_t draws_ = 0;
    bool has_coats_ = false;
};

/// No direction is stretched by more than this, even under shear.
float largest_scale(const Affine& transform);
inline Vec4 placed_sphere(const Affine& transform, Vec4 sphere) {
    return {transform.point(Vec3(sphere)), sphere.w * largest_scale(transform)};
}
bool mirrors(const Affine& transform);

}  // namespace tactus::render
