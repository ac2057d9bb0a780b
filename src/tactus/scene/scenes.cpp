// Opening scenes, and what a game declares about its files.
#include <algorithm>

#include <tactus/frame/random.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/scene/detail/library.hpp>
#include <tactus/scene/lights.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/scenes.hpp>

namespace tactus {
namespace {

using namespace scene_file;

const Enrolment<Transform, Interpolated, Parent, Name, UntilNextScene, Camera, Sun, PointLight, SpotLight>
    scene_components;

}  // namespace

Scenes::Scenes(World& world) : library_(std::make_unique<Library>(world)) {
    world.add_to_snapshots([&library = *library_] {
        return remember(library.path, library.id_spaces, library.shared_roster, library.sources);
    });
    save_resource<Random>();
}

Scenes::~Scenes() = default;

Result<> Scenes::open(std::string_view path) {
    return attempt([&] {
        const SceneFinder finder = library_->finder();
        std::string plain = finder.plainest(path);
        const auto preload = library_->preloads.extract(plain);
        StagedScene scene =
            preload ? preload.mapped()->take() : StagedScene(finder.load(plain), finder, library_->catalogue());
        scene.stage->check(library_->world);
        library_->open(std::move(scene), std::move(plain));
    });
}

Result<> Scenes::open_text(std::string_view bytes, std::string_view path) {
    return attempt([&] {
        const SceneFinder finder = library_->finder();
        std::string plain = finder.plainest(path);
        auto source = std::make_shared<const SceneSource>(std::string(bytes), plain.empty() ? "the scene" : plain);
        StagedScene scene(std::move(source), finder, library_->catalogue());
        scene.stage->check(library_->world);
        library_->open(std::move(scene), std::move(plain));
    });
}

void Scenes::close() { library_->close(); }

const std::string& Scenes::path() const { return library_->path; }

void Scenes::preload(std::string_view path) {
    library_->preload(library_->finder().plainest(path)).start(library_->workers);
}

bool Scenes::preloaded(std::string_view path) {
    if (library_->world.in_tick())
        misuse("a tick cannot ask whether {} is preloaded: that differs from run to run", path);
    return library_->preload(library_->finder().plainest(path)).advance(library_->workers, library_->preparers);
}

void Scenes::add_preparer(EntityPreparer preparer) { library_->preparers.push_back(std::move(preparer)); }

void Scenes::maintain() { library_->maintain(); }

Result<Entity> Scenes::spawn(std::string_view path) {
    return attempt([&] {
        const std::shared_ptr<Stage> stage = library_->stage_instance("1", path, {});
        stage->check(library_->world);
        return library_->spawn(stage, false).front();
    });
}

Result<Entity> Scenes::spawn(std::string_view path, const Transform& at) {
    Result<Entity> root = spawn(path);
    if (root) library_->world.add(*root, at);
    return root;
}

void Scenes::save_resource(const ComponentType& type, void* (*find)(World&)) {
    std::vector<Declarations::Resource>& resources = library_->declare().resources;
    for (const Declarations::Resource& other : resources) {
        if (other.type == &type) return;
        if (other.type->description().name == type.description().name)
            misuse("two saved resources are reflected as {}", type.description().name);
    }
    resources.push_back({&type, find});
}

void Scenes::rename_component(const ComponentType& type, std::string_view old_name) {
    library_->declare().old_names[std::string(old_name)] = &type;
}

void Scenes::rename_field(const Description& type, std::string_view old_name, std::string_view new_name) {
    const Description& record = type.kind == Description::Kind::converted ? type.element() : type;
    if (!std::ranges::contains(record.fields, new_name, &Field::name))
        misuse("{} has no field '{}' for '{}' to be renamed to", type.name, new_name, old_name);
    library_->declare().lost_fields.push_back({&record, std::string(old_name), std::string(new_name)});
}

void Scenes::migrate_field(const Description& type, std::string_view old_name, const Description& old,
                           Migrate migrate) {
    if (type.kind == Description::Kind::converted)
        misuse("the fields of {} are migrated on its plain struct", type.name);
    if (std::ranges::contains(type.fields, old_name, &Field::name))
        misuse("{} still has the field '{}': give the new one another name, to migrate the old", type.name, old_name);
    library_->declare().lost_fields.push_back({&type, std::string(old_name), {}, &old, std::move(migrate)});
}

}  // namespace tactus
