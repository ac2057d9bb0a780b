#pragma once

#include <deque>
#include <unordered_map>

#include <tactus/scene/detail/codec.hpp>
#include <tactus/scene/detail/scene_source.hpp>

namespace tactus::scene_file {

/// An index that refers to nothing.
inline constexpr std::uint32_t nobody = ~std::uint32_t{0};
/// Where Kept has the overrides for entities that the instance no longer has.
inline constexpr std::string_view stale_overrides = "overrides/";

struct IdHash : std::hash<std::string_view> {
    using is_transparent = void;
};
using IdTable = std::unordered_map<std::string, std::uint32_t, IdHash, std::equal_to<>>;

/// A scene with its instances spelled out: which entities there are, and which objects of which files describe each.
/// It borrows the sources. The constructor throws a Refusal.
class Plan {
public:
    Plan(const SceneSource& scene, const SceneSources& instances);

    /// One object that describes an entity. Each applies over those before it.
    struct Layer {
        Json json;
        /// What the ids that it mentions get in front, such as "12/".
        const std::string* prefix;
        std::uint32_t next = nobody;
    };
    struct Planned {
        std::string id;
        std::string_view instance;
        std::uint32_t first_layer = nobody, last_layer = nobody, parent = nobody;
        /// In captured text, a parent that was not captured.
        Json outside_parent;
        /// By an override, of it or of an ancestor.
        bool removed = false;
        /// It has children, or stands for an instance of a scene with no one root.
        bool needs_transform = false;
        Kept kept;
    };

    template <class Visit>
    void each_layer(const Planned& entity, Visit visit) const {
        for (std::uint32_t layer = entity.first_layer; layer != nobody; layer = layers_[layer].next)
            visit(layers_[layer]);
    }
    /// The entity that an id names. It is `nobody` in captured text, or for one that an instance has lost.
    std::uint32_t find(const Layer& layer, Json id) const;

    std::vector<Planned> entities;
    /// Those that are not removed, with parents before their children and otherwise as the files list them.
    std::vector<std::uint32_t> order;
    /// The first ids that lead into an instance, and find nothing there.
    mutable std::vector<Json> lost;

private:
    void expand(const SceneSource& scene, const std::string& prefix, std::uint32_t host);
    void add_layer(std::uint32_t index, Json json, const std::string& prefix);
    void add_overrides(std::uint32_t host, const SceneSource::Listed& listed, const std::string& prefix);
    void find_parent(Planned& entity);
    void put_in_order();

    const SceneSources& instances_;
    bool captured_, spelled_out_;
    std::deque<std::string> prefixes_{1};
    std::vector<Layer> layers_;
    /// The root of an instance has two ids: "12", and one such as "12/1".
    IdTable ids_;
};

}  // namespace tactus::scene_file
