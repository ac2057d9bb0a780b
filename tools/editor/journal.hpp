#pragma once

#include <filesystem>

#include <tactus/os/file.hpp>

#include "change.hpp"

namespace tactus::editor {

/// Unsaved work on disk, for after a crash: the scene as it was last opened or saved, and then each edit as it is made.
/// So an edit costs its own size, however large the scene. The file is locked while its editor lives.
class Journal {
public:
    struct Entry {
        std::string label;
        Changes changes;
    };
    /// What the first entry applies to.
    struct Base {
        std::string text;
        /// From `Scenes::deletions`: what undoing the edits that are in `text` needs.
        std::string deletions;
    };
    struct Contents {
        /// Empty for a scene that has never been saved.
        std::filesystem::path scene;
        Base base;
        std::vector<Entry> entries;
    };

    /// No file is made before the first `append`.
    explicit Journal(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// What cannot be written now is tried again with the next one.
    Result<> append(const std::filesystem::path& scene, const Base& base, const Entry& entry);
    std::filesystem::path file() const { return stream_ ? file_ : std::filesystem::path(); }
    /// Deletes the file. Without this it stays, for the next editor to find.
    void discard();

    /// The files that no running editor holds, newest first.
    std::vector<std::filesystem::path> abandoned() const;
    /// An entry that a crash has cut short is left out.
    static Result<Contents> read(const std::filesystem::path& file);

private:
    std::filesystem::path folder_, file_;
    os::File stream_;
    std::uint64_t written_ = 0;
    bool begun_ = false;
    std::string unwritten_;
};

}  // namespace tactus::editor
