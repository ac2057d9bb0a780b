#include "crowd.hpp"

#include <cmath>
#include <random>

#include "../../examples/walker.hpp"

namespace tactus::bench {

void build_crowd(Rig& rig, int characters, std::uint64_t seed) {
    World& world = rig.world();
    std::mt19937_64 engine(seed);
    const auto random = [&] { return static_cast<float>(engine() >> 40) * 0x1p-24F; };
    const auto columns = static_cast<int>(std::ceil(std::sqrt(characters)));
    const float side = 1.2F * static_cast<float>(columns);
    world.spawn(Camera{}, Transform::looking_at({0, 0.4F * side + 1, 1.05F * side + 1}, {0, 0, 0.15F * side}));
    world.spawn(Sun{});
    world.resource<Picture>().shadow_distance = 2 * side;
    world.spawn(Model{shapes::plane}, Transform{.scale = Vec3(600)}, Material{Vec3(0.3F), 0.8F});
    world.resource<Assets>().add("walker", walker::make());
    for (int index = 0; index < characters; ++index) {
        Animator animator;
        animator.blend({{"Walk", 0}, {"Run", 1}}, 0.1F + 0.8F * random(), {.fade_seconds = 0});
        animator.seek(random());
        const int row = index / columns;
        Transform place = Transform::at(Vec3(index % columns, 0, row) * 1.2F - Vec3(side, 0, side) / 2.0F);
        place.rotate_y(6.28F * random());
        world.spawn(Model{"walker"}, place, Material{{random(), random(), random()}}, std::move(animator));
    }
}

void check_crowd(Rig& rig, int characters) {
    Watcher poses = rig.world().watch<Deformation>();
    poses.skip();
    rig.world().resource<RenderSettings>().occlusion_culling = false;
    rig.run(1);
    int posed = 0;
    poses.drain([&](const PageView&, const RowMask& rows) { posed += static_cast<int>(rows.count()); });
    rig.world().resource<Gpu>().wait_for_frames(0);
    const auto drawn = static_cast<int>(rig.world().resource<RenderStats>().objects_drawn);
    if (posed == characters && drawn == characters + 1) return;
    throw std::runtime_error(text("of {} characters, {} were posed and {} drawn", characters, posed, drawn - 1));
}

}  // namespace tactus::bench
