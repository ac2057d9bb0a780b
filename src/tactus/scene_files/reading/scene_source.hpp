#pragma once

#include <functional>
#include <map>
#include <memory>

#include <tactus/scene_files/json/json.hpp>
#include <tactus/scene_files/values/catalogue.hpp>

namespace tactus::scene_file {

inline constexpr std::string_view format_name = "tactus scene";
inline constexpr int format_version = 1;
/// Version 1 of a saved game was a scene.
inline constexpr std::string_view game_format_name = "tactus saved game";
inline constexpr int game_format_version = 2;
/// The key that captured text has if its instances are written as a file's are.
inline constexpr std::string_view follows_instances = "follows_instances";

// The limits of one scene, with all its instances spelled out.
inline constexpr std::uint64_t most_entities = 1'000'000, most_expanded_bytes = std::uint64_t{1} << 30;
inline constexpr std::size_t most_instance_depth = 16, most_id_bytes = 64;
/// Of different sets of components. Each takes a page of memory, and slows every query a little.
inline constexpr std::size_t most_combinations = 4096;

/// A scene file that has the right outline. The constructor throws a Refusal.
struct SceneSource {
    /// In captured text and saved games an id may be a path, and may name an entity that is not in the file.
    enum class Kind : std::uint8_t { scene, captured, game };
    /// A `game` of version 1 turns out to be a `scene`.
    SceneSource(std::string bytes, std::string name, Kind expected = Kind::scene);

    struct Listed {
        Json json, id, instance;
    };

    Document document;
    Kind kind;
    /// It is captured text of the older kind, which lists every entity of an instance in full.
    bool spelled_out = false;
    std::vector<Listed> entities;
    /// The entity with no parent, if there is exactly one.
    const Listed* root = nullptr;
    /// No id below this is free to be used again.
    std::uint64_t next_id = 1;
};

/// By path.
using SceneSources = std::map<std::string, std::shared_ptr<const SceneSource>, std::less<>>;

/// Where instances' files come from.
struct SceneFinder {
    /// The error need not name the file.
    std::function<Result<std::string>(std::string_view path)> read;
    /// Ends with a slash, or is empty.
    std::string asset_root;
    /// It knows where files have moved to.
    std::shared_ptr<const Catalogue> catalogue;

    /// The one spelling of a path.
    std::string canonical_path(std::string_view path) const;
    /// The same for a path from a file, which may have been renamed since.
    std::string present(std::string_view path) const {
        return canonical_path(catalogue->present_path(canonical_path(path)));
    }
    /// Throws a Refusal.
    std::shared_ptr<const SceneSource> load(const std::string& path) const;
};

/// Finds all that `scene` has instances of, however indirectly, in `known` or else through `finder`, and returns them
/// under each spelling that is used. It refuses a scene that is over the limits, or that contains itself or `within`.
SceneSources gather_instances(const SceneSource& scene, std::string_view within, const SceneSources& known,
                              const SceneFinder& finder);

/// Whether a key beside "entities" is one that saved games have and scenes lack.
bool is_games_key(std::string_view key);

/// The text of a scene that is nothing but an instance.
std::string instance_text(std::string_view id, std::string_view path);

}  // namespace tactus::scene_file
