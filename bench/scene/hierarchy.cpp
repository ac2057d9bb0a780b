// World matrices for 100,000 nodes, 8 deep, after every root has moved.
#include <random>

#include <entt/entity/registry.hpp>
#include <glm/gtc/quaternion.hpp>

#include <tactus/tactus.hpp>

#include "cubes.hpp"

namespace tactus::bench {
namespace {

constexpr std::size_t nodes = 100'000, depth = 8, per_level = nodes / depth;
constexpr int frames = 4;

struct Root {};

/// Level by level. Each node's parent is a random one of the level above.
struct Tree {
    explicit Tree(std::uint64_t seed) {
        std::mt19937_64 random(seed);
        for (std::size_t i = 0; i < nodes; ++i) {
            locals.push_back(Transform::at({1, static_cast<float>(i % 3), 0}));
            locals.back().rotate_y(static_cast<float>(i % 10) / 20);
            parents.push_back(i < per_level ? i : (i / per_level - 1) * per_level + random() % per_level);
        }
    }
    std::vector<Transform> locals;
    std::vector<std::size_t> parents;
};

Contender ours(const Tree& tree) {
    // The scene's own entries alone, on one thread, so that this times propagation and not a frame.
    struct Game {
        World world;
        Schedule& schedule = world.add_resource<Schedule>(world);
    };
    const auto game = std::make_shared<Game>();
    game->schedule.add_plugin<ScenePlugin>();
    std::vector<Entity> ids;
    ids.reserve(nodes);
    for (std::size_t i = 0; i < nodes; ++i) {
        ids.push_back(i < per_level ? game->world.spawn(tree.locals[i], Root{})
                                    : game->world.spawn(tree.locals[i], Parent{ids[tree.parents[i]]}));
    }
    const auto run = [game] {
        for (int frame = 0; frame < frames; ++frame) {
            game->world.each([](Transform& local, With<Root>) { local.position.x += 0.125F; });
            game->schedule.run();
        }
    };
    const auto checksum = [game] {
        double sum = 0;
        game->world.each([&](const Pose& pose) { sum += cube_checksum(pose.position()); });
        return sum;
    };
    return {"Tactus", run, {}, checksum};
}

[[gnu::always_inline]] inline Mat4 matrix_of(const Transform& local) {
    const glm::mat3 turn = glm::mat3_cast(local.rotation);
    return {Vec4{turn[0] * local.scale.x, 0}, Vec4{turn[1] * local.scale.y, 0}, Vec4{turn[2] * local.scale.z, 0},
            Vec4{local.position, 1}};
}

Contender sorted_entt_group(const Tree& tree) {
    struct Link {
        entt::entity parent;
        std::size_t order;
    };
    const auto registry = std::make_shared<entt::registry>();
    auto group = registry->group<Link, Transform, Mat4>();
    std::vector<entt::entity> ids(nodes);
    registry->create(ids.begin(), ids.end());
    for (std::size_t i = 0; i < nodes; ++i) {
        registry->emplace<Link>(ids[i], i < per_level ? entt::entity{entt::null} : ids[tree.parents[i]], i);
        registry->emplace<Transform>(ids[i], tree.locals[i]);
        registry->emplace<Mat4>(ids[i]);
    }
    group.sort<Link>([](const Link& a, const Link& b) { return a.order < b.order; });
    const auto run = [registry, group] {
        const auto& matrices = registry->storage<Mat4>();
        for (int frame = 0; frame < frames; ++frame) {
            group.each([&](const Link& link, Transform& local, Mat4& matrix) {
                if (link.parent == entt::null) local.position.x += 0.125F;
                matrix = link.parent == entt::null ? matrix_of(local) : matrices.get(link.parent) * matrix_of(local);
            });
        }
    };
    const auto checksum = [registry] {
        double sum = 0;
        registry->view<Mat4>().each([&](const Mat4& matrix) { sum += cube_checksum(matrix[3]); });
        return sum;
    };
    return {"EnTT sorted group", run, {}, checksum};
}

Contender flat_array(const Tree& given) {
    const auto tree = std::make_shared<Tree>(given);
    const auto matrices = std::make_shared<std::vector<Mat4>>(nodes);
    const auto run = [=] {
        for (int frame = 0; frame < frames; ++frame) {
            for (std::size_t i = 0; i < per_level; ++i) {
                tree->locals[i].position.x += 0.125F;
                (*matrices)[i] = matrix_of(tree->locals[i]);
            }
            for (std::size_t i = per_level; i < nodes; ++i)
                (*matrices)[i] = (*matrices)[tree->parents[i]] * matrix_of(tree->locals[i]);
        }
    };
    const auto checksum = [matrices] {
        double sum = 0;
        for (const Mat4& matrix : *matrices) sum += cube_checksum(matrix[3]);
        return sum;
    };
    return {"flat array", run, {}, checksum};
}

}  // namespace

void measure_hierarchy(Suite& suite) {
    const std::string name = "propagate 100,000 nodes, 8 deep";
    if (!suite.wants(name)) return;
    const Tree tree(suite.seed());
    const std::array contenders{ours(tree), sorted_entt_group(tree), flat_array(tree)};
    const std::vector<double> times = race(contenders, 41);
    const double to_ns = 1.0 / frames / nodes;
    suite.add({name, "ns a node", times[0] * to_ns, contenders[1].name, times[1] * to_ns});
    suite.add({name + ", against a flat array", "ns a node", times[0] * to_ns, contenders[2].name, times[2] * to_ns});
}

}  // namespace tactus::bench
