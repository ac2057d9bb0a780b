#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/navigation/detail/baked_tiles.hpp>

namespace tactus::navigation {
namespace {

constexpr std::string_view baked_magic = "TACTUSNV";
/// Raise it with any change to what a tile comes out as.
constexpr std::uint64_t baked_version = 1;

struct BakedMesh {
    NavSize size;
    std::vector<Tile> tiles;
    TACTUS_FIELDS(BakedMesh, size, tiles)
};

std::uint64_t checksum_of(std::string_view bytes) {
    Hasher hasher;
    hasher.add_bytes(bytes.data(), bytes.size());
    return hasher.digest();
}

}  // namespace

Result<BakedTiles> BakedTiles::read(std::string_view bytes) try {
    if (bytes.size() > most_bytes) return fail("it has over {} MiB", most_bytes >> 20);
    if (!bytes.starts_with(baked_magic)) return fail("it is not a file of navigation tiles");
    detail::ByteReader reader(bytes.substr(baked_magic.size()));
    BakedTiles baked;
    if (reader.number() != baked_version) return baked;
    const std::uint64_t checksum = reader.number();
    const std::string_view body = reader.take(reader.number());
    reader.expect_end();
    detail::require_intact(checksum == checksum_of(body), "its checksum is wrong");
    for (auto& [size, tiles] : detail::from_bytes<std::vector<BakedMesh>>(body)) {
        detail::require_intact(size == size.rounded(), "a size is impossible");
        const Grid grid(size);
        for (Tile& tile : tiles) {
            detail::require_intact(tile.fits(grid), "a tile is impossible");
            baked.add(size, std::make_shared<const Tile>(std::move(tile)));
        }
    }
    return baked;
} catch (const detail::DamagedBytes& damage) {
    return fail("it is damaged: {}", damage.what());
}

std::string BakedTiles::bytes() const {
    std::vector<BakedMesh> meshes;
    for (const auto& [measures, tiles] : tiles_) {
        BakedMesh& mesh = meshes.emplace_back(NavSize{measures[0], measures[1], measures[2], measures[3]});
        for (const auto& [key, tile] : tiles) mesh.tiles.push_back(*tile);
    }
    const std::string body = detail::to_bytes(meshes);
    std::string all(baked_magic);
    for (const std::uint64_t number : {baked_version, checksum_of(body), std::uint64_t{body.size()}})
        detail::write_number(all, number);
    return all + body;
}

void BakedTiles::add(const NavSize& size, std::shared_ptr<const Tile> tile) {
    const std::pair key(tile->key, tile->digest);
    tiles_[measures_of(size)][key] = std::move(tile);
}

std::shared_ptr<const Tile> BakedTiles::find(const NavSize& size, TileKey key, TileDigest digest) const {
    const auto mesh = tiles_.find(measures_of(size));
    if (mesh == tiles_.end()) return nullptr;
    const auto found = mesh->second.find({key, digest});
    return found == mesh->second.end() ? nullptr : found->second;
}

}  // namespace tactus::navigation
