#pragma once

#include <map>
#include <memory>

#include <tactus/core/error.hpp>
#include <tactus/navigation/detail/tile.hpp>

namespace tactus::navigation {

/// Tiles that were built ahead of time. Each is found by the digest of its parts, so one that is out of date is never
/// used, and the file makes no difference to a game but in time.
class BakedTiles {
public:
    static constexpr std::size_t most_bytes = std::size_t{256} << 20;

    /// The error does not name the file. One from another version of the engine has no tiles.
    static Result<BakedTiles> read(std::string_view bytes);
    std::string bytes() const;

    void add(const NavSize& size, std::shared_ptr<const Tile> tile);
    std::shared_ptr<const Tile> find(const NavSize& size, TileKey key, TileDigest digest) const;

private:
    /// The layers play no part, since they only choose the parts.
    using Measures = std::array<float, 4>;
    static Measures measures_of(const NavSize& size) {
        return {size.radius, size.height, size.max_slope, size.step_height};
    }

    std::map<Measures, std::map<std::pair<TileKey, TileDigest>, std::shared_ptr<const Tile>>> tiles_;
};

}  // namespace tactus::navigation
