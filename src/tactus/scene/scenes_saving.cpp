// Saving scenes and games, and loading games.
#include <algorithm>

#include <tactus/assets/assets.hpp>
#include <tactus/core/files.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/scene/detail/library.hpp>
#include <tactus/scene/scenes.hpp>

namespace tactus {
namespace {

using namespace scene_file;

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

/// A saved game, or else the open scene, on its way to a file.
struct SaveJob {
    std::filesystem::path file;
    /// What messages call it. For a scene that is its path among the assets.
    std::string name;
    bool game;

    Result<Written> encode(const WriteSource& source) const {
        return attempt([&] { return game ? Written{write_game(source)} : write_scene(source, name); })
            .transform_error(about(name));
    }

    Result<> write(const Written& written, const Roster& roster) const {
        return write_file(file, written.text).transform([&] {
            if (!game) *roster.next_id_in_file = written.next_id;
        });
    }

    Result<> start(Library& library, Saving saving) const {
        Result<WriteSource> source = attempt([&] { return library.source_for_saving(); }).transform_error(about(name));
        if (!source) return std::unexpected(source.error());
        if (saving == Saving::blocking || !library.writes.in_play) {
            library.writes.wait(file);
            return encode(*source).and_then([&](const Written& written) { return write(written, *source->roster); });
        }
        if (Result<> writable = check_writable(file); !writable) return writable;
        library.rosters_being_saved.push_back(source->roster);
        if (auto copy = copy_entities(library.world, *source->catalogue, source->resources(game))) {
            source->entities = std::move(copy);
            library.writes.add(file, [job = *this, copied = std::move(*source)] {
                return job.encode(copied).and_then(
                    [&](const Written& written) { return job.write(written, *copied.roster); });
            });
            return {};
        }
        return encode(*source).transform([&](Written written) {
            library.writes.add(file, [job = *this, written = std::move(written), roster = source->roster] {
                return job.write(written, *roster);
            });
        });
    }
};

}  // namespace

Result<std::string> Scenes::text() const {
    return attempt([&] { return write_scene(library_->source_for_saving(), path()).text; });
}

Result<> Scenes::save(std::string_view path, Saving saving) {
    std::string plain = library_->finder().plainest(path);
    const std::filesystem::path root = library_->world.services().get<Assets>().root(), file = root / plain;
    std::error_code ignored;  // writing says what is wrong
    if (file != plain && std::filesystem::is_regular_file(root, ignored))
        return fail("{}: the assets are a pack, which cannot be changed", plain);
    std::filesystem::create_directories(file.parent_path(), ignored);
    if (Result<> started = SaveJob{file, plain, false}.start(*library_, saving); !started) return started;
    library_->forget_preloads();
    if (plain != library_->path) library_->id_spaces.fork(library_->path, plain);
    library_->path = std::move(plain);
    return {};
}

Result<> Scenes::save_game(std::string_view slot, Saving saving) const {
    return save_file(library_->world, slot).and_then([&](const std::filesystem::path& file) {
        return SaveJob{file, file.string(), true}.start(*library_, saving);
    });
}

bool Scenes::saving() const {
    if (library_->world.in_tick()) misuse("a tick cannot ask whether a save is pending: that differs from run to run");
    return !library_->writes.empty();
}

Result<> Scenes::wait_for_saves() const {
    library_->writes.wait();
    const std::string failures = library_->report_failed_writes();
    if (failures.empty()) return {};
    return fail("{}", failures);
}

Result<> Scenes::load_game(std::string_view slot) {
    World& world = library_->world;
    const Result<std::filesystem::path> file = save_file(world, slot);
    if (!file) return std::unexpected(file.error());
    library_->writes.wait(*file);
    Result<std::string> bytes = read_file(*file, most_file_bytes);
    if (!bytes) return std::unexpected(bytes.error());
    return attempt([&] {
        const auto source = std::make_shared<const SceneSource>(std::move(*bytes), file->string());
        const Json from = source->document.root().find("saved_from");
        std::string path(from ? from.require(Json::Kind::string, "\"saved_from\"").text() : "");
        StagedScene scene(source, library_->finder(), library_->catalogue());
        // They are the game's, and not for the scene's own file.
        scene.roster->resources.clear();
        scene.stage->add_missing_resources();
        scene.stage->check(world);
        world.after_queries([&library = *library_](World&) { library.clear_for_saved_game(); });
        library_->open(std::move(scene), std::move(path));
    });
}

std::vector<std::string> Scenes::saved_games() const {
    std::vector<std::string> slots;
    const std::filesystem::path folder = save_file(library_->world, "any")->lexically_normal().parent_path();
    const auto add = [&](const std::filesystem::path& file) {
        if (file.parent_path() == folder && file.extension() == save_extension) slots.push_back(file.stem().string());
    };
    // The queue first, so that a save that lands meanwhile is in one list or the other.
    for (const std::filesystem::path& file : library_->writes.pending()) add(file);
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        add(entry->path());
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
    return slots;
}

}  // namespace tactus
