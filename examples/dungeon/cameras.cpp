// One view for each player at this machine.
#include <tactus/scene/split_screen.hpp>

#include "game.hpp"

namespace dungeon {
namespace {

struct SeatCamera {
    int seat = 0;
};

void aim_cameras(World& world) {
    const int seats = world.resource<const Input>().seated();
    world.each([&](const SeatCamera& own, Camera& camera, FollowCamera& follow) {
        camera.active = own.seat < seats;
        if (!camera.active) return;
        camera.area = split_screen_area(own.seat, seats, world.resource<const Viewport>());
        follow.target = hero_watched_by(world, own.seat);
        // A narrow view shows as much to the sides as a square one.
        follow.distance = 17 / std::clamp(camera.aspect, 0.55F, 1.0F);
    });
}

}  // namespace

void add_cameras(World& world) {
    for (int seat = 0; seat < most_players; ++seat) {
        world.spawn(SeatCamera{seat}, Unsaved{}, Transform::looking_at({0, 14, 10}, {0, 0, 0}),
                    Camera{.field_of_view = 0.72F,
                           .near_plane = 1,
                           .far_plane = 70,
                           .active = seat == 0,
                           .background = Camera::Background::colour,
                           .background_colour = {0.003F, 0.003F, 0.006F}},
                    FollowCamera{.offset = {0, 0.8F, -0.6F}, .pitch = 0.95F, .layers = 0, .lag = 0.09F});
    }
    world.resource<Schedule>().add("aim_cameras", aim_cameras).in(phases::mutate).before(entries::follow_cameras);
}

}  // namespace dungeon
