// The calls that save scenes and games, and load games.
#include <algorithm>

#include <tactus/assets/assets.hpp>
#include <tactus/core/files.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/saves/game_file.hpp>
#include <tactus/scene_files/scenes.hpp>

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

}  // namespace

Result<std::string> Scenes::text() const {
    return attempt([&] { return write_scene(library_->source_for_saving(), path()).text; });
}

Result<> Scenes::save(std::string_view path, Saving saving) {
    const detail::BeyondWall engine;
    std::string plain = library_->finder().canonical_path(path);
    const std::filesystem::path root = library_->world.services().get<Assets>().root(), file = root / plain;
    std::error_code ignored;  // writing says what is wrong
    if (file != plain && std::filesystem::is_regular_file(root, ignored))
        return fail("{}: the assets are a pack, which cannot be changed", plain);
    std::filesystem::create_directories(file.parent_path(), ignored);
    if (Result<> started = library_->saver.start({file, plain}, saving == Saving::blocking); !started) return started;
    library_->forget_preloads();
    library_->level = nullptr;
    if (plain != library_->path) library_->id_spaces.fork(library_->path, plain);
    library_->path = std::move(plain);
    return {};
}

Result<> Scenes::save_game(std::string_view slot, Saving saving) const {
    const detail::BeyondWall engine;
    return save_file(library_->world, slot).and_then([&](const std::filesystem::path& file) {
        const Saver::Job job{file, file.string(), true};
        if (saving == Saving::background) return library_->saver.request(job);
        if (!library_->world.in_query()) return library_->saver.start(job, true);
        return Result<>(fail("{}: a query has no whole moment to save, so it cannot wait for one", job.name));
    });
}

bool Scenes::saving() const {
    if (library_->world.in_tick()) misuse("a tick cannot ask whether a save is pending: that differs from run to run");
    return !library_->writes.empty() || !library_->saver.requested().empty();
}

Result<> Scenes::wait_for_saves() const {
    if (!library_->world.in_query()) library_->saver.flush();
    library_->writes.wait();
    const std::string failures = library_->report_failed_writes();
    if (failures.empty()) return {};
    return fail("{}", failures);
}

Result<> Scenes::load_game(std::string_view slot) {
    World& world = library_->world;
    const Result<std::filesystem::path> file = save_file(world, slot);
    if (!file) return std::unexpected(file.error());
    if (library_->replacing)
        return fail("{}: a hook cannot load it while a scene is closed or a game is loaded", file->string());
    if (std::ranges::contains(library_->saver.requested(), *file)) library_->saver.flush();
    library_->writes.wait(*file);
    Result<std::string> bytes = read_file(*file, most_file_bytes);
    if (!bytes) return std::unexpected(bytes.error());
    return attempt([&] { scene_file::load_game(*library_, std::move(*bytes), file->string()); });
}

bool Scenes::is_saved(Entity entity) const {
    Library& library = *library_;
    if (library.saved_set) return library.saved_set->contains(entity);
    return SavedSet(*live_entities(library.world), library.roster(), *library.catalogue(), library.picked_up)
        .contains(entity);
}

bool Scenes::patched() const { return library_->patched; }

bool Scenes::follows_patch(Entity entity) const {
    return std::ranges::binary_search(library_->following_patch, entity);
}

void Scenes::name_unsaved(const std::string& message) const { library_->omissions->say_once(message); }

std::vector<std::string> Scenes::saved_games() const {
    std::vector<std::string> slots;
    const std::filesystem::path folder = save_file(library_->world, "any")->lexically_normal().parent_path();
    const auto add = [&](const std::filesystem::path& file) {
        if (file.parent_path() == folder && file.extension() == save_extension) slots.push_back(file.stem().string());
    };
    // The queue first, so that a save that lands meanwhile is in one list or the other.
    for (const std::filesystem::path& file : library_->saver.requested()) add(file);
    for (const std::filesystem::path& file : library_->writes.pending()) add(file);
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        add(entry->path());
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
    return slots;
}

}  // namespace tactus
