// Finding where two states differ, from their own schemas, so that a program without the game's types can.
#include <algorithm>
#include <bit>
#include <map>

#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/simulation/detail/schema.hpp>
#include <tactus/simulation/detail/state_file.hpp>

namespace tactus::detail {
namespace {

using ValueKind = Description::Kind;

/// Steps through two values of one type side by side, and notes the first place where they differ.
class ValueWalker {
public:
    explicit ValueWalker(std::string_view schema) : schema_(from_bytes<Schema>(schema)) {}

    /// Such as ".position.x is 1 and 2". Without a difference, both readers end up after their values.
    std::optional<std::string> compare(ByteReader& one, ByteReader& other, std::uint32_t number = 0, int depth = 0) {
        require_intact(number < schema_.nodes.size() && depth < ByteReader::most_depth, "a schema is impossible");
        require_intact(steps_left_-- != 0, "it has too many values that take no bytes");
        const Schema::Node& node = schema_.nodes[number];
        if (node.kind == ValueKind::record) {
            for (const auto& [name, member] : node.members) {
                if (const auto found = compare(one, other, member, depth + 1)) return text(".{}{}", name, *found);
            }
            return std::nullopt;
        }
        const Leaf first = read_leaf(node, one), second = read_leaf(node, other);
        steps_left_ += steps_for_each_leaf;
        if (first != second) return text(" is {} and {}", show(node, first), show(node, second));
        if (node.kind < ValueKind::record) return std::nullopt;

        const bool is_variant = node.kind == ValueKind::variant;
        require_intact((is_variant ? first.bits : 0) < node.members.size(), "a schema is impossible");
        if (is_variant) return compare(one, other, node.members[first.bits].second, depth + 1);
        for (std::uint64_t i = 0; i < first.bits; ++i) {
            if (const auto found = compare(one, other, node.members.front().second, depth + 1))
                return node.kind == ValueKind::list ? text("[{}]{}", i, *found) : *found;
        }
        return std::nullopt;
    }

    /// Leaves the reader after its next value.
    void skip(ByteReader& reader) {
        ByteReader twin = reader;
        compare(reader, twin);
    }

private:
    static constexpr std::uint64_t steps_for_each_leaf = ByteReader::most_depth;

    /// A value with no parts, or the count or the alternative of one that has some.
    struct Leaf {
        std::uint64_t bits = 0;
        std::string_view letters;
        friend bool operator==(const Leaf&, const Leaf&) = default;
    };

    static Leaf read_leaf(const Schema::Node& node, ByteReader& reader) {
        if (node.kind == ValueKind::string) return {0, reader.take(reader.number())};
        if (node.kind == ValueKind::entity) return {reader.entity().bits()};
        if (node.kind != ValueKind::real) return {reader.number()};
        Leaf leaf;
        reader.take(node.is_double ? 8 : 4).copy(reinterpret_cast<char*>(&leaf.bits), sizeof leaf.bits);
        return leaf;
    }

    static std::string show(const Schema::Node& node, const Leaf& leaf) {
        constexpr std::size_t longest_shown = 60;
        const auto low = static_cast<std::uint32_t>(leaf.bits);
        switch (node.kind) {
            case ValueKind::boolean: return leaf.bits != 0 ? "true" : "false";
            case ValueKind::signed_integer:
                return text("{}", static_cast<std::int64_t>(leaf.bits >> 1 ^ (0 - (leaf.bits & 1))));
            case ValueKind::real:
                return node.is_double ? text("{}", std::bit_cast<double>(leaf.bits))
                                      : text("{}", std::bit_cast<float>(low));
            case ValueKind::string:
                return leaf.letters.size() > longest_shown ? text("{} bytes", leaf.letters.size())
                                                           : text("{:?}", leaf.letters);
            case ValueKind::entity:
                return leaf.bits == 0 ? "null" : to_string(Entity{low, static_cast<std::uint32_t>(leaf.bits >> 32)});
            case ValueKind::list: return text("{} long", leaf.bits);
            case ValueKind::optional: return leaf.bits != 0 ? "set" : "empty";
            case ValueKind::variant: return text("alternative {}", leaf.bits);
            default: return text("{}", leaf.bits);
        }
    }

    Schema schema_;
    std::uint64_t steps_left_ = 1 << 22;
};

/// Where each of one entity's components starts, in the order of their names.
using EntityValues = std::vector<std::pair<const StateFile::Type*, ByteReader>>;

std::vector<EntityValues> values_by_slot(const StateFile& file) {
    std::vector<EntityValues> entities(file.generations.size());
    for (const StateFile::Group& group : file.groups) {
        for (const StateFile::Column& column : group.columns) {
            const StateFile::Type& type = file.types[column.type];
            std::optional<ValueWalker> walker;
            if (!type.schema.empty()) walker.emplace(type.schema);
            ByteReader reader(column.values);
            for (const std::uint32_t slot : group.slots) {
                entities[slot].emplace_back(&type, reader);
                if (walker) walker->skip(reader);
            }
        }
    }
    return entities;
}

std::string only_in(std::string_view what, bool first) {
    return text("{} is only in the {}", what, first ? "first" : "second");
}

std::optional<std::string> entity_difference(const StateFile& one, const StateFile& other) {
    std::vector<EntityValues> first = values_by_slot(one), second = values_by_slot(other);
    std::map<std::string_view, ValueWalker> walkers;
    for (std::uint32_t slot = 0; slot < std::max(first.size(), second.size()); ++slot) {
        const auto generation = [slot](const StateFile& file) {
            return slot < file.generations.size() ? file.generations[slot] : 0;
        };
        const bool in_first = generation(one) % 2 == 1, in_second = generation(other) % 2 == 1;
        const Entity entity{slot | Entity::simulated_bit, generation(in_first ? one : other)};
        if (in_first != in_second) return only_in(to_string(entity), in_first);
        if (!in_first) continue;
        EntityValues &ours = first[slot], &theirs = second[slot];
        for (std::size_t i = 0; i < std::max(ours.size(), theirs.size()); ++i) {
            const bool only_ours =
                i == theirs.size() || (i < ours.size() && ours[i].first->name < theirs[i].first->name);
            if (only_ours || i == ours.size() || ours[i].first->name != theirs[i].first->name)
                return only_in(text("the {} of {}", (only_ours ? ours : theirs)[i].first->name, to_string(entity)),
                               only_ours);
            const auto& [name, schema] = *ours[i].first;
            if (schema != theirs[i].first->schema) return text("the component {} has other fields", name);
            if (schema.empty()) continue;
            if (const auto found =
                    walkers.try_emplace(schema, schema).first->second.compare(ours[i].second, theirs[i].second))
                return text("in {}, {}{}", to_string(entity), name, *found);
        }
    }
    const auto same_rows = [](const StateFile::Group& a, const StateFile::Group& b) { return a.slots == b.slots; };
    if (!std::ranges::equal(one.groups, other.groups, same_rows)) return "queries visit the entities in another order";
    return std::nullopt;
}

std::optional<std::string> part_difference(const StateFile& one, const StateFile& other) {
    for (const StateFile::Part& ours : one.parts) {
        const auto theirs = std::ranges::find(other.parts, ours.name, &StateFile::Part::name);
        if (theirs == other.parts.end()) return only_in(ours.name, true);
        if (ours == *theirs) continue;
        if (ours.schema != theirs->schema) return text("{} has other fields", ours.name);
        if (ours.count != theirs->count) return text("{} are {} and {}", ours.name, ours.count, theirs->count);
        ValueWalker walker(ours.schema);
        ByteReader first(ours.values), second(theirs->values);
        for (std::uint32_t i = 0; i < ours.count; ++i) {
            if (const auto found = walker.compare(first, second)) return ours.name + *found;
        }
    }
    for (const StateFile::Part& theirs : other.parts) {
        if (!std::ranges::contains(one.parts, theirs.name, &StateFile::Part::name)) return only_in(theirs.name, false);
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> first_difference(const StateFile& one, const StateFile& other) {
    if (one.tick != other.tick) return text("the tick is {} and {}", one.tick, other.tick);
    if (auto found = entity_difference(one, other)) return found;
    if (auto found = part_difference(one, other)) return found;
    if (one.generations != other.generations) return "their slots have been used a different number of times";
    if (one.hash != other.hash) return "their hashes differ, over something that is not written";
    return std::nullopt;
}

}  // namespace tactus::detail
