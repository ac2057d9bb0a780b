#pragma once

#include <tactus/ecs/world.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/detail/gpu_scene.hpp>
#include <tactus/render/detail/mover_tracker.hpp>
#include <tactus/render/detail/named_images.hpp>
#include <tactus/render/detail/texture_streamer.hpp>
#include <tactus/render/detail/traced_scene.hpp>
#include <tactus/render/render_view.hpp>

namespace tactus::render {

/// Whether views may keep a history.
bool allows_history(const RenderSettings& settings, const Gpu& gpu);

/// The resource that keeps the GpuScene a mirror of the pages that have a Model. Its work is in proportion to what
/// changed.
class InstanceCache {
public:
    /// Who is waiting for the frame, which sets its share of the uploads: a player, one who looks at the game's own
    /// loading screen, or one who looks at the engine's.
    enum class Pace : std::uint8_t { playing, loading, starting };

    explicit InstanceCache(World& world);

    /// Once a frame, when the poses are final.
    void update(FrameGraph& graph, Pace pace);

    void list(InstanceLists& lists) const;
    /// Whether the settings and the adapter allow views a history, for which it keeps last frame's poses.
    bool tracks_motion() const { return tracks_motion_; }
    /// As `InstanceLists::revision`.
    std::uint64_t revision() const { return updates_; }
    /// Whether a picture that was drawn before this frame may lack a model, or have a stand-in for something.
    bool outdates_pictures() const { return !models().changed().empty() || unsettled_frames_ > 0; }
    /// As `ViewStates::share_drawn`.
    double share_drawn(std::size_t slot) const;
    const ModelTable& models() const { return gpu_.device().resident<GpuScene>().models; }
    NamedImages& images() const { return gpu_.device().resident<NamedImages>(); }
    /// The world's pages that have had models, counted by their index.
    std::size_t page_count() const { return pages_.size(); }
    /// `InstanceData::model_and_flags` of each row, as of the last update. Empty for a page that has no models.
    std::span<const std::uint32_t> models_and_flags_of_page(std::size_t index) const {
        return pages_[index] ? std::span(pages_[index]->models_and_flags).first(pages_[index]->size)
                             : std::span<std::uint32_t>();
    }
    bool has_traced_scene() const { return gpu_.device().resident<TracedScene>().tree() != nullptr; }
    std::uint64_t wanted_texture_bytes() const { return gpu_.device().resident<TextureStreamer>().wanted_bytes(); }
    /// Of all entities, at full detail.
    std::uint64_t triangles() const { return triangles_; }

private:
    struct Page {
        std::uint32_t index, slot;
        /// ShaderParameters lie among the poses, in the next slot, since a stage has no ninth storage buffer for them.
        bool has_parameters;
        std::uint32_t size = 0;
        std::array<std::uint32_t, page_rows> models_and_flags{};
        /// Those that have something to blend, lights, or a shader that may change their shadows at any time.
        RowMask blended, glowing, dynamic_shadow;
        /// Those whose InstanceData this frame has to send.
        RowMask restyled;

        ModelId model(std::uint32_t row) const { return static_cast<ModelId>(models_and_flags[row]); }
    };
    struct Copy {
        std::byte* to;
        const void* from;
        std::size_t bytes;
    };

    Page* mirror_of(const PageView& page) const;
    Page* resize(GpuScene& scene, const PageView& page);
    Page* add_mirror(GpuScene& scene, const PageView& page);
    void shrink(Page& mirror, std::uint32_t size);
    void resolve_models(Page& mirror, const PageView& page, const RowMask& rows);
    /// Gives materials of their own to the entities whose poses have begun to ask for them.
    void follow_owners(const PageView& page, const RowMask& rows);
    void read_flags(Page& mirror, const PageView& page, const RowMask& rows);
    void review_movers(Page& mirror, const PageView& page, const RowMask& rows, bool arriving);
    void settle_movers();
    void restyle(Page& mirror, const RowMask& rows);
    void send_instance_data(GpuScene& scene, Page& mirror);
    void send_poses(GpuScene& scene, const Page& mirror, const PageView& page, const RowMask& rows);
    /// Returns whether any animated entity is among the changes.
    bool drain_changes(GpuScene& scene, Pace pace);
    ModelTable::Changes update_models(GpuScene& scene, Pace pace, bool interrupted);
    void stream_textures(GpuScene& scene, gpu::UploadBudget& budget);
    void update_traced_scene(Pace pace);
    void keep_dynamic_shadows_moving();
    void send_parameters(GpuScene& scene, const Page& mirror, const PageView& page, const RowMask& rows);
    void classify(const GpuScene& scene, Page& mirror, const RowMask& rows);
    void send_everything(GpuScene& scene);
    void send_deformations(GpuScene& scene);
    void finish_copies();
    void list_blended_and_lights(InstanceLists& lists) const;
    void list_placed(const Page& mirror, const RowMask& rows, std::vector<PlacedInstance>& instances) const;

    World& world_;
    Gpu& gpu_;
    ModelCatalogue catalogue_;
    Watcher models_, materials_, parameters_, layers_, poses_, deformations_;
    MoverTracker movers_;
    std::vector<ShownView> views_;

    /// By the world's index of the page.
    std::vector<std::unique_ptr<Page>> pages_;
    /// By slot, which is the page's place on the GPU.
    std::vector<std::uint32_t> sizes_;
    /// Single ones, and the first of two.
    std::array<std::vector<std::uint32_t>, 2> free_slots_;
    /// Those with any row that is blended, glowing or has a dynamic shadow.
    std::vector<Page*> listed_pages_;
    std::vector<Page*> restyled_;
    std::vector<Copy> copies_;
    std::vector<DeformationBuffer::Page> deformed_pages_;
    std::uint64_t triangles_ = 0, updates_ = 0;
    /// The device's generation and skipped frames. When either changes, the GPU has missed something.
    std::pair<std::uint32_t, std::uint64_t> continuity_;
    int unsettled_frames_ = 0;
    bool tracks_motion_ = false, sizes_changed_ = false, logged_overflow_ = false;
};

}  // namespace tactus::render
