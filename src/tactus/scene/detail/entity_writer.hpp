#pragma once

#include <unordered_set>

#include <tactus/scene/detail/stage.hpp>
#include <tactus/scene/detail/write_source.hpp>

namespace tactus::scene_file {

/// Writes what one entity has as members of a one-line object.
class EntityWriter {
public:
    using IdOf = std::function<std::string_view(Entity)>;

    /// If `strict`, what could not be loaded again is refused.
    EntityWriter(const WriteSource& source, const IdOf& id_of, bool strict);

    /// What an entity of an instance has without overrides.
    struct Inherited {
        const Stage* stage = nullptr;
        const Stage::Staged* entity = nullptr;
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
    };

    void collect(Entity entity, Inherited inherited);
    void check(Entity entity, const Line& line) const;

    const EntitySource& entities_;
    const Catalogue& catalogue_;
    OmissionLog& omissions_;
    IdOf id_of_;
    std::vector<Line> lines_;
    std::unordered_set<std::uint64_t> combinations_;
};

}  // namespace tactus::scene_file
