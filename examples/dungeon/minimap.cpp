// The rooms that the party has found, with north up and one hero in the middle.
#include "game.hpp"

namespace dungeon {

void draw_minimap(const World& world, ui::Brush& brush, Entity hero, std::optional<Vec3> goal) {
    if (!world.alive(hero)) return;
    constexpr float metres_across = 64;
    const Vec2 size = brush.size();
    const Vec3 middle = drawn_transform(world, hero).position();
    const float scale = size.x / metres_across;
    const ui::Rect frame{Vec2{3}, size - 3.0F};
    const auto on_map = [&](Vec3 place) { return size / 2.0F + Vec2{place.x - middle.x, place.z - middle.z} * scale; };
    const auto dot = [&](Vec2 point, float radius, ui::Colour colour) {
        if (frame.contains(point)) brush.fill({point - radius, point + radius}, colour, radius);
    };

    brush.fill({Vec2{0}, size}, ink.faded(0.7F), 10);
    world.each([&](const Room& room, const Pose& pose) {
        const Vec2 centre = on_map(pose.position()), half = room.size * (scale / 2);
        const ui::Rect floor = ui::Rect{centre - half, centre + half}.within(frame);
        const bool on_this_floor = std::abs(pose.position().y - middle.y) < 3;
        if (!floor.empty()) brush.fill(floor, ui::rgb(0x8d86a8, !room.visited ? 0.12F : on_this_floor ? 0.7F : 0.35F));
    });
    world.each([&](const Monster& monster, const Pose& pose) {
        if (monster.awake) dot(on_map(pose.position()), monster.recoil > 0 ? 1.2F : 3, ui::rgb(0xff5a4a));
    });
    world.each([&](const Pose& pose, With<Nest>) {
        if (is_in_visited_room(world, pose.position())) dot(on_map(pose.position()), 3, ui::rgb(0xc77dff));
    });
    world.each([&](const Hero& other, const Pose& pose) {
        dot(on_map(pose.position()), 4.5F, ui::white);
        dot(on_map(pose.position()), 3.2F, player_colours[other.player]);
    });
    // An objective that is off the map shows at its edge, in the right direction.
    if (goal) {
        const Vec2 way = on_map(*goal) - size / 2.0F;
        const float beyond = std::max({std::abs(way.x), std::abs(way.y), size.x / 2 - 8}) / (size.x / 2 - 8);
        const auto pulse = static_cast<float>(std::sin(6 * to_seconds(world.resource<Time>().uptime)));
        dot(size / 2.0F + way / beyond, 4 + pulse, gold);
    }
}

}  // namespace dungeon
