#pragma once

#include <tactus/navigation/detail/mesh.hpp>
#include <tactus/navigation/detail/shape_parts.hpp>
#include <tactus/physics/detail/registry.hpp>

namespace tactus::navigation {

/// The parts and links that the world has now. It holds nothing that the world and physics do not, so it is no part of
/// the simulation's state.
class Level {
public:
    /// Told of each part as it comes, and before it goes.
    using Listener = std::function<void(const Part& part, bool comes)>;

    Level(World& world, physics::Registry& registry, Listener listener);

    /// It reads only what physics has, so any system may call it.
    void take_in_bodies();
    /// It needs the whole world.
    void take_in_markings();
    /// Whether an area or a link has come or gone since then.
    bool has_new_markings() const { return new_markings_; }
    /// For a restore, which runs no hooks.
    void expect_new_markings() { new_markings_ = true; }

    void each_part(FunctionRef<void(const Part&)> visit) const;
    std::span<const PlacedLink> links() const { return links_; }
    /// Rises with each change to the links.
    std::uint64_t links_version() const { return links_version_; }

private:
    template <class Marking>
    void watch_for();
    void replace(std::vector<Part>& parts, std::vector<Part> fresh);

    World& world_;
    physics::Registry& registry_;
    Listener listener_;
    ShapeParts shapes_;
    /// By the body's slot, and in the order of the areas' rows.
    std::vector<std::vector<Part>> bodies_, areas_;
    std::vector<PlacedLink> links_, found_links_;
    std::uint64_t links_version_ = 1;
    bool new_markings_ = false;
};

}  // namespace tactus::navigation
