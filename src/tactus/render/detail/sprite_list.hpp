#pragma once

#include <vector>

#include <tactus/ecs/entity.hpp>
#include <tactus/render/world_sprite.hpp>

namespace tactus::render {

/// The WorldSprites that are to be drawn in this frame.
class SpriteList {
public:
    struct Item {
        const WorldSprite* sprite;
        Affine pose;
        /// Since the last frame.
        Vec3 moved;
        std::uint32_t layers, frame;
        Entity entity;
    };

    void gather(const World& world);

    std::vector<Item> items;
    /// The layers that have pixel art.
    std::uint32_t pixel_art_layers = 0;

private:
    /// By the entity's slot.
    std::vector<std::pair<Entity, Vec3>> last_places_;
};

}  // namespace tactus::render
