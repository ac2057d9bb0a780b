// The side that takes over from an earlier build.
#include <algorithm>
#include <charconv>
#include <unordered_set>

#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/live/handover.hpp>
#include <tactus/scene_files/live/set_up.hpp>
#include <tactus/scene_files/live/stage_merge.hpp>
#include <tactus/scene_files/saves/game_file.hpp>
#include <tactus/scene_files/scenes.hpp>
#include <tactus/scene_files/values/merge.hpp>

namespace tactus::scene_file {
namespace {

class Takeover {
public:
    Takeover(Library& library, const SetUp& set_up, HandoverFile file)
        : library_(library), world_(library.world), set_up_(set_up), file_(std::move(file)) {}

    void run() {
        match_origins();
        load();
        for (std::size_t i = 0; i < file_.items.size(); ++i) {
            const HandoverFile::Item& item = file_.items[i];
            successors_[item.handle] = item.id.empty() ? matches_[i] : library_.latest_handle(item.id);
        }
        respawn_newcomers();
        for (std::size_t i = 0; i < file_.items.size(); ++i) {
            const HandoverFile::Item& item = file_.items[i];
            const Entity entity = successors_[item.handle];
            // Play has despawned it, or `setup` no longer spawns it.
            if (!item.alive || (item.origin && !matches_[i])) world_.despawn(entity);
            if (world_.alive(entity)) apply(entity, item.changes, matches_[i] ? components_of(matches_[i]) : none_);
        }
        apply_to_resources();
        report();
    }

private:
    using Change = HandoverFile::Change;

    const TypedValues& components_of(Entity entity) const {
        const auto found = set_up_.origins.find(entity);
        return found == set_up_.origins.end() ? none_ : found->second.components;
    }

    void match_origins() {
        std::vector<const Likeness*> wanted;
        for (const HandoverFile::Item& item : file_.items) {
            if (item.origin) wanted.push_back(&*item.origin);
        }
        const std::vector<Census::Match> found = set_up_.census->recognise(wanted);
        const bool same_scene = file_.last_scene == library_.path;
        for (auto next = found.begin(); const HandoverFile::Item& item : file_.items) {
            const Entity member = same_scene ? library_.latest_handle(item.id) : Entity{};
            matches_.push_back(item.origin ? (next++)->entity : library_.member(member) ? member : Entity{});
        }
        const std::unordered_set<Entity> matched(matches_.begin(), matches_.end());
        for (const auto& [entity, origin] : set_up_.origins) {
            if (origin.likeness && !matched.contains(entity)) newcomers_.push_back(entity);
        }
    }

    /// What `setup` has made keeps the handle that the game holds.
    std::vector<Entity> reclaim(const Stage& stage, const Roster& before, bool same_scene) {
        std::unordered_map<std::string_view, std::size_t> items;
        for (std::size_t i = 0; i < file_.items.size(); ++i) items[file_.items[i].id] = i;
        std::vector<Entity> handles(stage.entities.size());
        for (const std::uint32_t index : stage.order) {
            const Stage::Staged& entity = stage.entities[index];
            Entity handle;
            if (const auto item = items.find(entity.id); item != items.end()) {
                handle = matches_[item->second];
            } else if (const Roster::Member* member = same_scene ? before.find(entity.id) : nullptr) {
                handle = member->entity;
            }
            if (handle.simulated() == entity.simulated) handles[index] = handle;
        }
        world_.reclaim(handles);
        world_.reclaim(newcomers_);
        return handles;
    }

    void load() {
        const std::shared_ptr<const Roster> before = library_.shared_roster;
        const bool same_scene = file_.last_scene == library_.path;
        // The scene stays, and so does the UI that `setup` has tied to it.
        std::vector<Entity> tied;
        world_.each([&](Entity entity, With<UntilNextScene>, With<Unsaved>) {
            if (same_scene) tied.push_back(entity);
        });
        for (const Entity entity : tied) world_.remove<UntilNextScene>(entity);
        library_.declare().lenient = true;
        decoding_ = library_.catalogue();
        decoder_.emplace(*decoding_);
        const Result<> loaded = attempt([&] {
            load_game(library_, std::move(file_.saved_game), "the last build's state",
                      [&](const Stage& stage) { return reclaim(stage, *before, same_scene); });
        });
        library_.declare().lenient = false;
        for (const Entity entity : tied) {
            if (world_.alive(entity)) world_.add(entity, UntilNextScene{});
        }
        if (!loaded) throw Refusal{loaded.error()};
    }

    /// Those that only this build's `setup` spawns, and that the load has cleared away.
    void respawn_newcomers() {
        std::erase(newcomers_, Entity{});
        for (const Entity entity : newcomers_) {
            Values values;
            std::vector<ComponentType::Getter> types;
            std::vector<void*> copies;
            for (const auto& [type, value] : components_of(entity)) {
                if (type == &component_type<Parent>()) continue;
                types.push_back(type->getter);
                copies.push_back(copy_or_make(values, *type, value));
            }
            if (entity.simulated()) {
                types.push_back(component_type<Simulated>);
                copies.push_back(values.make(component_type<Simulated>()));
            }
            world_.spawn_reserved(entity, types, copies);
        }
        for (const Entity entity : newcomers_) apply(entity, {}, components_of(entity));
    }

    const ComponentType* type_named(const std::string& name, const TypedValues& made) const {
        for (const auto& [type, value] : made) {
            if (type->description ? decoding_->is_called(*type, name) : type->name == name) return type;
        }
        if (const Catalogue::Entry* entry = decoding_->find(name)) return entry->type;
        const auto named = std::ranges::find(tags_, name, &ComponentType::name);
        return std::ranges::count(tags_, name, &ComponentType::name) == 1 ? *named : nullptr;
    }

    void overlay(const ComponentType& type, void* value, const Change& change) {
        if (change.json.empty()) return;
        if (type.description) {
            const Document document(change.json, "the last build's state");
            Kept unknown;
            decoder_->read(type.description(), value, document.root(), unknown, [&](Json id) {
                std::uint64_t bits = 0;
                std::from_chars(id.as_id().data(), id.as_id().data() + id.as_id().size(), bits);
                const auto found = successors_.find(bits);
                return found != successors_.end() && found->second ? found->second : gone_entity(gone_++);
            });
        } else {
            file_.left_out.insert(change.type);
        }
    }

    void apply(Entity entity, std::span<const Change> changes, const TypedValues& made) {
        Values values;
        std::vector<const ComponentType*> mentioned, dropped;
        for (const Change& change : changes) {
            const ComponentType* type = type_named(change.type, made);
            if (!type || !can_hold(*type)) continue;
            mentioned.push_back(type);
            const void* base = made.find(*type);
            if (change.kind == Change::Kind::removed || (change.kind == Change::Kind::from_setup && !base)) {
                dropped.push_back(type);
                continue;
            }
            void* value = copy_or_make(values, *type, change.kind == Change::Kind::from_setup ? base : nullptr);
            if (!attempt([&] { overlay(*type, value, change); })) continue;
            // Hooks need not hear of what the saved game has brought already.
            const void* present = world_.find_component(entity, *type);
            const Description* fields = type->description ? &type->description() : nullptr;
            if (!present || (fields && (fields->partial || !fields->same(present, value))))
                put_component(world_, entity, *type, value);
        }
        for (const auto& [type, value] : made) {
            if (!std::ranges::contains(mentioned, type))
                put_component(world_, entity, *type, copy_or_make(values, *type, value));
        }
        drop_components(world_, entity, std::move(dropped));
    }

    void apply_to_resources() {
        const std::vector<World::NamedType> present = world_.game_resources();
        for (const Change& change : file_.resources) {
            const ComponentType* type = type_named(change.type, set_up_.resources);
            const auto live = type ? std::ranges::find(present, type->index, &World::NamedType::type) : present.end();
            if (live == present.end() || !can_hold(*type)) {
                if (type && change.kind == Change::Kind::added) file_.left_out.insert(change.type);
                continue;
            }
            Values values;
            void* value = copy_or_make(values, *type, set_up_.resources.find(*type));
            if (!attempt([&] { overlay(*type, value, change); })) continue;
            assign_value(type->description(), live->object, value);
        }
    }

    void report() const {
        const Log& log = world_.services().get<Log>();
        for (const Schema::Rename& rename : set_up_.schema.renames) {
            if (std::ranges::contains(file_.schema.renames, rename.from, &Schema::Rename::from)) continue;
            log.note("{0}.{1} is taken to be {0}.{2} now. Scenes and saved games that have it need rename_field",
                     rename.record, rename.from, rename.to);
        }
        std::string names;
        for (const std::string& name : file_.left_out) names += (names.empty() ? "" : ", ") + name;
        if (!names.empty()) log.note("these start afresh, and need TACTUS_REFLECT to go on: {}", names);
    }

    Library& library_;
    World& world_;
    const SetUp& set_up_;
    HandoverFile file_;
    const TypedValues none_;
    const std::vector<const ComponentType*> tags_ = detail::unreflected_tags();
    std::shared_ptr<const Catalogue> decoding_;
    std::optional<Decoder> decoder_;
    std::uint32_t gone_ = 0;

    /// Beside the file's items: the entity that this build's `setup` has made of each, or null.
    std::vector<Entity> matches_;
    /// Those of its entities that match none.
    std::vector<Entity> newcomers_;
    /// By the bits of the last build's handles.
    std::unordered_map<std::uint64_t, Entity> successors_;
};

}  // namespace

Result<> Handover::resume() {
    HandoverFile file = std::exchange(*inherited_, {});
    if (file.saved_game.empty()) return {};
    if (file.first_scene != set_up_->scene) return fail("its setup now opens another scene");
    return attempt([&] { Takeover(library_, *set_up_, std::move(file)).run(); });
}

}  // namespace tactus::scene_file
