#pragma once

#include <bitset>

#include <tactus/render/detail/lamp_tiles.hpp>
#include <tactus/render/detail/levels.hpp>
#include <tactus/render/detail/shadow_atlas.hpp>
#include <tactus/render/render_view.hpp>

namespace tactus::render {

/// Plans the maps of point and spot lights. What stands still is drawn once into one atlas, and movers into the same
/// tiles of another. The same lights have maps at every level, so that a wall stops the same light. A cheaper level
/// draws smaller maps, and brings fewer of them up to date in each frame.
class LampShadows {
public:
    /// Adds the maps that this frame draws, and the lights in view to `atlas`. A frame that may wait leaves no new
    /// light for a later one.
    void plan(const RenderView& view, const ShadowLevel& level, std::vector<ShadowMap>& maps, ShadowAtlas& atlas);
    void forget();

    std::span<const LampBlock> blocks() const { return std::span(blocks_).first(blocks_in_use_); }
    /// By block: those that occlusion culling left in some view, a few frames ago.
    std::bitset<LampBlock::count> seen = std::bitset<LampBlock::count>().set();

private:
    /// Sets of a lamp's maps have a bit for each.
    using Faces = std::uint8_t;

    struct Lamp {
        /// As it was when its maps were drawn. The entity is null while this one is free.
        LocalLight light;
        std::size_t size = 0;
        std::uint32_t side = 0;
        std::array<LampTiles::Tile, 6> tiles{};
        /// Those that changes have made wrong, and those whose map of movers has any.
        Faces stale = 0, with_movers = 0;
        /// A lamp that is on the move draws everything into one atlas.
        bool holds_movers = false;
        std::uint64_t drawn_in = 0;
        std::array<std::uint64_t, 6> movers_drawn_in{};
        float strength = 1;
        /// Where it was in the last frame.
        Vec4 last_sphere{0};

        std::span<LampTiles::Tile> own_tiles() { return std::span(tiles).first(light.spot() ? 1 : 6); }
    };
    struct Candidate {
        const LocalLight* light;
        Lamp* lamp;
        bool in_view;
        float score;
        std::size_t size = 0;
        bool wanted = false;
        /// Those that movers are in now.
        Faces movers = 0;
    };
    /// Work that can wait: one map of movers, or with no face, all of the lamp's maps.
    struct Refresh {
        float urgency;
        Candidate* candidate;
        std::optional<std::uint32_t> face;
    };

    void rank(const RenderView& view);
    void release_unwanted();
    void release(Lamp& lamp);
    void note_changes(std::span<const Vec4> changes);
    void draw_urgent_maps(Candidate& candidate, bool frame_waits);
    void list_refreshes(Candidate& candidate, bool use_seen);
    bool is_out_of_date(const Candidate& candidate) const;
    /// Finds it tiles, if there is room, and draws all its maps.
    void draw_anew(Candidate& candidate);
    void draw_still(Candidate& candidate, std::uint32_t face);
    void draw_movers(Candidate& candidate, std::uint32_t face);
    void publish(const RenderView& view);

    std::array<Lamp, LampBlock::count> lamps_;
    std::array<LampBlock, LampBlock::count> blocks_;
    std::size_t blocks_in_use_ = 0;
    LampTiles tiles_;
    std::vector<Candidate> candidates_;
    std::vector<Refresh> refreshes_;
    /// The lights that were in view with no maps in the last frame, sorted.
    std::vector<Entity> dark_;
    std::uint64_t frame_ = 0;

    // Of the frame that is being planned
    const ShadowLevel* level_ = nullptr;
    std::vector<ShadowMap>* maps_ = nullptr;
    ShadowAtlas* atlas_ = nullptr;
    std::size_t first_map_ = 0;
};

}  // namespace tactus::render
