// A simulation's state as bytes. docs/internals/formats.md has the format.
#pragma once

#include <tactus/simulation/detail/rollback.hpp>

namespace tactus::detail {

inline constexpr std::string_view state_magic = "TACTUSST";
inline constexpr std::uint32_t state_version = 1;

/// What follows the magic, the version and the hash.
struct StateFile {
    struct Type {
        /// The schema is empty for a type whose values are not written.
        std::string name, schema;
        TACTUS_FIELDS(Type, name, schema)
    };
    struct Column {
        std::uint32_t type = 0;
        std::string values;
        TACTUS_FIELDS(Column, type, values)
    };
    /// The entities that have one set of components, in the order of queries.
    struct Group {
        std::vector<std::uint32_t> slots;
        std::vector<Column> columns;
        TACTUS_FIELDS(Group, slots, columns)
    };
    /// A resource, a reader's unread events, or a StatePart.
    struct Part {
        std::string name, schema;
        std::uint32_t count = 1;
        std::string values;
        TACTUS_FIELDS(Part, name, schema, count, values)
        friend bool operator==(const Part&, const Part&) = default;
    };

    std::uint32_t simulation = 0, tick_rate = 0;
    std::uint64_t tick = 0;
    /// By slot.
    std::vector<std::uint32_t> generations;
    std::vector<Type> types;
    std::vector<Group> groups;
    std::vector<Part> parts;
    std::uint64_t hash = 0;

    TACTUS_FIELDS(State, simulation, tick_rate, tick, generations, types, groups, parts)
};

/// The component types that bytes can name. One whose name another shares is not among them.
class KnownComponents {
public:
    KnownComponents();
    /// As `StateFile::Type::schema`. A switchable tag is a bool.
    static std::string schema_for(const ComponentType& type);
    const ComponentType* find(std::string_view name) const;

private:
    std::vector<const ComponentType*> types_;
};

std::string resource_label(const Checkpointer::Resource& resource);
std::string events_label(const EventStream& stream, EventStream::ReaderName reader);
/// What those end with.
inline constexpr std::string_view unread_suffix = " has not read";
inline constexpr std::string_view changes_label = "what queries with Changed have yet to see";

// state_writer.cpp
Result<std::string> write_state(World& world, Rollback& rollback);
// These two write what is reflected, and ask no more.
void write_entities(const Checkpoint& checkpoint, StateFile& file);
std::vector<StateFile::Part> write_resources(const Checkpointer& checkpointer);

// state_reader.cpp
/// It checks the outline: each slot of a group is alive, each column has a type, and so on.
Result<StateFile> parse_state(std::string_view bytes);
Result<> read_state(World& world, Rollback& rollback, std::string_view bytes);

// state_difference.cpp
/// Such as "Health.points of simulated entity 3.1 is 5 and 7". It throws DamagedBytes.
std::optional<std::string> first_difference(const StateFile& one, const StateFile& other);

}  // namespace tactus::detail
