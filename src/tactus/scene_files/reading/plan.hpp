#pragma once

#include <deque>
#include <unordered_map>

#include <tactus/scene_files/reading/scene_source.hpp>
#include <tactus/scene_files/values/codec.hpp>

namespace tactus::scene_file {

/// An index that refers to nothing.
inline constexpr std::uint32_t nobody = ~std::uint32_t{0};
/// Where Kept has the overrides for entities that the instance no longer has.
inline constexpr std::string_view stale_overrides = "overrides/";

/// A saved game's own entities are filed under this, which no id starts with. A patch may have given their ids to
/// others.
inline constexpr std::string_view saved_prefix = "/";

struct IdHash : std::hash<std::string_view> {
    using is_transparent = void;
};
using IdTable = std::unordered_map<std::string, std::uint32_t, IdHash, std::equal_to<>>;

/// A scene with its instances spelled out: which entities there are, and which objects of which files describe each.
/// It borrows the sources. The constructor throws a Refusal.
class Plan {
public:
    /// A saved game lies over its `level`, if it has one.
    Plan(const SceneSource& scene, const SceneSources& instances, const SceneSource* level);

    /// One object that describes an entity. Each applies over those before it.
    struct Layer {
        Json json;
        /// What the ids that it mentions get in front, such as "12/".
        const std::string* prefix;
        std::uint32_t next = nobody;

        /// Whether it is a saved game's own.
        bool saved() const { return *prefix == saved_prefix; }
    };
    struct Planned {
        std::string id;
        std::string_view instance;
        std::uint32_t first_layer = nobody, last_layer = nobody, parent = nobody;
        /// In captured text or a saved game, a parent that is not in the file.
        Json outside_parent;
        /// A saved game gave it its parent, so it does without if the level no longer allows that one.
        bool saved_parent = false;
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
    /// The entity that an id names. It may be `nobody` in captured text, in a saved game, or within an instance.
    std::uint32_t find(const Layer& layer, Json id) const;
    /// For the parts of the topmost file that describe no entity.
    Layer layer_for(const SceneSource& file) const;

    std::vector<Planned> entities;
    /// Those that are not removed, with parents before their children and otherwise as the files list them.
    std::vector<std::uint32_t> order;
    /// The first ids that lead into an instance, and find nothing there.
    mutable std::vector<Json> lost;
    /// A saved game's changes to entities that the level no longer has: their ids, and the changes.
    std::vector<std::pair<Json, Json>> stale_changes;

private:
    void expand(const SceneSource& scene, const std::string& prefix, std::uint32_t host);
    void add_layer(std::uint32_t index, Json json, const std::string& prefix);
    void add_overrides(std::uint32_t host, const SceneSource::Listed& listed, const std::string& prefix);
    void add_changes(const SceneSource& game);
    void add_saved_entities(const SceneSource& game);
    void find_parent(Planned& entity);
    /// Frees one of the entities that are their own ancestors from its parent, or else refuses the file.
    void break_cycle(std::uint32_t member);
    void put_in_order();

    const SceneSources& instances_;
    bool captured_, spelled_out_;
    std::deque<std::string> prefixes_{"", std::string(saved_prefix)};
    std::vector<Layer> layers_;
    /// The root of an instance has two ids: "12", and one such as "12/1".
    IdTable ids_;
};

}  // namespace tactus::scene_file
