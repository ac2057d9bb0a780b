#include <random>

#include <tactus/app/detail/user_folders.hpp>
#include <tactus/core/error.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/os/environment.hpp>

namespace tactus::detail {
namespace {

/// A service, so that it goes after all that writes to it.
struct TemporaryFolder {
    TemporaryFolder() = default;
    TemporaryFolder(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        if (!path.empty()) std::filesystem::remove_all(path, ignored);
    }

    std::filesystem::path path;
};

Result<std::filesystem::path> make_temporary_folder(Services& services) {
    std::error_code error;
    std::filesystem::path path = std::filesystem::temp_directory_path(error);
    if (error) return fail("there is no folder for temporary files: {}", error.message());
    std::random_device random;
    path /= text("tactus-{:08x}{:08x}", random(), random());
    if (!std::filesystem::create_directory(path, error)) return fail("{}: {}", path.string(), error.message());
    std::filesystem::permissions(path, std::filesystem::perms::owner_all, error);
    return services.provide<TemporaryFolder>().path = path;
}

bool is_test_run(const Settings& settings) {
    if (settings.name.empty() || settings.virtual_fps > 0) return true;
    // A script that sets XDG_DATA_HOME has chosen a folder for the run.
    return (settings.frames || settings.ticks) && !os::user_folders().data_is_chosen;
}

}  // namespace

std::string as_file_name(std::string_view name) {
    std::string cleaned(name.substr(0, 48));
    for (char& c : cleaned) {
        if (!((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'))) c = '_';
    }
    Hasher hasher;
    hasher.add(std::string(name));
    return text("{}-{:08x}", cleaned, hasher.digest() >> 32);
}

std::filesystem::path cache_folder(std::string_view game) {
    const std::filesystem::path cache = os::user_folders().cache;
    if (game.empty() || !cache.is_absolute()) return {};
    return cache / "tactus" / as_file_name(game);
}

Result<> provide_user_folder(Services& services, const Settings& settings) {
    const bool named = services.find<UserFolder>() || !settings.user_folder.empty();
    // When the user has no home, it lies under the working directory.
    const std::filesystem::path usual = os::user_folders().data / "tactus" / as_file_name(settings.name);
    auto& folder = services.provide_default<UserFolder>(named ? std::filesystem::path(settings.user_folder) : usual);
    const bool replay = !settings.replay.empty();
    if (!replay && (named || !is_test_run(settings))) return {};

    const std::filesystem::path players = folder.path(), cache = cache_folder(settings.name);
    // Test runs share their copy, so that one can load what another has saved.
    const Result<std::filesystem::path> copy = replay || cache.empty()
                                                   ? make_temporary_folder(services)
                                                   : cache / "test runs" / as_file_name(players.string());
    if (!copy) return std::unexpected(copy.error());
    folder = UserFolder(*copy);
    std::error_code error;
    if (!std::filesystem::is_directory(players, error)) return {};
    using enum std::filesystem::copy_options;
    std::filesystem::create_directories(*copy, error);
    if (!error) std::filesystem::copy(players, *copy, recursive | update_existing, error);
    if (error)
        services.get<Log>().warning("{}: not all of it is in this run's copy: {}", players.string(), error.message());
    return {};
}

}  // namespace tactus::detail
