#pragma once

#include <tactus/ecs/reflection.hpp>

namespace tactus::detail {

/// What the bytes of a type's values mean, for a program that lacks the type. Equal types give equal bytes anywhere.
struct Schema {
    struct Node {
        /// Never `converted`.
        Description::Kind kind = Description::Kind::record;
        /// Of a real.
        bool is_double = false;
        /// The names and nodes of a record's fields. Those of an element or of alternatives have no names.
        std::vector<std::pair<std::string, std::uint32_t>> members;
        TACTUS_FIELDS(SchemaNode, kind, is_double, members)
    };

    /// The type itself is the first.
    std::vector<Node> nodes;
    TACTUS_FIELDS(Schema, nodes)
};

std::string schema_of(const Description& type);

/// The name of the first record in it that has members beside its reflected ones, or nothing.
std::string_view partly_reflected(const Description& type);

}  // namespace tactus::detail
