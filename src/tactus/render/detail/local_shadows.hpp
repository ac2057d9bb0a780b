#pragma once

#include <tactus/render/detail/shadow_layout.hpp>

namespace tactus::render {

/// The shadow maps of point and spot lights, in an atlas that outlives the frame. The same lights cast shadows at every
/// level, so that a wall stops the same light. A cheaper level draws smaller maps, and fewer of them in each frame.
class LocalShadows {
public:
    explicit LocalShadows(gpu::Device& device);

    /// Adds the lights' tiles to `layout`, and the maps that this frame must draw: those of lights that are new or have
    /// moved, and then the oldest. A light that finds no room among `most_maps` casts no shadow.
    void plan(ShadowLayout& layout, const RenderView& view, const ShadowLevel& level, std::size_t most_maps,
              std::uint64_t frame);
    /// Whether the planned pass clears the whole atlas. If not, it must `clear_map` before it draws one.
    bool starts_afresh() const { return afresh_; }
    /// Empties the viewport.
    void clear_map(gpu::RenderEncoder& pass) const;

    gpu::Texture atlas;

private:
    struct Slot {
        /// As it was when the map was drawn.
        LocalLight light;
        std::uint32_t face = 0;
        ShadowBlock::Tile tile;
        /// Empty while it holds no map.
        std::optional<std::uint64_t> drawn_in;
        bool claimed = false;
    };
    struct Wanted {
        const LocalLight* light = nullptr;
        std::uint32_t face = 0;
        Slot* slot = nullptr;
        bool draw = false;
    };

    std::span<Wanted> list_wanted(ShadowLayout& layout, const RenderView& view, std::size_t most_tiles);
    void assign_slots(std::span<Wanted> wanted, std::uint64_t frame);
    void draw_later(ShadowLayout& layout, const Wanted& wanted, std::uint32_t side, std::uint64_t frame);

    gpu::Device& device_;
    const gpu::Pipeline& clear_;
    std::array<Slot, ShadowLayout::most_local_tiles> slots_;
    std::array<Wanted, ShadowLayout::most_local_tiles> wanted_;
    std::uint64_t skipped_frames_ = 0;
    bool afresh_ = false;
};

}  // namespace tactus::render
