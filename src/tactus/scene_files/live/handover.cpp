// The side that hands over. takeover.cpp has the other.
#include <algorithm>

#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/live/handover.hpp>
#include <tactus/scene_files/live/set_up.hpp>
#include <tactus/scene_files/saves/game_file.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus::scene_file {
namespace {

using PlayedChange = HandoverFile::Change;

/// A saved game has these two by other means.
bool is_mark(const ComponentType& type) {
    return type.index == type_index<Simulated>() || type.index == type_index<Unsaved>();
}

/// Whether it is part of the game, and no mere piece of UI.
bool is_of_game(const World& world, const Catalogue& catalogue, Entity entity) {
    bool found = entity.simulated();
    world.each_component(entity, [&](const ComponentType& type, const void*) {
        found = found || catalogue.find(type) || (!type.transient && !world.has<Unsaved>(entity));
    });
    return found;
}

TypedValues copy_resources(const World& world, Values& values, std::set<std::string>& left_out) {
    TypedValues copies;
    for (const World::NamedType& resource : world.game_resources()) {
        if (resource.getter && can_hold(resource.getter())) {
            copies.emplace_back(&resource.getter(), copy_or_make(values, resource.getter(), resource.object));
        } else {
            left_out.emplace(resource.name);
        }
    }
    return copies;
}

/// Works out a HandoverFile from a copy of the world.
class HandoverWriter {
public:
    HandoverWriter(WriteSource source, const SetUp& set_up, HandoverFile file)
        : source_(std::move(source)), set_up_(set_up), file_(std::move(file)) {}

    std::string write(const Moment& moment, const TypedValues& resources) {
        name_spawned();
        file_.saved_game = write_game(source_, moment);
        for (const Roster::Member& member : source_.roster->members) {
            if (source_.entities->alive(member.entity)) add_item(member.entity, member.id);
        }
        for (const auto& [entity, origin] : set_up_.origins) {
            const bool listed = source_.entities->alive(entity) && source_.roster->find(entity);
            if (origin.likeness && !listed) add_item(entity, {});
        }
        file_.resources = changes(set_up_.resources, resources);
        return detail::to_bytes(file_);
    }

private:
    /// Gives ids to all that the saved game will hold.
    void name_spawned() {
        const auto roster = std::make_shared<Roster>(*source_.roster);
        std::uint64_t count = 0;
        for (const Entity entity : source_.spawned_by_code()) {
            while (!roster->find(entity)) {
                if (std::string id = text("s{}", ++count); !roster->find(id))
                    roster->put({.id = std::move(id), .entity = entity, .spawned = true});
            }
        }
        source_.roster = roster;
    }

    void add_item(Entity entity, const std::string& id) {
        const auto found = set_up_.origins.find(entity);
        const SetUp::Origin none;
        const SetUp::Origin& origin = found == set_up_.origins.end() ? none : found->second;
        HandoverFile::Item item{entity.bits(), id, origin.likeness, source_.entities->alive(entity)};
        TypedValues now;
        source_.entities->each_component(entity, [&](const ComponentType& type, const void* value) {
            const bool named = source_.catalogue->find(type) != nullptr;
            if (type.transient || is_mark(type) || (named && !origin.likeness)) return;
            if (!named && type.size != 0) file_.left_out.emplace(type.name);
            now.emplace_back(&type, named ? value : nullptr);
        });
        if (item.alive) item.changes = changes(origin.components, now);
        file_.items.push_back(std::move(item));
    }

    std::vector<PlayedChange> changes(const TypedValues& made, const TypedValues& now) {
        std::vector<PlayedChange> found;
        for (const auto& [type, value] : made) {
            if (!std::ranges::contains(now, type, &TypedValues::value_type::first))
                found.push_back({std::string(type->stored_name()), PlayedChange::Kind::removed});
        }
        for (const auto& [type, value] : now) {
            const void* base = made.find(*type);
            PlayedChange& change = found.emplace_back(
                std::string(type->stored_name()), base ? PlayedChange::Kind::from_setup : PlayedChange::Kind::added);
            if (!value || type->size == 0) continue;
            if (!base || !type->description().same(value, base))
                encoder_.write(change.json, type->description(), value, {base}, {}, {});
        }
        return found;
    }

    WriteSource source_;
    const SetUp& set_up_;
    HandoverFile file_;
    std::string handle_;
    /// It writes a reference as the bits of its handle.
    Encoder encoder_{[this](Entity entity) -> std::string_view { return handle_ = std::to_string(entity.bits()); }, ""};
};

}  // namespace

const void* TypedValues::find(const ComponentType& type) const {
    const auto found = std::ranges::find(*this, &type, &value_type::first);
    return found == end() ? nullptr : found->second;
}

bool can_hold(const ComponentType& type) { return type.copyable() && (type.construct || type.size == 0); }

void* copy_or_make(Values& values, const ComponentType& type, const void* original) {
    return original && type.size != 0 ? values.copy(type, original) : values.make(type);
}

Handover::Handover(World& world, std::string_view inherited)
    : library_(*world.resource<Scenes>().library_), inherited_(std::make_unique<HandoverFile>()) {
    try {
        if (!inherited.empty()) *inherited_ = detail::from_bytes<HandoverFile>(inherited);
    } catch (const detail::DamagedBytes& damage) {
        world.services().get<Log>().warning("the game starts afresh, since its state is damaged: {}", damage.what());
    }
    // For the scenes that `setup` opens.
    if (!inherited_->schema.records.empty()) Schema::of(world, inherited_->schema, library_.declare());
}

Handover::~Handover() = default;

void Handover::note_setup() {
    World& world = library_.world;
    const auto made = std::make_shared<SetUp>();
    Declarations declared = library_.declarations;
    made->schema = Schema::of(world, inherited_->schema, declared);
    // Declaring drops the preloads that `setup` has started.
    if (!made->schema.renames.empty()) library_.declare() = std::move(declared);
    made->scene = library_.path;
    const std::shared_ptr<const Catalogue> catalogue = library_.catalogue();
    std::vector<Entity> spawned;
    world.each_entity([&](Entity entity) {
        const bool of_scene = library_.member(entity) != nullptr;
        if (!of_scene && !is_of_game(world, *catalogue, entity)) return;
        if (!of_scene) spawned.push_back(entity);
        world.each_component(entity, [&](const ComponentType& type, const void* value) {
            if (type.transient || is_mark(type) || !can_hold(type) || (of_scene && catalogue->find(type))) return;
            made->origins[entity].components.emplace_back(&type, copy_or_make(made->values, type, value));
        });
    });
    made->census.emplace(*live_entities(world), spawned);
    for (const Entity entity : spawned) made->origins[entity].likeness = made->census->likeness_of(entity);
    std::set<std::string> left_out;
    made->resources = copy_resources(world, made->values, left_out);
    set_up_ = made;
}

std::function<Result<std::string>()> Handover::take(bool with_game) {
    HandoverFile file{set_up_->schema, set_up_->scene, library_.path};
    if (!with_game) return [bytes = detail::to_bytes(file)] { return bytes; };
    const detail::BeyondWall engine;
    WriteSource source = library_.write_source();
    source.omissions = std::make_shared<OmissionLog>(set_up_->silence);
    source.follows_defaults = true;
    std::shared_ptr<const Moment> moment;
    library_.with_saved_set(source, [&] { moment = std::make_shared<const Moment>(library_.world, source); });
    const auto values = std::make_shared<Values>();
    const TypedValues resources = copy_resources(library_.world, *values, file.left_out);
    const auto copy = copy_entities(library_.world, *source.catalogue, source.resources(true));
    if (copy) source.entities = copy;
    auto write = [source, set_up = set_up_, file, moment, values, resources] {
        return attempt([&] { return HandoverWriter(source, *set_up, file).write(*moment, resources); });
    };
    if (copy) return write;
    return [bytes = write()] { return bytes; };
}

}  // namespace tactus::scene_file
