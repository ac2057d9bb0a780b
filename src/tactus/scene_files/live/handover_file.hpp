// What one build of a game leaves for the next. It lasts for a moment, so its format has no versions.
#pragma once

#include <optional>

#include <tactus/scene_files/saves/census.hpp>

namespace tactus::scene_file {

/// The names and kinds of the fields that a build's types have, and the renames that it has found.
struct Schema {
    struct Member {
        std::string name, kind;
        TACTUS_FIELDS(Member, name, kind)
        friend bool operator==(const Member&, const Member&) = default;
    };
    struct Record {
        std::string name;
        std::vector<Member> members;
        TACTUS_FIELDS(Record, name, members)
        friend bool operator==(const Record&, const Record&) = default;
    };
    struct Rename {
        std::string record, from, to;
        TACTUS_FIELDS(Rename, record, from, to)
    };

    std::vector<Record> records;
    std::vector<Rename> renames;
    TACTUS_FIELDS(Schema, records, renames)

    /// Of the components and the game's resources. A field that stands in the place of one that `old` had, and is of
    /// the same kind, is taken for that one under a new name, and `declarations` get to know.
    static Schema of(const World& world, const Schema& old, Declarations& declarations);
};

struct HandoverFile {
    /// What play has done to a component or a resource.
    struct Change {
        enum class Kind : std::uint8_t { from_setup, added, removed };

        std::string type;
        Kind kind = Kind::from_setup;
        /// Of a reflected type: the fields that differ from what `setup` made, or else from the default.
        std::string json;
        TACTUS_FIELDS(Change, type, kind, json)
    };
    struct Item {
        std::uint64_t handle = 0;
        /// In the saved game, if that has it.
        std::string id;
        /// If `setup` spawned it.
        std::optional<Likeness> origin;
        bool alive = true;
        std::vector<Change> changes;
        TACTUS_FIELDS(Item, handle, id, origin, alive, changes)
    };

    Schema schema;
    /// The scene that `setup` opened, and the one that was open last.
    std::string first_scene, last_scene;
    /// Empty if nothing was being played.
    std::string saved_game;
    std::vector<Item> items;
    std::vector<Change> resources;
    /// The types whose values could not be taken.
    std::set<std::string> left_out;
    TACTUS_FIELDS(HandoverFile, schema, first_scene, last_scene, saved_game, items, resources, left_out)
};

}  // namespace tactus::scene_file
