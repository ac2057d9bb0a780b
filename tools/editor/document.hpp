#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include <tactus/core/files.hpp>

#include "journal.hpp"
#include "selection.hpp"

namespace tactus::editor {

/// The scene that is being edited: its file, its selection and its history. Whatever fails leaves it as it was.
class Document {
public:
    /// It begins as the scene that the world has open, if any. Unsaved work is kept in `journal_folder`.
    Document(World& world, std::filesystem::path journal_folder);

    World& world() const { return *world_; }
    Selection selection;

    // The file

    /// Absolute. Empty for a scene that has never had one.
    const std::filesystem::path& file() const { return file_; }
    std::string title() const { return file_.empty() ? "Untitled" : file_.filename().string(); }
    /// Whether there is something here that the file lacks.
    bool modified() const { return state() != saved_state_; }

    Result<> open(const std::filesystem::path& file);
    /// Starts a scene that will be saved to `file`, which may be empty.
    Result<> create(const std::filesystem::path& file, std::string_view bytes);
    /// Writes it, whatever is there. Ask `would_overwrite` first.
    Result<> save(const std::filesystem::path& file);
    /// Whether `file` holds something that this document did not come from.
    bool would_overwrite(const std::filesystem::path& file) const;
    /// Whether `file` is there and marked as not to be written. Saving replaces it even so.
    static bool is_read_only(const std::filesystem::path& file);
    /// Whether the file has become different since the last call. It reads it only when its time or size has moved.
    bool changed_on_disk();
    /// Whether the world holds another scene than the file gave it, which a game's `setup` can bring about.
    bool differs_from_file();
    /// Makes the scene as it is the one that the journal starts from. It is for when that has no edits.
    Result<> keep_differences();
    /// For when the file no longer holds what was saved.
    void mark_modified();

    /// Whether a scene that this one has instances of has changed on disk since the last call.
    bool prefabs_changed_on_disk();
    /// Reads those again. The history stays.
    Result<> reload_prefabs();
    /// While it is frozen: takes what has changed on disk into the running game. The scene's own file counts only if
    /// nothing is unsaved. It says whether there was anything.
    Result<bool> reload_in_play();
    /// Gives way to another document of the same world, and returns this one.
    Document exchange(Document other);

    /// From here to `thaw` the world is the game's: `save` writes the scene as it is now, and nothing can be edited.
    Result<> freeze();
    void thaw();
    bool frozen() const { return frozen_.has_value(); }

    // Unsaved work

    std::vector<std::filesystem::path> abandoned_journals() const { return journal_.abandoned(); }
    /// Empty while nothing is unsaved.
    std::filesystem::path journal_file() const { return journal_.file(); }
    /// Opens the journal's scene with its edits, which can be undone one by one, and takes the journal's place.
    Result<> recover(const std::filesystem::path& journal);
    /// The user has said that it may go.
    void discard_journal() { journal_.discard(); }

    // The history

    /// Adds changes that have been made to the world. In a `gesture`, such as a drag, those of the same things add up
    /// to one step, until `end_gesture`. `selected` is what `selected_ids` gave before, if the selection has changed.
    void record(std::string label, Changes changes, bool gesture = false,
                const std::optional<std::vector<std::string>>& selected = {});
    void end_gesture();
    /// Takes the running gesture back.
    void cancel_gesture();
    Result<> undo();
    Result<> redo();
    std::size_t steps_done() const { return done_; }
    /// Empty when there is nothing to undo, or redo.
    std::string_view undo_label() const { return done_ > 0 ? steps_[done_ - 1].label : std::string_view(); }
    std::string_view redo_label() const { return done_ < steps_.size() ? steps_[done_].label : std::string_view(); }

    std::vector<std::string> selected_ids() const;
    void select_ids(const std::vector<std::string>& ids);
    /// Rises with any edit, undo or redo.
    std::uint64_t revision() const { return revision_; }
    /// Rises whenever entities may have come, gone, been renamed or changed parents.
    std::uint64_t outline_revision() const { return outline_revision_; }
    /// Changes with each step, undo or redo that has changed files among the assets.
    std::uint64_t file_revision() const { return file_revision_; }
    void touch_outline() { ++outline_revision_; }

private:
    struct Step : Journal::Entry {
        std::vector<std::string> selected_before, selected_after;
        /// Names the scene as it is after this step.
        std::uint64_t state = 0;
    };
    using Stamp = tactus::detail::FileStamp;
    static constexpr std::uint64_t unsaved = ~std::uint64_t{0};

    std::uint64_t state() const { return done_ > 0 ? steps_[done_ - 1].state : 0; }
    Stamp stamp() const { return Stamp::of(file_); }
    /// After a step, its undoing or its redoing. `was_saved` is about the state before.
    void finish_step(const Journal::Entry& entry, bool was_saved);
    /// Starts the journal anew from the scene as it is, since its edits would not apply to the files as they are.
    void restart_journal();
    /// Removes the running gesture's step, as if it had never begun.
    void drop_gesture();
    void note_changes(const Changes& changes);
    Result<> write_to_journal(const Journal::Entry& entry);
    /// The same, with a failure told to the log.
    void keep(const Journal::Entry& entry);

    World* world_;
    Journal journal_;
    std::filesystem::path file_;
    /// The bytes that were last opened or saved, and what the file looked like when it was last compared with them.
    Journal::Base base_;
    Stamp stamp_;
    /// In place of `base_` for the journal, if the world held more than the file when the history began.
    std::optional<Journal::Base> start_;
    std::optional<Journal::Base> frozen_;
    bool saved_while_frozen_ = false;
    std::map<std::string, Stamp> prefab_stamps_;
    /// While it is frozen: the scene's file as the game has last been told of it, with its text if that is not
    /// `frozen_`'s.
    Stamp played_stamp_;
    std::optional<std::string> played_text_;
    /// The game has had prefabs that the edited scene has yet to get.
    bool prefabs_are_stale_ = false;

    std::vector<Step> steps_;
    /// What could be redone before the running gesture, which may yet come to nothing.
    std::vector<Step> redoable_;
    std::size_t done_ = 0;
    std::uint64_t states_ = 0, saved_state_ = 0, base_state_ = 0, revision_ = 0, outline_revision_ = 0,
                  file_revision_ = 0;
    bool in_gesture_ = false, journal_failing_ = false;
};

}  // namespace tactus::editor
