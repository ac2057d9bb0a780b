// Opening and saving scenes and games.
#include <algorithm>

#include <tactus/assets/assets.hpp>
#include <tactus/core/files.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/core/workers.hpp>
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

constexpr std::string_view save_extension = ".scene";

/// A slot's name may come from a player, so a bad one is an error and no misuse.
Result<std::filesystem::path> save_file(World& world, std::string_view slot) {
    const auto forbidden = [](char c) { return (c >= 0 && c < ' ') || std::string_view("/\\:*?\"<>|").contains(c); };
    if (slot.empty() || slot.size() > 200 || slot.starts_with('.') || std::ranges::any_of(slot, forbidden)) {
        return fail("{} cannot name a saved game: it must have 1 to 200 bytes, no leading dot, and none of /\\:*?\"<>|",
                    in_quotes(slot));
    }
    return world.services().get<UserFolder>().file(text("saves/{}{}", slot, save_extension));
}

auto about(std::string_view file) {
    return [file](const Error& error) { return Error{text("{}: {}", file, error.message)}; };
}

}  // namespace

Scenes::Scenes(World& world) : library_(std::make_unique<Library>(world)) {
    world.add_to_snapshots([&library = *library_] { return remember(library.shared_roster, library.sources); });
    save_resource<Random>();
}

Scenes::~Scenes() = default;

Result<> Scenes::open(std::string_view path) {
    return attempt([&] {
        const SceneFinder finder = library_->finder();
        std::string plain = finder.plainest(path);
        std::shared_ptr<Stage> stage;
        if (const auto preload = library_->preloads.extract(plain)) {
            preload.mapped()->finish(false);
            if (!preload.mapped()->stage) throw Refusal{preload.mapped()->stage.error().message};
            stage = std::move(*preload.mapped()->stage);
        } else {
            stage = stage_scene(finder.load(plain), finder, library_->catalogue());
        }
        stage->check(library_->world);
        library_->open(stage, std::move(plain));
    });
}

Result<> Scenes::open_text(std::string_view bytes, std::string_view path) {
    return attempt([&] {
        const SceneFinder finder = library_->finder();
        std::string plain = finder.plainest(path);
        const auto source =
            std::make_shared<const SceneSource>(std::string(bytes), plain.empty() ? "the scene" : plain);
        const std::shared_ptr<Stage> stage = stage_scene(source, finder, library_->catalogue());
        stage->check(library_->world);
        library_->open(stage, std::move(plain));
    });
}

void Scenes::close() { library_->close(); }

const std::string& Scenes::path() const { return library_->roster().path; }

void Scenes::preload(std::string_view path) {
    const SceneFinder finder = library_->finder();
    const std::string plain = finder.plainest(path);
    if (const auto known = library_->preloads.find(plain); known != library_->preloads.end()) {
        known->second->passed_over = false;
        return;
    }
    Services& services = library_->world.services();
    const auto preload = std::make_shared<Preload>();
    preload->work = [finder, plain, catalogue = library_->catalogue(), &assets = services.get<Assets>()](Preload& job) {
        job.stage = attempt([&] { return stage_scene(finder.load(plain), finder, catalogue); });
        if (!job.stage) return;
        for (const std::string& model : (*job.stage)->models) {
            if (!model.empty()) job.models.push_back(assets.model(model));
        }
    };
    library_->preloads[plain] = preload;
    services.get<Workers>().background([preload] { preload->try_run(); });
}

bool Scenes::preloaded(std::string_view path) {
    if (library_->world.in_tick())
        misuse("a tick cannot ask whether {} is preloaded: that differs from run to run", path);
    preload(path);
    const Preload& job = *library_->preloads[library_->finder().plainest(path)];
    return job.done() && !std::ranges::contains(job.models, AssetState::loading, &Asset<ModelData>::state);
}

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

Result<std::string> Scenes::text() const {
    return attempt([&] { return write_scene(*library_, path()).text; });
}

Result<> Scenes::save(std::string_view path) {
    std::string plain = library_->finder().plainest(path);
    const Result<Written> written =
        attempt([&] { return write_scene(*library_, plain); }).transform_error(about(plain));
    if (!written) return std::unexpected(written.error());
    const std::filesystem::path root = library_->world.services().get<Assets>().root(), file = root / plain;
    std::error_code ignored;  // writing says what is wrong
    if (file != plain && std::filesystem::is_regular_file(root, ignored))
        return fail("{}: the assets are a pack, which cannot be changed", plain);
    std::filesystem::create_directories(file.parent_path(), ignored);
    if (Result<> saved = write_file(file, written->text); !saved) return saved;
    library_->forget_preloads();
    Roster& roster = library_->change_roster();
    roster.path = std::move(plain);
    roster.next_id_in_file = written->next_id;
    return {};
}

Result<> Scenes::save_game(std::string_view slot) const {
    const Result<std::filesystem::path> file = save_file(library_->world, slot);
    if (!file) return std::unexpected(file.error());
    const std::string name = file->string();
    return attempt([&] { return write_game(*library_); })
        .transform_error(about(name))
        .and_then([&](const std::string& bytes) { return write_file(*file, bytes); });
}

Result<> Scenes::load_game(std::string_view slot) {
    World& world = library_->world;
    const Result<std::filesystem::path> file = save_file(world, slot);
    if (!file) return std::unexpected(file.error());
    Result<std::string> bytes = read_file(*file, most_file_bytes);
    if (!bytes) return std::unexpected(bytes.error());
    return attempt([&] {
        const auto source = std::make_shared<const SceneSource>(std::move(*bytes), file->string());
        const Json from = source->document.root().find("saved_from");
        std::string path(from ? from.require(Json::Kind::string, "\"saved_from\"").text() : "");
        const std::shared_ptr<Stage> stage = stage_scene(source, library_->finder(), library_->catalogue());
        stage->add_missing_resources();
        stage->check(world);
        world.after_queries([&library = *library_](World&) { library.clear_for_saved_game(); });
        library_->open(stage, std::move(path));
        // They are the game's, and not for the scene's own file.
        library_->change_roster().resources.clear();
    });
}

std::vector<std::string> Scenes::saved_games() const {
    std::vector<std::string> slots;
    std::error_code error;
    const std::filesystem::path folder = save_file(library_->world, "any")->parent_path();
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->path().extension() == save_extension) slots.push_back(entry->path().stem().string());
    }
    std::ranges::sort(slots);
    return slots;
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
