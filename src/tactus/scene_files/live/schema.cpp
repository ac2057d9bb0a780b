#include <algorithm>

#include <tactus/ecs/world.hpp>
#include <tactus/scene_files/live/handover_file.hpp>

namespace tactus::scene_file {
namespace {

std::string kind_name(const Description& type) {
    const std::string element = type.element && type.name.empty() ? kind_name(type.element()) : "";
    return text("{} {} {} {}", std::to_underlying(type.kind), type.fields.empty() ? type.size : 0, type.name, element);
}

std::vector<const Description*> all_records(const World& world) {
    std::vector<const ComponentType*> types = enrolled_components();
    for (const World::NamedType& resource : world.game_resources()) {
        if (resource.getter && resource.getter().description) types.push_back(&resource.getter());
    }
    std::vector<const Description*> records;
    for (const ComponentType* type : types) {
        find_within(type->description(), [&](const Description& inner) {
            if (!inner.fields.empty() && !inner.positional && !std::ranges::contains(records, &inner))
                records.push_back(&inner);
            return false;
        });
    }
    return records;
}

/// The members that `other` lacks, each with the number of shared ones before it.
std::vector<std::pair<std::size_t, Schema::Member>> own_members(const Schema::Record& record,
                                                                const Schema::Record& other) {
    std::vector<std::pair<std::size_t, Schema::Member>> own;
    std::size_t shared = 0;
    for (const Schema::Member& member : record.members) {
        if (std::ranges::contains(other.members, member.name, &Schema::Member::name)) {
            ++shared;
        } else {
            own.emplace_back(shared, member);
        }
    }
    return own;
}

void find_renames(const Schema::Record& old, const Schema::Record& now, std::vector<Schema::Rename>& renames) {
    auto gained = own_members(now, old);
    for (const auto& [place, lost] : own_members(old, now)) {
        const auto renamed = std::ranges::find_if(
            gained, [&](const auto& one) { return one.first == place && one.second.kind == lost.kind; });
        if (renamed == gained.end()) continue;
        for (Schema::Rename& earlier : renames) {
            if (earlier.record == now.name && earlier.to == lost.name) earlier.to = renamed->second.name;
        }
        renames.push_back({now.name, lost.name, renamed->second.name});
        gained.erase(renamed);
    }
}

}  // namespace

Schema Schema::of(const World& world, const Schema& old, Declarations& declarations) {
    const std::vector<const Description*> types = all_records(world);
    Schema schema{{}, old.renames};
    for (const Description* type : types) {
        Record& record = schema.records.emplace_back(std::string(type->name));
        for (const Field& field : type->fields)
            record.members.push_back({std::string(field.name), kind_name(field.type())});
    }
    for (const Record& record : schema.records) {
        if (std::ranges::contains(old.records, record)) continue;
        const auto before = std::ranges::find_if(old.records, [&](const Record& one) {
            return one.name == record.name && !std::ranges::contains(schema.records, one);
        });
        if (before != old.records.end()) find_renames(*before, record, schema.renames);
    }
    for (const Rename& rename : schema.renames) {
        for (const Description* type : types) {
            const auto has = [&](const std::string& name) {
                return std::ranges::contains(type->fields, name, &Field::name);
            };
            // In front, so that what the game declares wins.
            if (type->name == rename.record && has(rename.to) && !has(rename.from))
                declarations.lost_fields.insert(declarations.lost_fields.begin(), {type, rename.from, rename.to});
        }
    }
    return schema;
}

}  // namespace tactus::scene_file
