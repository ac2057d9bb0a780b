#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/render/detail/sprite_list.hpp>
#include <tactus/render/model.hpp>

namespace tactus::render {

void SpriteList::gather(const World& world) {
    items.clear();
    pixel_art_layers = 0;
    const double seconds = to_seconds(world.resource<Time>().elapsed);
    world.each([&](Entity entity, const WorldSprite& sprite, const Pose& pose, Without<Hidden>) {
        if (sprite.image.empty() || !(sprite.colour.a > 0)) return;
        const auto* own_layers = world.find<RenderLayers>(entity);
        const std::uint32_t layers = own_layers ? own_layers->mask : 1;
        if (sprite.pixel_art) pixel_art_layers |= layers;

        if (last_places_.size() <= entity.slot()) last_places_.resize(entity.slot() + 1);
        auto& [last_entity, last_place] = last_places_[entity.slot()];
        const Vec3 moved = last_entity == entity ? pose.position() - last_place : Vec3(0);
        last_entity = entity;
        last_place = pose.position();

        const FlipBook book = sprite.flip_book.within_grid();
        const auto played =
            static_cast<std::uint32_t>(static_cast<std::uint64_t>(seconds * book.per_second) % book.count);
        items.push_back({&sprite, pose, moved, layers, book.first + played, entity});
    });
}

}  // namespace tactus::render
