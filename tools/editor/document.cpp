#include "document.hpp"

#include <algorithm>

#include <tactus/assets/assets.hpp>
#include <tactus/core/files.hpp>
#include <tactus/core/log.hpp>
#include <tactus/ecs/snapshot.hpp>
#include <tactus/os/file.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "asset_files.hpp"
#include "authored_transforms.hpp"

namespace tactus::editor {
namespace {

namespace fs = std::filesystem;

Result<std::string> read_scene_file(const fs::path& file) { return read_file(file, std::size_t{1} << 30); }

fs::path full_path(const fs::path& file) {
    std::error_code error;
    const fs::path full = file.empty() ? file : fs::weakly_canonical(fs::absolute(file, error), error);
    return error ? file : full;
}

/// As the game would name it, if it is among the assets.
std::string asset_path(const World& world, const fs::path& file) {
    const fs::path relative = file.lexically_relative(full_path(world.resource<Assets>().root()));
    return (relative.empty() || *relative.begin() == ".." ? file : relative).generic_string();
}

bool same_subjects(const Changes& one, const Changes& other) {
    return std::ranges::equal(one, other, [](const Change& a, const Change& b) {
        return a.kind == b.kind && a.ids == b.ids && a.name == b.name;
    });
}

bool changes_nothing(const Changes& changes) {
    return std::ranges::all_of(changes, [](const Change& change) { return change.before == change.after; });
}

/// Leaves out each edit that was undone, with its undoing. Making both again would turn what an instance's file said
/// at the time into an override.
std::vector<Journal::Entry> without_undone(std::vector<Journal::Entry> entries) {
    std::vector<Journal::Entry> lasting;
    for (Journal::Entry& entry : entries) {
        if (!lasting.empty() && lasting.back().changes == inverted(entry.changes)) {
            lasting.pop_back();
        } else if (!entry.changes.empty()) {
            lasting.push_back(std::move(entry));
        }
    }
    return lasting;
}

}  // namespace

Document::Document(World& world, fs::path journal_folder) : world_(&world), journal_(std::move(journal_folder)) {
    const auto& scenes = world.resource<Scenes>();
    if (!scenes.path().empty()) file_ = full_path(world.resource<Assets>().root() / scenes.path());
    stamp_ = stamp();
    base_.text = read_scene_file(file_).or_else([&](const Error&) { return scenes.text(); }).value_or("");
    prefabs_changed_on_disk();
}

Result<> Document::open(const fs::path& file) {
    return read_scene_file(file).and_then([&](const std::string& bytes) { return create(file, bytes); });
}

Result<> Document::create(const fs::path& file, std::string_view bytes) {
    if (frozen()) return fail("stop the game first");
    end_gesture();
    const fs::path full = full_path(file);
    const std::vector<std::string> selected =
        full == file_ && !full.empty() ? selected_ids() : std::vector<std::string>();
    if (Result<> opened = world().resource<Scenes>().open_text(bytes, asset_path(world(), full)); !opened)
        return opened;
    file_ = full;
    base_ = {std::string(bytes)};
    start_.reset();
    stamp_ = stamp();
    steps_.clear();
    done_ = 0;
    saved_state_ = base_state_ = 0;
    journal_.discard();
    prefab_stamps_.clear();
    prefabs_changed_on_disk();
    select_ids(selected);
    ++outline_revision_;
    return {};
}

Result<> Document::save(const fs::path& file) {
    end_gesture();
    auto& scenes = world().resource<Scenes>();
    const auto save_world = [&] {
        const AuthoredTransforms authored(world());
        return scenes.save(asset_path(world(), full_path(file)), Saving::blocking);
    };
    Result<> written = frozen_ ? write_file(file, frozen_->text) : save_world();
    if (!written) return written;
    Result<std::string> bytes = read_scene_file(file);
    if (!bytes) return std::unexpected(bytes.error());
    file_ = full_path(file);
    base_ = {std::move(*bytes), frozen_ ? frozen_->deletions : scenes.deletions()};
    start_.reset();
    saved_while_frozen_ = frozen();
    stamp_ = stamp();
    saved_state_ = base_state_ = state();
    journal_.discard();
    return {};
}

bool Document::would_overwrite(const fs::path& file) const {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) && (full_path(file) != file_ || read_scene_file(file) != base_.text);
}

bool Document::is_read_only(const fs::path& file) {
    std::error_code ignored;
    const fs::file_status status = fs::status(file, ignored);
    // The superuser may write to anything, so the mode is looked at as well.
    return fs::is_regular_file(status) &&
           ((status.permissions() & fs::perms::owner_write) == fs::perms::none || os::check_write_access(file));
}

bool Document::prefabs_changed_on_disk() {
    bool changed = !frozen() && std::exchange(prefabs_are_stale_, false);
    for (const std::string& path : world().resource<Scenes>().instanced_files()) {
        const Stamp now = Stamp::of(world().resource<Assets>().root() / path);
        Stamp& known = prefab_stamps_.try_emplace(path, now).first->second;
        changed = changed || known != now;
        known = now;
    }
    return changed;
}

Result<> Document::reload_prefabs() {
    end_gesture();
    const std::vector<std::string> selected = selected_ids();
    return attempt([&] { return open_side(world(), scene_side(world())); }).transform([&] {
        select_ids(selected);
        ++revision_;
        ++outline_revision_;
    });
}

Result<bool> Document::reload_in_play() {
    const Stamp now = stamp();
    const bool own_changed = std::exchange(played_stamp_, now) != now && !modified();
    const bool prefabs_changed = prefabs_changed_on_disk();
    if (!own_changed && !prefabs_changed) return false;
    prefabs_are_stale_ = prefabs_are_stale_ || prefabs_changed;
    const std::string before = played_text_.value_or(frozen_->text);
    return (own_changed ? read_scene_file(file_) : before).and_then([&](const std::string& after) {
        return world().resource<Scenes>().reload(before, after).transform([&] {
            played_text_ = after;
            return true;
        });
    });
}

Document Document::exchange(Document other) {
    other.revision_ = std::max(revision_, other.revision_) + 1;
    other.outline_revision_ = std::max(outline_revision_, other.outline_revision_) + 1;
    return std::exchange(*this, std::move(other));
}

bool Document::changed_on_disk() {
    const Stamp now = stamp();
    return std::exchange(stamp_, now) != now && read_scene_file(file_) != base_.text;
}

bool Document::differs_from_file() {
    auto& scenes = world().resource<Scenes>();
    const Result<std::string> now = scenes.text();
    if (now == base_.text) return false;
    // A file that was written by hand has the same scene in other words.
    Result<Snapshot> before = Snapshot::take(world());
    if (!before || !scenes.open_text(base_.text, scenes.path())) return false;
    const Result<std::string> fresh = scenes.text();
    before->restore(world());
    return fresh && now != *fresh;
}

Result<> Document::keep_differences() {
    const auto& scenes = world().resource<Scenes>();
    const AuthoredTransforms authored(world());
    return scenes.text().transform([&](std::string bytes) {
        start_ = {std::move(bytes), scenes.deletions()};
        base_state_ = unsaved;
    });
}

void Document::mark_modified() {
    const std::uint64_t saved = std::exchange(saved_state_, unsaved);
    if (saved == state()) keep({"Keep"});
}

Result<> Document::freeze() {
    end_gesture();
    // A large scene takes long to put into words, and one that has not been edited has them already.
    const auto& scenes = world().resource<Scenes>();
    const AuthoredTransforms authored(world());
    Result<std::string> bytes = state() == base_state_ ? base_.text : scenes.text();
    if (!bytes) return std::unexpected(bytes.error());
    frozen_ = {std::move(*bytes), scenes.deletions()};
    played_stamp_ = stamp_;
    played_text_.reset();
    return {};
}

void Document::thaw() {
    frozen_.reset();
    if (saved_while_frozen_) world().resource<Scenes>().mark_ids_saved();
    saved_while_frozen_ = false;
    ++outline_revision_;
}

Result<> Document::recover(const fs::path& journal) {
    Result<Journal::Contents> contents = Journal::read(journal);
    if (!contents) return std::unexpected(contents.error());
    if (Result<> opened = create(contents->scene, contents->base.text); !opened) return opened;
    base_.deletions = std::move(contents->base.deletions);
    saved_state_ = unsaved;
    Result<> kept = write_to_journal({"Recover"});
    Result<> result = world().resource<Scenes>().recall_deletions(base_.deletions);
    for (Journal::Entry& entry : without_undone(std::move(contents->entries))) {
        const Result<> applied = apply(world(), entry.changes);
        if (!applied && result)
            result =
                fail("{}: '{}' could not be made again: {}", journal.string(), entry.label, applied.error().message);
        if (!applied) continue;
        kept = write_to_journal(entry);
        steps_.push_back({std::move(entry), {}, {}, ++states_});
        ++done_;
    }
    std::error_code ignored;
    if (kept && result) fs::remove(journal, ignored);
    return result;
}

Result<> Document::write_to_journal(const Journal::Entry& entry) {
    return journal_.append(file_, start_ ? *start_ : base_, entry);
}

void Document::keep(const Journal::Entry& entry) {
    if (!modified()) {
        if (start_) std::ignore = keep_differences();
        return journal_.discard();
    }
    const Result<> kept = write_to_journal(entry);
    const bool was_failing = std::exchange(journal_failing_, !kept);
    if (!was_failing && !kept)
        world().resource<Log>().error("edits would not survive a crash, so save often: {}", kept.error().message);
}

void Document::restart_journal() {
    journal_.discard();
    const Result<> noted = keep_differences();
    if (!noted) world().resource<Log>().error("{}", noted.error().message);
    if (modified()) keep({"Keep"});
}

void Document::finish_step(const Journal::Entry& entry, bool was_saved) {
    if (!touches_files(entry.changes)) return keep(entry);
    ++file_revision_;
    prefabs_changed_on_disk();
    const auto is = [&](Change::Kind kind) { return std::ranges::contains(entry.changes, kind, &Change::kind); };
    if (is(Change::Kind::move) && !file_.empty()) {
        // The scene's file has been mended with the others.
        const auto move = std::ranges::find(entry.changes, Change::Kind::move, &Change::kind);
        base_.text = with_asset_moved(base_.text, move->before, move->after);
    }
    // Neither of these makes the scene differ from its file.
    if (was_saved && (is(Change::Kind::move) || !is(Change::Kind::scene))) saved_state_ = state();
    restart_journal();
}

void Document::record(std::string label, Changes changes, bool gesture,
                      const std::optional<std::vector<std::string>>& selected) {
    note_changes(changes);
    if (gesture && in_gesture_ && same_subjects(steps_.back().changes, changes)) {
        for (std::size_t i = 0; i < changes.size(); ++i) steps_.back().changes[i].after = std::move(changes[i].after);
        return;
    }
    if (changes_nothing(changes)) return;
    end_gesture();
    const auto first_undone = steps_.begin() + static_cast<std::ptrdiff_t>(done_);
    redoable_.assign(std::make_move_iterator(first_undone), std::make_move_iterator(steps_.end()));
    steps_.resize(done_++);
    steps_.push_back({{std::move(label), std::move(changes)}, {}, selected_ids(), ++states_});
    steps_.back().selected_before = selected.value_or(steps_.back().selected_after);
    in_gesture_ = true;
    if (!gesture) end_gesture();
}

void Document::end_gesture() {
    if (!in_gesture_) return;
    if (changes_nothing(steps_.back().changes)) return drop_gesture();
    in_gesture_ = false;
    redoable_.clear();
    finish_step(steps_.back(), saved_state_ == (done_ > 1 ? steps_[done_ - 2].state : 0));
}

void Document::cancel_gesture() {
    if (!in_gesture_ || !apply(world(), inverted(steps_.back().changes))) return;
    note_changes(steps_.back().changes);
    drop_gesture();
}

void Document::drop_gesture() {
    in_gesture_ = false;
    steps_.resize(--done_);
    std::ranges::move(redoable_, std::back_inserter(steps_));
    redoable_.clear();
}

Result<> Document::undo() {
    end_gesture();
    if (done_ == 0 || frozen()) return {};
    const Step& step = steps_[done_ - 1];
    const Journal::Entry inverse{"Undo " + step.label, inverted(step.changes)};
    if (Result<> applied = apply(world(), inverse.changes); !applied) return applied;
    const bool was_saved = !modified();
    --done_;
    note_changes(step.changes);
    select_ids(step.selected_before);
    finish_step(inverse, was_saved);
    return {};
}

Result<> Document::redo() {
    end_gesture();
    if (done_ == steps_.size() || frozen()) return {};
    const Step& step = steps_[done_];
    if (Result<> applied = apply(world(), step.changes); !applied) return applied;
    const bool was_saved = !modified();
    ++done_;
    note_changes(step.changes);
    select_ids(step.selected_after);
    finish_step(step, was_saved);
    return {};
}

void Document::note_changes(const Changes& changes) {
    ++revision_;
    const auto reshapes = [](const Change& change) {
        return change.kind != Change::Kind::transform && change.kind != Change::Kind::component;
    };
    if (std::ranges::any_of(changes, reshapes)) ++outline_revision_;
}

std::vector<std::string> Document::selected_ids() const {
    const auto& scenes = world().resource<Scenes>();
    std::vector<std::string> ids;
    for (const Entity entity : selection.all()) {
        if (const std::string_view id = scenes.id_of(entity); !id.empty()) ids.emplace_back(id);
    }
    return ids;
}

void Document::select_ids(const std::vector<std::string>& ids) {
    const auto& scenes = world().resource<Scenes>();
    std::vector<Entity> entities;
    entities.reserve(ids.size());
    for (const std::string& id : ids) entities.push_back(scenes.find(id));
    selection.set(std::move(entities));
}

}  // namespace tactus::editor
