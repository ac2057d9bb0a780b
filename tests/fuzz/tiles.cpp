#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/frame/random.hpp>
#include <tactus/navigation/detail/baked_tiles.hpp>
#include <tactus/navigation/detail/mesh.hpp>
#include <tactus/navigation/detail/tile_builder.hpp>
#include <tactus/navigation/nav_mesh.hpp>

#include "target.hpp"

namespace tactus::fuzz {
namespace {

constexpr navigation::TileRange seeded_tiles{{0, 0}, {1, 1}};
constexpr navigation::TileDigest seeded_digest{1, 0};

std::vector<std::string> baked_files() {
    using namespace navigation;
    const Grid grid(NavSize().rounded());
    Part floor{.to_world = Affine::from_parts({8, -0.5F, 8}, {1, 0, 0, 0}, {12, 1, 12})};
    Part ramp{.to_world = Affine::from_parts({8, 0, 8}, glm::normalize(Quat{1, 0.15F, 0.3F, 0}), {2, 0.2F, 3})};
    floor.finish();
    ramp.finish();
    BakedTiles baked;
    seeded_tiles.each([&](TileKey key) {
        baked.add(grid.size, std::make_shared<Tile>(TileBuilder().build(grid, key, seeded_digest,
                                                                        std::array<const Part*, 2>{&floor, &ramp})));
    });
    return {baked.bytes()};
}

Result<> walk_tiles(std::string_view file) {
    using namespace navigation;
    return BakedTiles::read(file).transform([](const BakedTiles& baked) {
        const Grid grid(NavSize().rounded());
        std::vector<Mesh::Change> tiles;
        seeded_tiles.each([&](TileKey key) { tiles.emplace_back(key, baked.find(grid.size, key, seeded_digest)); });
        const NavMesh mesh(std::make_shared<Mesh>(Mesh(grid), tiles, std::vector<PlacedLink>()));
        Random random(1);
        for (int i = 0; i < 20; ++i) {
            const Vec3 from{random.between(0, 16), 0, random.between(0, 16)},
                to = mesh.random_point(random, from).value_or(from);
            require(std::isfinite(mesh.path(from, to).length()));
            mesh.cast_ray(from, to);
        }
    });
}

void mutate_tiles(std::string& file, Dice& dice) try {
    constexpr std::size_t magic_and_version = 9;
    if (dice.one_in(8) || file.size() < magic_and_version) return dice.scramble(file);
    detail::ByteReader reader(std::string_view(file).substr(magic_and_version));
    reader.number();
    std::string body(reader.take(reader.number()));
    mutate_bytes(body, dice);
    Hasher hasher;
    hasher.add_bytes(body.data(), body.size());
    file.resize(magic_and_version);
    detail::write_number(file, hasher.digest());
    detail::write_number(file, body.size());
    file += body;
} catch (const detail::DamagedBytes&) {
    dice.scramble(file);
}

}  // namespace

Target tiles() { return {walk_tiles, baked_files, mutate_tiles}; }

}  // namespace tactus::fuzz
