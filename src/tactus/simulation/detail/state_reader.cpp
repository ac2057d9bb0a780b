#include <algorithm>
#include <map>

#include <tactus/core/refusal.hpp>
#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/input/recording.hpp>
#include <tactus/simulation/detail/schema.hpp>
#include <tactus/simulation/detail/state_file.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus::detail {
namespace {

constexpr std::size_t most_groups = 4096, most_types = 4096, most_parts = 4096;
constexpr std::uint32_t most_unread_events = 1 << 20;

void check_outline(const StateFile& file) {
    constexpr std::uint64_t century_in_seconds = 3'200'000'000;
    require_intact(file.tick_rate >= 1 && file.tick / file.tick_rate <= century_in_seconds, "its time is out of range");
    std::vector<bool> placed(file.generations.size());
    for (const StateFile::Group& group : file.groups) {
        require_intact(!group.slots.empty(), "a group has no entities");
        for (const std::uint32_t slot : group.slots) {
            require_intact(slot < placed.size() && !placed[slot], "an entity is there twice, or has no slot");
            placed[slot] = true;
        }
        for (std::size_t lowest = 0; const StateFile::Column& column : group.columns) {
            require_intact(column.type >= lowest && column.type < file.types.size(), "a component has no type");
            lowest = column.type + 1;
        }
    }
    for (std::size_t slot = 0; slot < placed.size(); ++slot) {
        require_intact(placed[slot] == (file.generations[slot] % 2 == 1) && file.generations[slot] != ~0U,
                       "an entity is both alive and dead");
    }
}

/// Its members throw, and may leave the world half way.
class StateLoader {
public:
    StateLoader(World& world, Rollback& rollback, const StateFile& file)
        : world_(world), rollback_(rollback), file_(file) {
        for (const StateFile::Part& part : file.parts)
            require_intact(parts_.emplace(part.name, &part).second, "a part is there twice");
    }

    /// It changes nothing.
    Checkpoint decode_entities() const {
        const KnownComponents known;
        std::vector<const ComponentType*> types;
        for (const auto& [name, schema] : file_.types) {
            const ComponentType* type = types.emplace_back(known.find(name));
            if (!type) throw Refusal(text("it has the component {}, which this game lacks", name));
            if (KnownComponents::schema_for(*type) != schema)
                throw Refusal(text("its component {} has other fields than this game's", name));
        }
        Checkpoint checkpoint{std::make_shared<std::vector<std::uint32_t>>(file_.generations)};
        for (const StateFile::Group& group : file_.groups) {
            ArchetypeCopy copy = decode_group(group, types);
            require_intact(!std::ranges::contains(checkpoint.archetypes, copy.types, &ArchetypeCopy::types),
                           "a group is there twice");
            checkpoint.archetypes.push_back(std::move(copy));
        }
        return checkpoint;
    }

    void load(const Checkpoint& entities) {
        const auto may_tick = [this](std::string_view system) { return rollback_.may_tick(system); };
        world_.resource<Time>().jump_to(file_.tick);
        rollback_.checkpointer.restore(entities, may_tick);
        std::vector<Checkpointer::UnseenChanges> changes;
        read_value(require_part(changes_label), describe<decltype(changes)>(), &changes);
        rollback_.checkpointer.set_unseen_changes(changes);
        load_resources();
        load_events(may_tick);
        for (const StatePart& part : rollback_.parts) {
            if (part.plain) load_part(part, require_part(part.plain->name));
        }
        const StateFile::Part* scene = rollback_.scene ? &require_part(rollback_.scene->plain->name) : nullptr;
        if (!parts_.empty())
            throw Refusal(text("it has {}, which this game lacks, or has yet to add", parts_.begin()->first));
        if (const std::uint64_t hash = world_.state_hash(); hash != file_.hash) {
            throw Refusal(text(
                "it is damaged, or the game hashes something that it does not write: its hash is {:016x} here, and "
                "was {:016x}",
                hash, file_.hash));
        }
        if (scene) load_part(*rollback_.scene, *scene);
    }

private:
    ArchetypeCopy decode_group(const StateFile::Group& group, std::span<const ComponentType* const> all_types) const {
        std::vector<const ComponentType*> types;
        for (const StateFile::Column& column : group.columns) {
            require_intact(!std::ranges::contains(types, all_types[column.type]), "a component is there twice");
            types.push_back(all_types[column.type]);
        }
        const Archetype& archetype = rollback_.checkpointer.archetype_of(types);
        if (archetype.columns.size() != types.size())
            throw Refusal("an entity lacks a component that another of its components needs");

        ArchetypeCopy copy;
        std::vector<ByteReader> readers;
        for (const Column& column : archetype.columns) {
            copy.types.push_back(column.type);
            readers.emplace_back(group.columns[std::ranges::find(types, column.type) - types.begin()].values);
        }
        for (std::span<const std::uint32_t> rest = group.slots; !rest.empty();) {
            const auto rows = static_cast<std::uint32_t>(std::min<std::size_t>(rest.size(), archetype.capacity));
            const auto entities = std::make_shared<std::vector<Entity>>();
            for (const std::uint32_t slot : rest.first(rows))
                entities->push_back({slot | Entity::simulated_bit, file_.generations[slot]});
            const auto page = std::make_shared<PageCopy>(PageCopy{entities, {}, archetype.rank});
            for (std::size_t i = 0; i < readers.size(); ++i)
                page->columns.push_back(decode_column(*copy.types[i], rows, readers[i]));
            copy.pages.push_back(page);
            rest = rest.subspan(rows);
        }
        for (const ByteReader& reader : readers) reader.expect_end();
        return copy;
    }

    static std::shared_ptr<const ColumnCopy> decode_column(const ComponentType& type, std::uint32_t rows,
                                                           ByteReader& reader) {
        if (!type.switchable && (type.size == 0 || !type.in_rollbacks)) return nullptr;
        if (!type.copyable()) throw Refusal(text("its component {} cannot be copied", type.name));
        auto column = std::make_shared<ColumnCopy>(type, rows);
        for (std::uint32_t row = 0; row < rows; ++row) {
            void* value = column->add_default();
            if (type.switchable) {
                column->switches.assign(row, reader.number() != 0);
            } else if (type.description) {
                reader.read(type.description(), value);
            }
        }
        return column;
    }

    /// Null if there is none. Each is found once.
    const StateFile::Part* take_part(std::string_view name) {
        const auto found = parts_.extract(name);
        return found ? found.mapped() : nullptr;
    }

    const StateFile::Part& require_part(std::string_view name) {
        const StateFile::Part* part = take_part(name);
        if (!part) throw Refusal(text("it lacks {}, which this game has", name));
        return *part;
    }

    static ByteReader reader_of(const StateFile::Part& part, const Description& type) {
        if (part.schema != schema_of(type))
            throw Refusal(text("in it, {} has other fields than in this game", part.name));
        return ByteReader(part.values);
    }

    static void read_value(const StateFile::Part& part, const Description& type, void* value) {
        ByteReader reader = reader_of(part, type);
        reader.read(type, value);
        reader.expect_end();
    }

    static void load_part(const StatePart& part, const StateFile::Part& stored) {
        const Result<> put = part.put([&](void* plain) { read_value(stored, *part.plain, plain); });
        if (!put) throw Refusal(put.error());
    }

    void load_resources() {
        Checkpointer& checkpointer = rollback_.checkpointer;
        for (const Checkpointer::Resource& resource : checkpointer.resources()) {
            const StateFile::Part* part = resource.description ? take_part(resource_label(resource)) : nullptr;
            if (part) read_value(*part, *resource.description, checkpointer.reveal(resource));
            if (!part && resource.simulated && resource.value)
                throw Refusal(text("it lacks {}, which this game has", resource_label(resource)));
        }
    }

    void load_events(EventStream::MayTick may_tick) {
        for (EventStream* stream : world_.event_streams()) {
            const ComponentType* type = stream->saved_type();
            if (!type) continue;
            stream->each_tick_reader(may_tick, [&](EventStream::ReaderName name, EventStream::Cursor& cursor) {
                const StateFile::Part* part = take_part(events_label(*stream, name));
                if (!part) return;
                require_intact(part->count <= most_unread_events, "a reader has over a million unread events");
                ByteReader reader = reader_of(*part, type->description());
                for (std::uint32_t i = 0; i < part->count; ++i) {
                    ColumnCopy room(*type, 1);
                    void* event = room.add_default();
                    reader.read(type->description(), event);
                    stream->hand_back(cursor, event);
                }
                reader.expect_end();
            });
        }
        // The writer could not tell of a reader that had yet to read whether it was a tick's.
        std::erase_if(parts_, [](const auto& part) { return part.first.ends_with(unread_suffix); });
    }

    World& world_;
    Rollback& rollback_;
    const StateFile& file_;
    std::map<std::string_view, const StateFile::Part*> parts_;
};

Result<> explained(FunctionRef<void()> action) {
    try {
        action();
        return {};
    } catch (const DamagedBytes& damage) {
        return fail("the state is damaged: {}", damage.what());
    } catch (const Refusal& refusal) {
        return fail_within("the state cannot be used", refusal);
    } catch (const Misuse& refused) {
        return fail("the state has a value that this game refuses: {}", refused.what());
    }
}

}  // namespace

Result<StateFile> parse_state(std::string_view bytes) {
    if (bytes.size() > Simulation::most_bytes) return fail("a state has at most {} MiB", Simulation::most_bytes >> 20);
    if (!bytes.starts_with(state_magic)) return fail("this is not the state of a simulation");
    StateFile file;
    const Result<> parsed = explained([&] {
        ByteReader reader(bytes.substr(state_magic.size()), 16);
        std::uint32_t version = 0;
        reader.take(sizeof version).copy(reinterpret_cast<char*>(&version), sizeof version);
        if (version != state_version)
            throw Refusal(text("it has version {}, and this program reads {}", version, state_version));
        reader.take(sizeof file.hash).copy(reinterpret_cast<char*>(&file.hash), sizeof file.hash);
        reader.read(describe<StateFile>(), &file);
        reader.expect_end();
        if (file.generations.size() > Simulation::most_entities)
            throw Refusal(text("it has over {} entities", Simulation::most_entities));
        if (file.groups.size() > most_groups || file.types.size() > most_types || file.parts.size() > most_parts)
            throw Refusal("it has over 4,096 types, sets of components or parts");
        check_outline(file);
    });
    return parsed.transform([&] { return std::move(file); });
}

Result<> read_state(World& world, Rollback& rollback, std::string_view bytes) {
    const Result<StateFile> file = parse_state(bytes);
    if (!file) return std::unexpected(file.error());
    if (file->simulation != simulation_version)
        return fail("the state is of version {} of the simulation, and this is version {}", file->simulation,
                    simulation_version);
    if (const int rate = world.resource<Time>().tick_rate(); !std::cmp_equal(file->tick_rate, rate))
        return fail("the state has {} ticks a second, and the game has {}", file->tick_rate, rate);

    std::shared_ptr<const Moment> before;
    Result<> loaded = explained([&] {
        StateLoader loader(world, rollback, *file);
        const Checkpoint entities = loader.decode_entities();
        before = rollback.capture();
        loader.load(entities);
    });
    if (loaded) world.forget_effects();
    if (loaded || !before) return loaded;
    rollback.restore(*before);
    // A restore leaves the resources that no tick has written to.
    for (const Restorer& resource : before->checkpoint.resources) {
        if (resource) resource();
    }
    return loaded;
}

}  // namespace tactus::detail
