#include <algorithm>
#include <chrono>
#include <random>
#include <system_error>

#include <tactus/core/files.hpp>
#include <tactus/os/file.hpp>

namespace tactus {
namespace {

std::error_code write_to_disk(const std::filesystem::path& file, std::string_view bytes) {
    const auto created = os::File::create(file);
    if (!created) return created.error();
    const std::error_code error = created->write(0, std::as_bytes(std::span(bytes)));
    return error ? error : created->sync();
}

constexpr std::string_view draft_prefix = ".saving-";

/// Those of programs that were killed as they saved. A recent one may be a running program's.
void remove_old_drafts(const std::filesystem::path& folder) {
    const auto long_ago = std::filesystem::file_time_type::clock::now() - std::chrono::hours(1);
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        const bool draft = name.starts_with(draft_prefix) && name.size() == draft_prefix.size() + 8 &&
                           name.find_first_not_of("0123456789abcdef", draft_prefix.size()) == std::string::npos;
        std::error_code gone;
        if (draft && entry->last_write_time(gone) < long_ago && !gone) std::filesystem::remove(*entry, gone);
    }
}

/// What a write to `file` replaces, with links followed, as an absolute path.
Result<std::filesystem::path> write_target(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path target = std::filesystem::weakly_canonical(file, error);
    if (error) return fail("{}: {}", file.string(), error.message());
    if (const auto old = std::filesystem::status(target, error); exists(old) && !is_regular_file(old))
        return fail("{}: it is not a regular file", file.string());
    return std::filesystem::absolute(target, error);
}

}  // namespace

detail::FileStamp detail::FileStamp::of(const std::filesystem::path& file) {
    // On an error both calls give fixed values, which serve as the stamp of a missing file.
    std::error_code error;
    return {std::filesystem::last_write_time(file, error), std::filesystem::file_size(file, error)};
}

std::string detail::normal_path(std::string_view path) {
    std::string spelling(path);
    std::ranges::replace(spelling, '\\', '/');
    return std::filesystem::path(spelling).lexically_normal().generic_string();
}

Error detail::read_error(std::error_code cause) {
    const bool missing = cause == std::errc::no_such_file_or_directory || cause == std::errc::not_a_directory;
    return {cause.message(), missing ? Error::Kind::missing : Error::Kind::unreadable};
}

Result<> detail::read_file_into(const std::filesystem::path& file, std::size_t most_bytes,
                                FunctionRef<void*(std::size_t size)> allocate) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(file, error);
    if (error) return std::unexpected(read_error(error));
    // A pipe or a device could block for ever.
    if (!std::filesystem::is_regular_file(status)) return fail(Error::Kind::unreadable, "it is not a regular file");
    const auto opened = os::File::open(file);
    const auto size = opened.and_then(&os::File::size);
    if (!size) return std::unexpected(read_error(size.error()));
    if (*size > most_bytes)
        return fail(Error::Kind::damaged, "its {} bytes are over the limit of {}", *size, most_bytes);
    const auto count = static_cast<std::size_t>(*size);
    const auto read = opened->read(0, {static_cast<std::byte*>(allocate(count)), count});
    if (!read) return std::unexpected(read_error(read.error()));
    if (*read != count) return fail(Error::Kind::unreadable, "only {} of its {} bytes could be read", *read, count);
    return {};
}

Result<std::string> read_file(const std::filesystem::path& file, std::size_t most_bytes) {
    std::string bytes;
    const Result<> read = detail::read_file_into(file, most_bytes, [&](std::size_t size) -> void* {
        bytes.resize(size);
        return bytes.data();
    });
    if (!read) return fail_within(file.string(), read.error());
    return bytes;
}

Result<> write_file(const std::filesystem::path& file, std::string_view bytes) {
    const Result<std::filesystem::path> target = write_target(file);
    if (!target) return std::unexpected(target.error());
    std::error_code ignored;
    const std::filesystem::file_status old = std::filesystem::status(*target, ignored);
    const std::filesystem::path folder = target->parent_path();
    remove_old_drafts(folder);
    // Two programs that save at once each have a draft of their own.
    const std::filesystem::path draft = folder / text("{}{:08x}", draft_prefix, std::random_device()());
    std::error_code error = write_to_disk(draft, bytes);
    if (!error && std::filesystem::exists(old)) std::filesystem::permissions(draft, old.permissions(), ignored);
    if (!error) error = os::replace_file(draft, *target);
    if (!error) error = os::sync_folder(folder);
    if (!error) return {};
    std::filesystem::remove(draft, ignored);
    return fail("{}: {}", file.string(), error.message());
}

std::error_code make_folders(const std::filesystem::path& folder) {
    std::error_code error;
    if (folder.empty() || std::filesystem::is_directory(folder, error)) return {};
    const std::filesystem::path parent = std::filesystem::absolute(folder, error).parent_path();
    if (!error) error = make_folders(parent);
    if (!error) std::filesystem::create_directory(folder, error);
    return error ? error : os::sync_folder(parent);
}

Result<> check_writable(const std::filesystem::path& file) {
    const Result<std::filesystem::path> target = write_target(file);
    if (!target) return std::unexpected(target.error());
    const std::error_code error = os::check_write_access(target->parent_path() / ".");
    if (!error) return {};
    return fail("{}: {}", file.string(), error.message());
}

}  // namespace tactus
