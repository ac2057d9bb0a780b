#include <tactus/core/files.hpp>
#include <tactus/navigation/detail/meshes.hpp>
#include <tactus/navigation/navigation.hpp>

namespace tactus {

NavMesh Navigation::mesh(const NavSize& size) const { return NavMesh(meshes_.require(size)); }

std::size_t Navigation::pending_tiles() const { return meshes_.pending_tiles(); }

std::size_t Navigation::built_tiles() const {
    detail::check_wall("Navigation::built_tiles", "use pending_tiles");
    return meshes_.built_tiles();
}

Result<> Navigation::bake(const std::filesystem::path& file) const {
    using navigation::BakedTiles;
    const Result<std::string> bytes = read_file(file, BakedTiles::most_bytes);
    if (!bytes && bytes.error().kind != Error::Kind::missing) return std::unexpected(bytes.error());
    Result<BakedTiles> tiles = bytes ? BakedTiles::read(*bytes) : BakedTiles{};
    if (!tiles) return fail_within(file.string(), tiles.error().as_damage());
    return meshes_.bake(*tiles).and_then([&] { return write_file(file, tiles->bytes()); });
}

}  // namespace tactus
