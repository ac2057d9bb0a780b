#include "session.hpp"

#include <tactus/assets/assets.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/scene/lights.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "edits.hpp"
#include "prefabs.hpp"

namespace tactus::editor {
namespace {

constexpr std::string_view empty_scene = R"({"format": "tactus scene", "version": 1, "entities": []})";
constexpr std::string_view furnished_scene = R"({"format": "tactus scene", "version": 1, "entities": [
  {"id": 1, "name": "Sun", "Sun": {}},
  {"id": 2, "name": "Camera", "Transform": {"position": [0, 2, 8]}, "Camera": {}},
  {"id": 3, "name": "Floor", "Transform": {"position": [0, -0.25, 0], "scale": [10, 0.5, 10]},
   "Model": {"path": "shape:cube"}, "Material": {"colour": [0.3, 0.32, 0.35], "roughness": 0.9}}]})";

/// One for each project, since an edit means nothing among another's assets.
std::filesystem::path journal_folder(const World& world) {
    std::error_code ignored;
    const auto root =
        std::filesystem::weakly_canonical(std::filesystem::absolute(world.resource<Assets>().root()), ignored);
    return world.resource<UserFolder>().file(text("unsaved-{:x}", std::filesystem::hash_value(root)));
}

}  // namespace

Session::Session(Engine& engine, const std::vector<std::string>& engine_entries)
    : document(engine.world(), journal_folder(engine.world())), play(engine, document, engine_entries) {}

bool Session::report(const Result<>& result) {
    if (result) return true;
    const Duration now = world().resource<Clock>().now();
    // A drag can be refused in every frame.
    if (result.error().message != notice.words || now - notice.since > std::chrono::seconds(1))
        world().resource<Log>().error("{}", result.error().message);
    notice = {result.error().message, true, now};
    return false;
}

void Session::tell(std::string words) {
    world().resource<Log>().note("{}", words);
    notice = {std::move(words), false, world().resource<Clock>().now()};
}

void Session::alert(std::string title, const Result<>& result) {
    if (!report(result)) question = {std::move(title), result.error().message, {{"OK"}}};
}

void Session::answer(std::string_view label) {
    if (!question) misuse("nothing has been asked");
    const auto chosen = std::ranges::find(question->answers, label, &Question::Answer::label);
    if (chosen == question->answers.end()) misuse("'{}' has no answer '{}'", question->title, label);
    const Action action = std::move(chosen->action);
    question.reset();
    if (action) action();
}

void Session::choose_file(std::filesystem::path file) {
    const FileRequest request = std::exchange(file_request, std::nullopt).value();
    if (!request.saving) return open(file);
    if (!request.renamed.empty()) {
        const std::string to = file.lexically_relative(world().resource<Assets>().root()).generic_string();
        if (!visits.empty()) return alert("Nothing was renamed", fail("leave the prefab first"));
        return alert("Nothing was renamed", rename_asset(document, request.renamed, to));
    }
    if (file.extension() != ".scene") file += ".scene";
    if (request.for_prefab) return alert("No prefab was made", make_prefab(document, file));
    save_as(file, request.after_saving);
}

Result<> Session::enter_prefab(Entity instance) {
    return PrefabVisit::begin(document, instance, journal_folder(world())).transform([&](PrefabVisit visit) {
        play.forget_tweaks();
        change_of_space = visit.into_prefab;
        visits.push_back(std::move(visit));
    });
}

void Session::leave_prefab(const Action& then) {
    leave_document([this, then] {
        PrefabVisit visit = std::move(visits.back());
        visits.pop_back();
        change_of_space = visit.into_prefab.inverse() * change_of_space.value_or(Affine{});
        report(visit.end(document));
        if (then) then();
    });
}

void Session::leave(const Action& then) {
    if (visits.empty()) return leave_document(then);
    leave_prefab([this, then] { leave(then); });
}

void Session::leave_document(const Action& then) {
    document.end_gesture();
    const Action go = [this, then] {
        play.stop();
        play.forget_tweaks();
        then();
    };
    if (!document.modified()) return go();
    file_request.reset();
    question = {text("Save the changes to {}?", document.title()),
                "They will be lost otherwise.",
                {{"Save", [this, go] { save(go); }}, {"Discard", go, true}, {"Cancel"}}};
}

Result<> Session::create(const std::filesystem::path& file) {
    bool lit = false;
    const auto& scenes = world().resource<Scenes>();
    world().each([&](Entity entity, With<Sun>) { lit = lit || scenes.id_of(entity).empty(); });
    return document.create(file, lit ? empty_scene : furnished_scene);
}

void Session::new_scene() {
    leave([this] { alert("No scene could be made", create({})); });
}

void Session::open(const std::filesystem::path& file) {
    leave([this, file] { alert("The scene could not be opened", document.open(file)); });
}

void Session::close() {
    leave([this] {
        document.discard_journal();
        closed_ = true;
    });
}

void Session::save(const Action& then) {
    if (document.file().empty()) {
        file_request = {true, then};
    } else {
        save_as(document.file(), then);
    }
}

void Session::save_as(const std::filesystem::path& file, const Action& then) {
    if (!Document::is_read_only(file)) return write_unless_different(file, then);
    question = {text("{} is read-only", file.filename().string()),
                "It may be locked, or kept by version control. Replacing it leaves it read-only.",
                {{"Save as...", [this, then] { file_request = {true, then}; }},
                 {"Replace", [this, file, then] { write_unless_different(file, then); }, true},
                 {"Cancel"}}};
}

void Session::write_unless_different(const std::filesystem::path& file, const Action& then) {
    if (!document.would_overwrite(file)) return write(file, then);
    const std::string name = file.filename().string();
    question = {file == document.file() ? text("{} has changed on disk", name) : text("{} exists already", name),
                "Overwriting it loses what it holds now.",
                {{"Save as...", [this, then] { file_request = {true, then}; }},
                 {"Overwrite", [this, file, then] { write(file, then); }, true},
                 {"Cancel"}}};
}

void Session::write(const std::filesystem::path& file, const Action& then) {
    // During play there is only the scene's text, and a new place must be checked against its instances.
    std::error_code ignored;
    if (file != document.file() || !std::filesystem::exists(file.parent_path(), ignored)) play.stop();
    const Result<> saved = document.save(file);
    if (!report(saved)) {
        question = {"The scene could not be saved",
                    saved.error().message + "\nYour work is still here, and the old file is whole.",
                    {{"Save as...", [this, then] { file_request = {true, then}; }}, {"Cancel"}}};
        return;
    }
    tell(text("Saved {}", document.title()));
    if (then) then();
}

void Session::check_file() {
    if (question || file_request) return;
    if (document.frozen()) {
        report(play.reload_files());
        return;
    }
    if (document.prefabs_changed_on_disk() && report(document.reload_prefabs()))
        tell("Reloaded the prefabs that changed on disk");
    if (!document.changed_on_disk()) return;
    const std::filesystem::path file = document.file();
    std::error_code ignored;
    if (!document.modified() && report(document.open(file)))
        return tell(text("Reloaded {}, which changed on disk", document.title()));
    const bool had_edits = document.modified();
    document.mark_modified();
    if (!had_edits || !std::filesystem::exists(file, ignored)) return;
    question = {text("{} has changed on disk", document.title()),
                "Reloading it loses your unsaved changes.",
                {{"Reload", [this, file] { alert("The scene could not be opened", document.open(file)); }, true},
                 {"Keep mine"}}};
}

void Session::offer_unchanged_file() {
    const auto open_file = [this, file = document.file()] {
        alert("The scene could not be opened", document.open(file));
        if (!question) offer_recovery();
    };
    const auto keep = [this] {
        report(document.keep_differences());
        offer_recovery();
    };
    question = {text("The game's setup has changed {}", document.title()),
                "It has changed, added or despawned entities of the scene, or loaded a saved game. If you keep that, "
                "saving writes it into the file.",
                {{"Use the file", open_file}, {"Keep it", keep}}};
}

void Session::offer_recovery() { offer_recovery(document.abandoned_journals()); }

void Session::offer_recovery(std::vector<std::filesystem::path> journals) {
    if (journals.empty()) return;
    const std::filesystem::path journal = journals.front();
    journals.erase(journals.begin());
    const Result<Journal::Contents> contents = Journal::read(journal);
    if (!contents) {
        world().resource<Log>().warning("{}", contents.error().message);
        return offer_recovery(std::move(journals));
    }
    const auto discard = [this, journal, journals] {
        std::error_code ignored;
        std::filesystem::remove(journal, ignored);
        offer_recovery(journals);
    };
    question = {"Recover unsaved work?",
                text("The editor ended with unsaved changes to {}.",
                     contents->scene.empty() ? "a new scene" : contents->scene.filename().string()),
                {{"Recover", [this, journal] { alert("Not all could be recovered", document.recover(journal)); }},
                 {"Discard", discard, true},
                 {"Later", [this, journals] { offer_recovery(journals); }}}};
}

}  // namespace tactus::editor
