// The mesh promises that a Character can walk its paths.
#include <gmock/gmock.h>

#include "support/nav_levels.hpp"
#include "support/trials.hpp"

namespace tactus::tests {
namespace {

void send_characters_through(const NavLevel& level, std::uint64_t seed) {
    NavGame game({.threads = 2});
    game.build(level.shapes);
    Random random(seed);
    // They pass through each other, so that each tries the level alone.
    constexpr Layers ghost{.is = 2, .hits = 1};
    for (const Character& character :
         {Character{.layers = ghost}, Character{.radius = 0.5F, .height = 2.2F, .layers = ghost}}) {
        const NavMesh mesh = game.mesh(NavSize::of(character));
        const Vec3 heart = heart_of(mesh);
        for (int round = 0; round < trials(1); ++round) {
            std::map<Entity, std::pair<Vec3, int>> walks;
            for (int i = 0; i < 12; ++i) {
                const Vec3 from = *mesh.random_point(random, heart), to = *mesh.random_point(random, from, 20);
                const float speed = random.between(3, 7), length = mesh.path(from, to).length();
                const Entity walker = game.world.spawn(Transform::at(from + Vec3{0, 0.2F, 0}), character,
                                                       NavAgent{.goal = to, .speed = speed});
                walks[walker] = {from, static_cast<int>(60 * (1.3F * length / speed + 2))};
            }
            while (!walks.empty()) {
                game.run(1);
                std::erase_if(walks, [&](auto& entry) {
                    auto& [walker, walk] = entry;
                    const NavAgent& agent = game.agent(walker);
                    if (agent.status != NavAgent::Status::arrived && --walk.second > 0) return false;
                    const auto words = [](Vec3 at) { return text("({}, {}, {})", at.x, at.y, at.z); };
                    EXPECT_LT(glm::distance(game.position(walker), *agent.goal),
                              0.1F + character.radius + character.step_height)
                        << level.name << ", radius " << character.radius << ": from " << words(walk.first) << " to "
                        << words(*agent.goal) << ", at " << words(game.position(walker)) << ", status "
                        << static_cast<int>(agent.status);
                    game.world.despawn(walker);
                    return true;
                });
            }
        }
    }
}

TEST(CharactersOnPaths, ArriveInGeneratedLevels) {
    for (const std::uint64_t seed : {1, 2, 3}) send_characters_through(generated_level(3, seed), seed);
}

TEST(CharactersOnPaths, ArriveInAPublicLevel) {
    const char* levels = std::getenv("TACTUS_LEVELS");
    if (!levels) GTEST_SKIP() << "TACTUS_LEVELS does not name the folder that has zdm2.glb";
    send_characters_through(level_of_model(std::filesystem::path(levels) / "zdm2.glb"), 4);
}

TEST(CharactersOnPaths, ArriveInTheCrypt) {
    const char* games = std::getenv("TACTUS_GAMES");
    if (!games) GTEST_SKIP() << "TACTUS_GAMES does not name the folder that has the crypt";
    send_characters_through(level_of_crypt(games), 5);
}

}  // namespace
}  // namespace tactus::tests
