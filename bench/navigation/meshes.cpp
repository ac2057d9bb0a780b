#include "cases.hpp"
#include "recast_peer.hpp"

namespace tactus::bench {

void measure_bake(Suite& suite, const NavLevel& level) {
    const std::string name = "bake " + level.name;
    if (!suite.wants(name)) return;
    using enum RecastMesh::Regions;
    const TriangleSoup soup(level.shapes);
    std::unique_ptr<NavGame> game;
    const auto start_game = [&] {
        game = std::make_unique<NavGame>();
        game->build(level.shapes);
        game->run(1);
    };
    const std::vector<double> times = race(std::array{Contender{"Tactus", [&] { game->mesh(); }, start_game},
                                                      Contender{"Recast", [&] { RecastMesh(soup, monotone); }}},
                                           level.shapes.size() > 1000 ? 1 : 5);
    suite.add({name, "ms", times[0] / 1e6, "Recast, monotone", times[1] / 1e6});
}

void measure_door(Suite& suite, const NavLevel& level) {
    const std::string name = "bake a moving door's tiles in " + level.name;
    if (!suite.wants(name)) return;
    NavGame game;
    game.build(level.shapes);
    const Entity door =
        game.world.spawn(Transform::at({16, 1.5F, 16}), Collider::box({3, 3, 0.2F}), Body{.motion = Motion::kinematic});
    game.each_tick = [&] {
        game.mesh();
        game.world.get<Transform>(door).rotate_y(0.01F);
    };
    game.run(5);
    suite.add({name, "ms a tick", race(std::array{Contender{"Tactus", [&] { game.run(1); }}}, 301)[0] / 1e6});
}

void measure_paths(Suite& suite, const NavLevel& level) {
    const std::string name = "path " + level.name;
    if (!suite.wants(name)) return;
    constexpr std::size_t count = 10'000;
    NavGame game;
    game.build(level.shapes);
    const NavMesh mesh = game.mesh();
    RecastMesh peer(TriangleSoup(level.shapes), RecastMesh::Regions::watershed);
    Random random(suite.seed());
    std::vector<Vec3> points = tests::points_all_over(mesh, random, 4 * count);
    std::erase_if(points, [&](Vec3 point) { return !peer.has_floor_at(point); });
    if (points.size() < 2 * count) throw std::runtime_error("the two meshes have less than half in common");

    std::vector<std::pair<float, bool>> ours(count), theirs(count);
    const auto find_ours = [&] {
        for (std::size_t i = 0; i < count; ++i) {
            const NavPath path = mesh.path(points[2 * i], points[2 * i + 1]);
            ours[i] = {path.length(), path.reaches_goal};
        }
    };
    const auto find_theirs = [&] {
        for (std::size_t i = 0; i < count; ++i) theirs[i] = peer.path(points[2 * i], points[2 * i + 1]);
    };
    const std::vector<double> times =
        race(std::array{Contender{"Tactus", find_ours}, Contender{"Detour", find_theirs}}, 5);

    double our_length = 0, their_length = 0, both = 0, only_ours = 0, only_theirs = 0, longer = 0;
    for (std::size_t i = 0; i < count; ++i) {
        only_ours += ours[i].second && !theirs[i].second ? 1 : 0;
        only_theirs += theirs[i].second && !ours[i].second ? 1 : 0;
        if (!ours[i].second || !theirs[i].second) continue;
        ++both;
        our_length += ours[i].first;
        their_length += theirs[i].first;
        longer += ours[i].first > 1.02F * theirs[i].first ? 1 : 0;
    }
    suite.add({name + ", 10,000 random", "ms", times[0] / 1e6, "Detour", times[1] / 1e6});
    suite.add({name + ", mean length", "m", our_length / both, "Detour", their_length / both});
    suite.add({name + ", over 2% longer than Detour's", "%", 100 * longer / both});
    suite.add({name + ", goals reached", "paths", both + only_ours, "Detour", both + only_theirs, true});
    suite.add({name + ", goals that the other does not reach", "paths", only_ours, "Detour", only_theirs, true});
    suite.add({name + ", polygons", "polygons", static_cast<double>(mesh.polygons()), "Detour",
               static_cast<double>(peer.polygons())});
}

}  // namespace tactus::bench
