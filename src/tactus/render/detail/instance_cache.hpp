#pragma once

#include <tactus/ecs/world.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/detail/gpu_scene.hpp>
#include <tactus/render/render_view.hpp>

namespace tactus::render {

/// The resource that keeps the GpuScene a mirror of the pages that have a Model. Its work is in proportion to what
/// changed, and it keeps two bytes for each entity.
class InstanceCache {
public:
    /// Who is waiting for the frame, which sets its share of the uploads: a player, one who looks at the game's own
    /// loading screen, or one who looks at the engine's.
    enum class Pace : std::uint8_t { playing, loading, starting };

    explicit InstanceCache(World& world);

    /// Once a frame, when the poses are final.
    void update(FrameGraph& graph, Pace pace);

    void list_blended(std::vector<BlendedInstance>& instances) const;
    /// Lists none if more than `most` entities have a model.
    void list_casters(std::vector<ShadowCaster>& casters, std::size_t most) const;
    const ModelTable& models() const { return gpu_.device().resident<GpuScene>().models; }
    /// The world's pages that have had models, counted by their index.
    std::size_t page_count() const { return pages_.size(); }
    /// Of each row, as of the last update. Empty for a page that has none.
    std::span<const ModelId> models_of_page(std::size_t index) const {
        return pages_[index] ? std::span(pages_[index]->models).first(pages_[index]->size) : std::span<ModelId>();
    }
    /// Of all entities, at full detail.
    std::uint64_t triangles() const { return triangles_; }

private:
    struct Page {
        std::uint32_t index, slot, size = 0;
        std::array<ModelId, page_rows> models{};
        RowMask translucent, blended;
    };
    struct Copy {
        std::byte* to;
        const void* from;
        std::size_t bytes;
    };

    Page* mirror_of(const PageView& page) const;
    Page* resize(GpuScene& scene, const PageView& page);
    void resolve_models(Page& mirror, const PageView& page, const RowMask& rows);
    void send_looks(GpuScene& scene, Page& mirror, const PageView& page, const RowMask& rows);
    void send_poses(GpuScene& scene, const Page& mirror, const PageView& page, const RowMask& rows);
    ModelTable::Changes update_models(GpuScene& scene, Pace pace, bool interrupted);
    void find_blended(const GpuScene& scene, Page& mirror, const RowMask& rows);
    void send_everything(GpuScene& scene);
    void send_deformations(GpuScene& scene);
    void finish_copies();

    World& world_;
    Gpu& gpu_;
    ModelCatalogue catalogue_;
    Watcher models_, materials_, poses_, deformations_;

    /// By the world's index of the page.
    std::vector<std::unique_ptr<Page>> pages_;
    /// By slot, which is the page's place on the GPU.
    std::vector<std::uint32_t> sizes_;
    std::vector<std::uint32_t> free_slots_;
    std::vector<const Page*> pages_with_blending_;
    std::vector<std::pair<Page*, RowMask>> restyled_;
    std::vector<Copy> copies_;
    std::vector<DeformationBuffer::Page> deformed_pages_;
    std::uint64_t triangles_ = 0;
    /// The device's generation and skipped frames. When either changes, the GPU has missed something.
    std::pair<std::uint32_t, std::uint64_t> continuity_;
    bool sizes_changed_ = false, complained_ = false;
};

}  // namespace tactus::render
