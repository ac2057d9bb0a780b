#include "editor.hpp"

#include <tactus/assets/assets.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/scene/scene_plugin.hpp>
#include <tactus/scene_files/scenes.hpp>
#include <tactus/ui/scene_widget.hpp>
#ifdef TACTUS_PHYSICS
#include <tactus/navigation/navigation.hpp>
#include <tactus/physics/physics.hpp>
#endif

#include "game_window.hpp"
#include "panels/shell.hpp"
#include "restart.hpp"
#include "scene_painter.hpp"

namespace tactus::editor {

/// In the order of their starting.
struct Editor::Parts {
    /// Stands between the engine and the game's App, to hold its `update` back.
    class HostedApp final : public App {
    public:
        HostedApp(Parts& parts, std::unique_ptr<App> game) : parts_(parts), game_(std::move(game)) {}

        void setup(World& world) override {
            auto& schedule = world.resource<Schedule>();
            const auto show_aids = [&parts = parts_](World&) {
                if (parts.workspace) parts.workspace->aids.before_drawing(parts.workspace->editing());
            };
            schedule.add("editor_view_aids", show_aids)
                .in(phases::mutate)
                .priority(-1000)
                .after(entries::propagate_transforms);
            parts_.engine_entries = schedule.names();
            game_->setup(world);
        }
        void update(World& world) override {
            if (parts_.session->play.game_runs()) game_->update(world);
        }
        void fixed_update(World& world) override { game_->fixed_update(world); }
        void shutdown(World& world) override { game_->shutdown(world); }

    private:
        Parts& parts_;
        std::unique_ptr<App> game_;
    };

    Result<> open_first_scene(const std::string& scene);
    void arrange();
    void watch_files();
    void set_up_view();
    void set_title();

    LogBook log;
    std::vector<std::string> engine_entries;
    GameWindow* window = nullptr;
    Watch* watch = nullptr;
    std::unique_ptr<Engine> engine;
    std::optional<Session> session;
    std::optional<Workspace> workspace;
    std::optional<Shell> shell;

    std::string name, title;
    Duration next_look{}, next_listing{};
    std::uint64_t listed_at = 0;
    std::optional<std::filesystem::path> framed_file;
    bool overrode_camera = false, showed_colliders = false, showed_navigation = false;
};

namespace {

Vec2 size_of(const Window& window) { return {window.state().width, window.state().height}; }

}  // namespace

Editor::Editor() : parts_(std::make_unique<Parts>()) {}

Editor::~Editor() {
    if (parts_->session) parts_->session->document.end_gesture();
}

Engine& Editor::engine() { return *parts_->engine; }
Session& Editor::session() { return *parts_->session; }
Workspace& Editor::workspace() { return *parts_->workspace; }
Window& Editor::window() { return parts_->window->real(); }
bool Editor::running() const { return parts_->engine->running() && !parts_->session->closed(); }

Result<std::unique_ptr<Editor>> Editor::start(Settings settings, const AppRecipe& app, const std::string& scene) {
    if (!settings.record.empty() || !settings.replay.empty()) return fail("the editor can neither record nor replay");
    std::unique_ptr<Editor> editor(new Editor());
    Parts& parts = *editor->parts_;
    parts.name = settings.window.title;
    // Playing here must touch neither the player's saved games nor the costs that the game has learnt.
    settings.name += " editor";
    if (!settings.user_folder.empty()) settings.user_folder += "/editor";
    settings.window.resizable = true;
    // The session follows the files, since it knows what is unsaved.
    settings.reload_scenes = false;
    settings.wrap_window = [&parts](std::unique_ptr<Window> real) {
        auto window = std::make_unique<GameWindow>(std::move(real));
        parts.window = window.get();
        Layout layout;
        layout.arrange(size_of(window->real()), window->state().scale);
        window->set_area(layout.viewport);
        return window;
    };
    const auto bootstrap = [&](Bootstrap& boot) {
        app.bootstrap(boot);
        if (auto* chosen = boot.services.find<UserFolder>()) *chosen = UserFolder(chosen->file("editor"));
        boot.services.provide_default<Log>([&book = parts.log](Severity severity, std::string_view words) {
            book.add(severity, words);
            Log().write(severity, words);
        });
    };
    auto engine = Engine::start(
        std::move(settings), {bootstrap, [&] { return std::make_unique<Parts::HostedApp>(parts, app.construct()); }});
    if (!engine) return std::unexpected(engine.error());
    parts.engine = std::move(*engine);
    parts.engine->cancel_quit();

    parts.session.emplace(*parts.engine, parts.engine_entries);
    Document& document = parts.session->document;
    const std::filesystem::path games_file = document.file();
    if (Result<> opened = parts.open_first_scene(scene); !opened) return std::unexpected(opened.error());
    parts.workspace.emplace(*parts.session, parts.log);
    parts.watch = parts.engine->world().services().find<Watch>();
    if (parts.watch && take_over(*parts.watch, *parts.workspace)) {
        parts.framed_file = document.file();
    } else if (!games_file.empty() && document.file() == games_file && document.differs_from_file()) {
        parts.session->offer_unchanged_file();
    } else {
        parts.session->offer_recovery();
    }
    parts.shell.emplace(*parts.workspace, parts.window->real());
    return editor;
}

Result<> Editor::Parts::open_first_scene(const std::string& scene) {
    World& world = engine->world();
    if (scene.empty())
        return world.resource<Scenes>().entities().empty() && session->document.file().empty() ? session->create({})
                                                                                               : Result<>{};
    std::error_code ignored;
    const std::filesystem::path root = world.resource<Assets>().root();
    for (const std::filesystem::path& file : {std::filesystem::path(scene), root / scene}) {
        if (!std::filesystem::exists(file, ignored)) continue;
        // The game may hold handles into the one that it has opened.
        return std::filesystem::equivalent(file, session->document.file(), ignored) ? Result<>{}
                                                                                    : session->document.open(file);
    }
    if (!scene.ends_with(".scene"))
        return fail("{}: there is no such file, and a new scene's name ends in .scene", scene);
    // A game could not open one that lay outside its assets.
    const std::filesystem::path from_root =
        std::filesystem::relative(std::filesystem::absolute(scene, ignored), root, ignored);
    const bool among_assets = !from_root.empty() && *from_root.begin() != "..";
    return session->create(among_assets ? std::filesystem::path(scene) : root / scene).transform([&] {
        session->tell(text("{} is a new scene", session->document.file().string()));
    });
}

void Editor::frame() {
    Parts& parts = *parts_;
    Engine& engine = *parts.engine;
    Session& session = *parts.session;
    Workspace& workspace = *parts.workspace;

    engine.wait();
    session.play.begin_frame();
    engine.drain_inputs();
    parts.arrange();
    if (window().state().close_requested) session.close();
    parts.watch_files();

    parts.shell->draw(parts.window->editor_events());
    parts.window->editor_wants_text = parts.shell->wants_text();
    parts.set_up_view();

    session.report(session.play.run_stages());
    workspace.aids.after_drawing();
    if (!engine.world().resource<Gpu>().size().empty()) {
        const bool own = workspace.uses_own_camera();
        paint_inset(engine.world(),
                    {workspace.layout.viewport, workspace.layout.window.size(), workspace.grid && workspace.editing(),
                     own ? session.document.selection.all() : std::span<const Entity>(), workspace.scale});
        parts.shell->paint();
    }
    if (parts.watch) {
        parts.watch->playing = !workspace.editing();
        parts.watch->broken = session.play.broken();
        workspace.build_message = parts.watch->message;
    }
    engine.end_render_frame();

    if (engine.cancel_quit()) {
        session.play.stop();
        session.tell("The game has quit");
    }
    parts.window->set_focus(workspace.game_focused && session.play.state() == PlayMode::State::playing &&
                            !parts.shell->is_modal());
    parts.set_title();
}

void Editor::Parts::arrange() {
    const Window& real = window->real();
    if (!real.state().drawable()) return;
    workspace->scale = real.state().scale;
    workspace->layout.arrange(glm::min(size_of(real), Vec2{8192}), workspace->scale);
    window->set_area(workspace->layout.viewport);
    engine->world().resource<Gpu>().set_window_size({real.state().width, real.state().height});
}

void Editor::Parts::watch_files() {
    World& world = engine->world();
    const Clock& clock = world.resource<Clock>();
    const Duration now = clock.now();
    if (const std::optional<Affine> change = std::exchange(session->change_of_space, std::nullopt)) {
        workspace->camera.follow(*change);
        framed_file = session->document.file();
        workspace->aids.hidden.clear();
        workspace->aids.locked.clear();
    }
    // The second frame is the first in which a scene's entities have their poses.
    if (world.resource<Time>().frame > 0 &&
        std::exchange(framed_file, session->document.file()) != session->document.file() &&
        session->document.undo_label().empty()) {
        workspace->frame_scene();
        workspace->aids.hidden.clear();
        workspace->aids.locked.clear();
    }
    if (listed_at != session->document.file_revision()) {
        listed_at = session->document.file_revision();
        workspace->list_files();
    }
    if (now < next_look) return;
    next_look = now + std::chrono::milliseconds(500);
    session->check_file();
    if (now < next_listing || !workspace->editing()) return;
    workspace->list_files();
    // A large folder is looked through less often.
    next_listing = now + std::max<Duration>(std::chrono::seconds(2), 200 * (clock.now() - now));
}

void Editor::Parts::set_up_view() {
    World& world = engine->world();
    const Vec2 size = workspace->projector().area.size();
    std::optional<PosedCamera>& view = world.resource<CameraOverride>().view;
    session->play.shows_ui = workspace->aids.ui || world.has<ui::SceneWidget>(session->document.selection.primary());
    const bool own = workspace->uses_own_camera();
    if (own) view = workspace->camera.posed(size.x / size.y);
    const bool overrode = std::exchange(overrode_camera, own);
    if (overrode && !own) view.reset();
#ifdef TACTUS_PHYSICS
    // It is the game's to set until the user has.
    if (workspace->colliders || showed_colliders) world.resource<Physics>().debug_draw = workspace->colliders;
    if (workspace->navigation || showed_navigation) world.resource<Navigation>().debug_draw = workspace->navigation;
    showed_navigation |= workspace->navigation;
    showed_colliders |= workspace->colliders;
#endif
}

void Editor::Parts::set_title() {
    static constexpr std::array states{"", " (playing)", " (paused)"};
    const std::string fresh = text("{}{}{} - {}", session->document.title(), session->document.modified() ? "*" : "",
                                   states[std::to_underlying(session->play.state())], name);
    if (title != fresh) {
        title = fresh;
        window->real().set_title(title);
    }
}

int edit(const Settings& settings, const AppRecipe& app, const std::string& scene) {
    Result<std::unique_ptr<Editor>> editor = Editor::start(settings, app, scene);
    const Result<> result = editor.and_then([](const std::unique_ptr<Editor>& started) {
        while (started->running() && !interrupted()) started->frame();
        started->session().document.end_gesture();
        return started->engine().finish();
    });
    if (!result) Log().error("{}", result.error().message);
    return result ? 0 : 1;
}

}  // namespace tactus::editor
