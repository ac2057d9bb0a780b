#include <algorithm>

#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/input/recording.hpp>
#include <tactus/simulation/detail/schema.hpp>
#include <tactus/simulation/detail/state_file.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus::detail {
namespace {

/// What is not written would be missing from the reader's future.
Result<> check_components(const Checkpoint& checkpoint) {
    const KnownComponents known;
    for (const ArchetypeCopy& archetype : checkpoint.archetypes) {
        const std::string entity = to_string(archetype.pages.front()->entities->front());
        for (const ComponentType* type : archetype.types) {
            const bool lacks_values = type->size != 0 && !type->description && !type->transient;
            if (known.find(type->stored_name()) != type || lacks_values)
                return fail("the {} of {} needs TACTUS_REFLECT, a default, and a name that no other type has",
                            type->name, entity);
            const std::string_view partial =
                type->description && !type->unhashed ? partly_reflected(type->description()) : "";
            if (!partial.empty())
                return fail("the {} of {} has members of {} that are not reflected", type->name, entity, partial);
        }
    }
    return {};
}

Result<> check_resources(const Checkpointer& checkpointer) {
    for (const Checkpointer::Resource& resource : checkpointer.resources()) {
        if (resource.simulated && resource.value &&
            (!resource.description || !partly_reflected(*resource.description).empty()))
            return fail("ticks write to the resource {}, so all of it needs TACTUS_FIELDS", resource.name);
    }
    return {};
}

Result<> write_events(const World& world, const Rollback& rollback, StateFile& file) {
    std::string_view unreflected;
    const auto may_tick = [&](std::string_view system) { return rollback.may_tick(system); };
    const std::size_t first = file.parts.size();
    for (const EventStream* stream : world.event_streams()) {
        stream->each_tick_reader(may_tick, [&](EventStream::ReaderName reader, const EventStream::Cursor& cursor) {
            StateFile::Part part{.count = 0};
            stream->each_unread_as_saved(cursor, [&](const void* event) {
                if (!event && cursor.read_in_ticks) unreflected = stream->name();
                if (!event) return;
                write_value(part.values, stream->saved_type()->description(), event);
                ++part.count;
            });
            if (part.count == 0) return;
            part.name = events_label(*stream, reader);
            part.schema = schema_of(stream->saved_type()->description());
            file.parts.push_back(std::move(part));
        });
    }
    std::ranges::sort(std::span(file.parts).subspan(first), {}, &StateFile::Part::name);
    if (unreflected.empty()) return {};
    return fail("a tick has yet to read an event {}, which needs TACTUS_FIELDS", unreflected);
}

Result<> write_part(const StatePart& part, StateFile& file) {
    if (!part.plain) return {};
    return part.take([&](const void* plain) {
        write_value(file.parts.emplace_back(std::string(part.plain->name), schema_of(*part.plain)).values, *part.plain,
                    plain);
    });
}

void write_column(const ArchetypeCopy& archetype, std::size_t number, std::string& bytes) {
    const ComponentType& type = *archetype.types[number];
    for (const std::shared_ptr<const PageCopy>& page : archetype.pages) {
        const ColumnCopy& column = *page->columns[number];
        for (std::uint32_t row = 0; row < page->entities->size(); ++row) {
            if (type.switchable) {
                write_number(bytes, column.switches.test(row));
            } else {
                write_value(bytes, type.description(), column.at(row));
            }
        }
    }
}

}  // namespace

void write_entities(const Checkpoint& checkpoint, StateFile& file) {
    file.generations = *checkpoint.generations;
    // By name, since the types' indices differ from run to run.
    std::vector<const ComponentType*> types;
    for (const ArchetypeCopy& archetype : checkpoint.archetypes) {
        for (const ComponentType* type : archetype.types) {
            if (!std::ranges::contains(types, type)) types.push_back(type);
        }
    }
    std::ranges::sort(types, {}, [](const ComponentType* type) { return type->stored_name(); });
    for (const ComponentType* type : types)
        file.types.push_back({std::string(type->stored_name()), KnownComponents::schema_for(*type)});

    for (const ArchetypeCopy& archetype : checkpoint.archetypes) {
        StateFile::Group& group = file.groups.emplace_back();
        for (const std::shared_ptr<const PageCopy>& page : archetype.pages) {
            for (const Entity entity : *page->entities) group.slots.push_back(entity.slot());
        }
        for (std::uint32_t type = 0; type < types.size(); ++type) {
            const auto found = std::ranges::find(archetype.types, types[type]);
            if (found == archetype.types.end()) continue;
            std::string& values = group.columns.emplace_back(type).values;
            if (!file.types[type].schema.empty()) write_column(archetype, found - archetype.types.begin(), values);
        }
    }
}

std::vector<StateFile::Part> write_resources(const Checkpointer& checkpointer) {
    std::vector<StateFile::Part> parts;
    for (const Checkpointer::Resource& resource : checkpointer.resources()) {
        if (!resource.description || !resource.value) continue;
        write_value(parts.emplace_back(resource_label(resource), schema_of(*resource.description)).values,
                    *resource.description, resource.value);
    }
    return parts;
}

Result<std::string> write_state(World& world, Rollback& rollback) {
    const Time& time = world.resource<Time>();
    const Checkpoint checkpoint = rollback.checkpointer.take_entities();
    if (checkpoint.generations->size() > Simulation::most_entities)
        return fail("it has had over {} entities at once", Simulation::most_entities);
    Result<> written = check_components(checkpoint).and_then([&] { return check_resources(rollback.checkpointer); });
    if (!written) return std::unexpected(written.error());

    StateFile file{simulation_version, static_cast<std::uint32_t>(time.tick_rate()), time.tick};
    write_entities(checkpoint, file);
    file.parts = write_resources(rollback.checkpointer);
    const std::vector<Checkpointer::UnseenChanges> changes = rollback.checkpointer.unseen_changes();
    file.parts.push_back({std::string(changes_label), schema_of(describe<std::vector<Checkpointer::UnseenChanges>>()),
                          1, to_bytes(changes)});
    written = write_events(world, rollback, file);
    for (const StatePart& part : rollback.parts) written = written.and_then([&] { return write_part(part, file); });
    if (rollback.scene) written = written.and_then([&] { return write_part(*rollback.scene, file); });
    if (!written) return std::unexpected(written.error());

    std::string bytes(state_magic);
    const std::uint64_t hash = world.state_hash();
    bytes.append(reinterpret_cast<const char*>(&state_version), sizeof state_version);
    bytes.append(reinterpret_cast<const char*>(&hash), sizeof hash);
    write_value(bytes, describe<StateFile>(), &file);
    if (bytes.size() > Simulation::most_bytes) return fail("it takes over {} MiB", Simulation::most_bytes >> 20);
    return bytes;
}

}  // namespace tactus::detail
