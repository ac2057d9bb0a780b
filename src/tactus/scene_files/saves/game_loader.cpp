// From a saved game's file into the world.
#include <algorithm>

#include <tactus/ecs/detail/checkpointer.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/saves/game_file.hpp>
#include <tactus/scene_files/saves/hook_undo.hpp>
#include <tactus/scene_files/saves/links.hpp>
#include <tactus/scene_files/values/merge.hpp>

namespace tactus::scene_file {
namespace {

/// Hooks that spawn as entities are despawned get this many chances to stop.
constexpr int most_clearing_rounds = 8;

class GameLoader {
public:
    GameLoader(Library& library, std::string bytes, std::string name)
        : library_(library),
          world_(library.world),
          catalogue_(library.catalogue()),
          finder_(library.finder()),
          file_(std::make_shared<const SceneSource>(std::move(bytes), std::move(name), SceneSource::Kind::game)) {
        const Json from = top().find("saved_from");
        const std::string_view old_path = from ? from.require(Json::Kind::string, "\"saved_from\"").text() : "";
        if (!old_path.empty()) path_ = finder_.present(old_path);
        if (file_->kind == SceneSource::Kind::game) {
            stage_changes();
        } else {
            stage_version_1();
        }
        // The others are the game's, and not for the scene's own file.
        const Json resources = scene_->level ? scene_->level->document.root().find("resources") : Json();
        std::erase_if(scene_->roster->resources, [&](const ComponentType* type) {
            return !resources || !resources.find(type->description().name);
        });
        scene_->stage->add_missing_resources();
        scene_->stage->check(world_);
    }

    /// Nothing fails from here on.
    static void start(const std::shared_ptr<GameLoader>& loader, const Reclaim& reclaim) {
        Library& library = loader->library_;
        library.world.forget_effects();
        loader->same_scene_ = library.path == loader->path_;
        loader->before_ = library.write_source();
        loader->switching_ = library.leave().switching;
        library.world.after_queries([loader](World&) { loader->clear(); });
        loader->handles_ =
            library.enter(*loader->scene_, loader->path_, reclaim ? reclaim(loader->stage()) : std::vector<Entity>());
        loader->remember_destroyed();
        loader->after_ = library.write_source();
        library.world.after_queries([loader](World&) { loader->fill(); });
    }

private:
    struct Event {
        detail::EventStream* stream;
        detail::EventStream::ReaderName reader;
        std::size_t extra;
    };

    Json top() const { return file_->document.root(); }
    Stage& stage() const { return *scene_->stage; }

    /// With null for its references.
    template <class T>
    T decode(Json json) const {
        T value;
        Kept unknown;
        Decoder(*catalogue_).read(describe<T>(), &value, json, unknown, [](Json) { return Entity{}; });
        return value;
    }

    /// It holds the whole scene. The next save can still be small, if the scene's file is there to differ from.
    void stage_version_1() {
        scene_.emplace(file_, finder_, catalogue_);
        if (path_.empty()) return;
        const auto level = attempt([&] { return StagedScene(finder_.load(path_), finder_, catalogue_).stage; });
        if (!level) return;
        scene_->level = (*level)->source;
        stage().instances.merge((*level)->instances);
    }

    void stage_changes() {
        std::shared_ptr<const SceneSource> level;
        SceneSources instances;
        if (const Json record = top().find("level")) {
            saved_level_ = decode<SavedLevel>(record);
            try {
                level = finder_.load(path_);
                instances = gather_instances(*level, path_, {}, finder_);
            } catch (const Refusal& refusal) {
                record.refuse(text("its scene cannot be read: {}", refusal.message));
            }
            patched_ = SavedLevel::of(*level, instances).digest != saved_level_.digest;
        }
        Kept unknown_states;
        list_states(unknown_states);
        list_unnamed("tick_resources", true);
        list_unnamed("other_resources", false);
        list_events();
        if (const Json hierarchy = top().find("hierarchy"))
            hierarchy_ = add_extra(component_type<SavedHierarchy>(), hierarchy);
        const std::map<std::string, Entity, std::less<>> unsaved = recognise_unsaved();
        const auto outside = [&](std::string_view id) {
            const auto found = unsaved.find(id);
            return found == unsaved.end() ? Entity{} : found->second;
        };
        scene_.emplace(std::make_shared<Stage>(file_, std::move(instances), catalogue_, outside, std::move(level),
                                               std::move(extras_)));
        scene_->roster->states_kept = std::move(unknown_states);
    }

    std::size_t add_extra(const ComponentType& type, Json json) {
        extras_.push_back({&type, json});
        return extras_.size() - 1;
    }

    void list_states(Kept& unknown) {
        const Json all = top().find("state");
        if (!all) return;
        Decoder decoder(*catalogue_);
        all.require(Json::Kind::object, "\"state\"").each_member([&](Json key, Json value) {
            const Declarations::State* state = catalogue_->state(key.text());
            if (!state) return decoder.keep(key, value, unknown);
            states_.emplace_back(state, add_extra(*state->type, value));
        });
        notes_ = std::move(decoder.notes);
    }

    /// One that no tick has written to, before the save or since, is no part of the simulation and stays as it is.
    void list_unnamed(std::string_view key, bool written_in_ticks) {
        const Json all = top().find(key);
        if (!all) return;
        const std::vector<ReflectedResource> present = reflected_resources(world_);
        all.require(Json::Kind::object, in_quotes(key)).each_member([&](Json name, Json value) {
            const auto is_called = [&](const ReflectedResource& one) {
                return catalogue_->is_called(*one.type, name.text()) && (written_in_ticks || one.written_in_ticks);
            };
            if (std::ranges::count_if(present, is_called) == 1) {
                unnamed_.push_back(add_extra(*std::ranges::find_if(present, is_called)->type, value));
            } else if (written_in_ticks) {
                notes_.push_back(
                    text("{}: the resource {} is not loaded: add it in setup", file_->document.name(), name.summary()));
            }
        });
    }

    void put_unnamed() {
        for (const ReflectedResource& resource : reflected_resources(world_)) {
            for (const std::size_t extra : unnamed_) {
                if (stage().extras[extra].type != resource.type) continue;
                assign_value(resource.type->description(), resource.value, stage().extras[extra].value);
                // So that the next save has it, even if no tick of this run writes to it.
                detail::Checkpointer(world_).make_simulated(resource.type->index);
            }
        }
    }

    /// One whose type or reader this program lacks is of no use to it.
    void list_events() {
        const Json all = top().find("events");
        if (!all) return;
        all.require(Json::Kind::array, "\"events\"").each_item([&](Json event) {
            if (event.require(Json::Kind::array, "an event").items() != 4)
                event.refuse("an event is a list of its system, its reader's number, its type and its value");
            std::vector<Json> parts;
            event.each_item([&](Json part) { parts.push_back(part); });
            const detail::EventStream::ReaderName reader{
                parts[0].require(Json::Kind::string, "a system").text(),
                static_cast<std::uint32_t>(
                    id_number(parts[1].require(Json::Kind::number, "a reader's number").as_id()))};
            const std::string_view name = parts[2].require(Json::Kind::string, "an event's type").text();
            for (detail::EventStream* stream : world_.event_streams()) {
                const ComponentType* type = stream->saved_type();
                if (type && catalogue_->is_called(*type, name))
                    events_.push_back({stream, reader, add_extra(*type, parts[3])});
            }
        });
    }

    std::map<std::string, Entity, std::less<>> recognise_unsaved() {
        const Json all = top().find("unsaved");
        if (!all) return {};
        std::vector<UnsavedEntity> records;
        first_unsaved_ = extras_.size();
        all.require(Json::Kind::array, "\"unsaved\"").each_item([&](Json record) {
            records.push_back(decode<UnsavedEntity>(record));
            add_extra(component_type<UnsavedEntity>(), record);
        });
        std::vector<const Likeness*> wanted;
        wanted.reserve(records.size());
        for (const UnsavedEntity& record : records) wanted.push_back(&record.likeness);
        const WriteSource now = library_.write_source();
        matches_ = Census(*now.entities, surviving_entities(now)).recognise(wanted);
        std::map<std::string, Entity, std::less<>> by_id;
        for (std::size_t i = 0; i < records.size(); ++i) by_id[records[i].id] = matches_[i].entity;
        return by_id;
    }

    /// So that the level's references to what play destroyed still count as unchanged.
    void remember_destroyed() {
        for (const Stage::Staged& entity : stage().entities) {
            const auto gone = entity.removed ? stage().gone.find(entity.id) : stage().gone.end();
            if (gone != stage().gone.end()) library_.change_roster().put({.id = entity.id, .entity = gone->second});
        }
    }

    void clear() {
        const Replacing hooks(library_);
        // They are meant for the game that goes.
        world_.apply_waiting_commands();
        note_event_ends();
        before_.picked_up = library_.picked_up;
        relinker_.emplace(world_, before_);
        for (const Entity entity : before_.spawned_by_code()) world_.despawn(entity);
        library_.despawn_scene(*before_.roster);
        for (int round = 0; round < most_clearing_rounds; ++round) {
            world_.apply_waiting_commands();
            const std::vector<Entity> from_hooks = before_.spawned_by_code();
            if (from_hooks.empty()) break;
            for (const Entity entity : from_hooks) world_.despawn(entity);
        }
        drop_hooks_events();
    }

    void note_event_ends() {
        event_ends_.clear();
        for (const detail::EventStream* stream : world_.event_streams()) event_ends_.push_back(stream->end());
    }

    /// Nothing has happened to the entities that they are about, but a load.
    void drop_hooks_events() {
        event_ends_.resize(world_.event_streams().size());
        for (std::size_t i = 0; i < event_ends_.size(); ++i) world_.event_streams()[i]->mute_from(event_ends_[i]);
    }

    void fill() {
        const Replacing hooks(library_);
        const Log& log = world_.services().get<Log>();
        for (const std::vector<std::string>* notes : {&stage().notes, &notes_}) {
            for (const std::string& note : *notes) log.warning("{}", note);
        }
        stage().bind(handles_);
        HookUndo undo(stage(), handles_, patched_);
        const std::vector<Entity> loaded = stage().place(world_, handles_);
        library_.picked_up.clear();
        for (const std::uint32_t index : stage().order) {
            if (stage().entities[index].parent == nobody && world_.has<Parent>(handles_[index]))
                library_.picked_up.insert(handles_[index]);
        }
        after_.picked_up = library_.picked_up;
        // What a patch has added is new to this game, and keeps what its hooks do.
        std::vector<Entity> known, added;
        for (const std::uint32_t index : stage().order)
            (came_with_patch(stage().entities[index]) ? added : known).push_back(handles_[index]);
        note_event_ends();
        world_.run_added_hooks(known);
        world_.apply_waiting_commands();
        if (file_->kind == SceneSource::Kind::game) undo.apply(world_, after_);
        put_unnamed();
        drop_hooks_events();
        world_.run_added_hooks(added);

        if (hierarchy_) restore_hierarchy(value_of<SavedHierarchy>(*hierarchy_), log);
        std::vector<Relinker::Known> unsaved;
        unsaved.reserve(matches_.size());
        for (std::size_t i = 0; i < matches_.size(); ++i)
            unsaved.push_back({&value_of<UnsavedEntity>(first_unsaved_ + i), matches_[i]});
        relinker_->finish(after_, same_scene_, unsaved, loaded);

        library_.patched = patched_;
        library_.following_patch.clear();
        for (const std::uint32_t index : stage().order) {
            if (patched_ && !stage().entities[index].stored) library_.following_patch.push_back(handles_[index]);
        }
        std::ranges::sort(library_.following_patch);
        library_.with_saved_set(after_, [&] {
            for (const auto& [state, extra] : states_) state->put(world_, stage().extras[extra].value);
        });
        for (detail::EventStream* stream : world_.event_streams()) stream->forget_unread_in_ticks();
        for (const Event& event : events_) event.stream->hand_back(event.reader, stage().extras[event.extra].value);
    }

    template <class T>
    const T& value_of(std::size_t extra) const {
        return *static_cast<const T*>(stage().extras[extra].value);
    }

    bool came_with_patch(const Stage::Staged& entity) const {
        const std::string_view id = entity.id;
        return patched_ && !entity.stored && id_number(id.substr(0, id.find('/'))) >= saved_level_.next_id;
    }

    void restore_hierarchy(const SavedHierarchy& hierarchy, const Log& log) {
        for (const std::vector<Entity>& family : hierarchy.siblings) {
            for (const Entity child : family) make_newest_child(world_, child);
        }
        std::size_t orphans = 0;
        for (const auto& [entity, in_world] : hierarchy.in_world) {
            const Roster::Member* member = after_.roster->find(entity);
            if (!member || !world_.has<Transform>(entity) || world_.has<Parent>(entity)) continue;
            teleport(world_, entity, in_world);
            if (++orphans <= most_notes) {
                log.warning("{}: the parent of entity {} is missing, so it stays where it was in the world",
                            file_->document.name(), member->id);
            }
        }
    }

    Library& library_;
    World& world_;
    std::shared_ptr<const Catalogue> catalogue_;
    SceneFinder finder_;
    std::shared_ptr<const SceneSource> file_;
    /// Of its scene.
    std::string path_;
    SavedLevel saved_level_;
    bool patched_ = false, same_scene_ = false;
    std::optional<StagedScene> scene_;
    std::vector<std::string> notes_;

    /// For the stage to read. The members after it have places in this list.
    std::vector<Stage::Extra> extras_;
    std::vector<std::pair<const Declarations::State*, std::size_t>> states_;
    std::vector<std::size_t> unnamed_;
    std::vector<Event> events_;
    std::vector<std::uint64_t> event_ends_;
    std::optional<std::size_t> hierarchy_;
    std::size_t first_unsaved_ = 0;
    std::vector<Census::Match> matches_;

    /// The world itself, with the roster of the scene that goes and of the one that comes.
    WriteSource before_, after_;
    std::shared_ptr<const void> switching_;
    std::vector<Entity> handles_;
    std::optional<Relinker> relinker_;
};

}  // namespace

void load_game(Library& library, std::string bytes, std::string name, const Reclaim& reclaim) {
    GameLoader::start(std::make_shared<GameLoader>(library, std::move(bytes), std::move(name)), reclaim);
}

}  // namespace tactus::scene_file
