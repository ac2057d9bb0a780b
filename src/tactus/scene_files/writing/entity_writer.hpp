#pragma once

#include <unordered_set>

#include <tactus/scene_files/reading/stage.hpp>
#include <tactus/scene_files/writing/write_source.hpp>

namespace tactus::scene_file {

/// Writes what one entity has as members of a one-line object.
class EntityWriter {
public:
    using IdOf = std::function<std::string_view(Entity)>;

    /// Except in captured text, what could not be loaded again is refused.
    EntityWriter(const WriteSource& source, const IdOf& id_of, SceneSource::Kind kind);

    /// What an entity of an instance has without overrides, or what one of the level had before play.
    struct Inherited {
        const Stage* stage = nullptr;
        const Stage::Staged* entity = nullptr;
        /// It is known to have a simulated child now.
        bool simulated_child = false;
    };

    /// Its name, parent and kind, as far as they are not inherited.
    void write_keywords(std::string& out, Entity entity, Inherited inherited) const;
    /// Likewise. Transform is first, and the others follow by name, known or not.
    void write_components(std::string& out, Entity entity, const Kept& kept, Inherited inherited);

    Encoder encoder;

private:
    struct Line {
        std::string_view name;
        /// Null for one that is unknown, which has `json` instead.
        const Catalogue::Entry* entry = nullptr;
        const void* value = nullptr;
        Encoder::Base base;
        std::string_view json;
        /// A saved game's level lacks it.
        bool added = false;
    };

    void collect(Entity entity, Inherited inherited);
    void name_omissions(Entity entity) const;
    void check(Entity entity, const Line& line) const;

    const EntitySource& entities_;
    const Catalogue& catalogue_;
    OmissionLog& omissions_;
    IdOf id_of_;
    bool game_;
    std::vector<Line> lines_;
    /// The sets of components so far: of those that a file can name, and of all.
    std::unordered_set<std::uint64_t> combinations_, shapes_;
};

}  // namespace tactus::scene_file
