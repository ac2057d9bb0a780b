// Opening scenes, and spawning instances.
#include <tactus/scene/camera.hpp>
#include <tactus/scene/lights.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus {
namespace {

using namespace scene_file;

const Enrolment<Transform, Interpolated, Parent, Name, UntilNextScene, Camera, Sun, PointLight, SpotLight>
    scene_components;

}  // namespace

Scenes::Scenes(World& world) : library_(std::make_unique<Library>(world)) {
    world.add_to_snapshots([&library = *library_]() -> Restorer {
        if (!library.follower) return library.save();
        return [scene = library.save(), spawned = remember(library.follower->spawned)] {
            scene();
            spawned();
        };
    });
    world.add_hooks<Parent>({.check = [&library = *library_](const World&, Entity child, const Parent&) {
        library.note_new_parent(child);
    }});
}

Scenes::~Scenes() = default;

Result<> Scenes::open(std::string_view path) {
    return attempt([&] {
        const SceneFinder finder = library_->finder();
        std::string plain = finder.canonical_path(path);
        const auto preload = library_->preloads.extract(plain);
        StagedScene scene =
            preload ? preload.mapped()->take() : StagedScene(finder.load(plain), finder, library_->catalogue());
        scene.stage->check(library_->world);
        scene.level = scene.stage->source;
        library_->open(std::move(scene), std::move(plain));
    });
}

Result<> Scenes::open_text(std::string_view bytes, std::string_view path) {
    return attempt([&] {
        const SceneFinder finder = library_->finder();
        std::string plain = finder.canonical_path(path);
        auto source = std::make_shared<const SceneSource>(std::string(bytes), plain.empty() ? "the scene" : plain);
        StagedScene scene(std::move(source), finder, library_->catalogue());
        scene.stage->check(library_->world);
        library_->open(std::move(scene), std::move(plain));
    });
}

void Scenes::close() { library_->close(); }

const std::string& Scenes::path() const { return library_->path; }

void Scenes::preload(std::string_view path) {
    library_->preload(library_->finder().canonical_path(path)).start(library_->workers);
}

bool Scenes::preloaded(std::string_view path) {
    if (library_->world.in_tick())
        misuse("a tick cannot ask whether {} is preloaded: that differs from run to run", path);
    return library_->preload(library_->finder().canonical_path(path)).advance(library_->workers, library_->preparers);
}

void Scenes::add_preparer(EntityPreparer preparer) { library_->preparers.push_back(std::move(preparer)); }

Result<Entity> Scenes::spawn(std::string_view path) {
    return attempt([&] {
        const std::shared_ptr<Stage> stage = library_->stage_instance("1", path, {});
        stage->check(library_->world);
        const std::vector<Entity> handles = library_->spawn(stage, false);
        if (library_->follower) library_->follower->note_spawned(path, handles);
        library_->world.after_queries([&library = *library_, file = library_->finder().canonical_path(path),
                                       handles](World&) { library.note_instance(file, handles); });
        return handles.front();
    });
}

Result<Entity> Scenes::spawn(std::string_view path, const Transform& at) {
    Result<Entity> root = spawn(path);
    if (root) library_->world.add(*root, at);
    return root;
}

}  // namespace tactus
