#pragma once

#include <functional>

#include "play_mode.hpp"
#include "prefab_visit.hpp"

namespace tactus::editor {

/// What the user can ask for that could lose work, and the questions that keep it from doing so.
class Session {
public:
    using Action = std::function<void()>;

    /// The first answer is the one to suggest unless it loses work, and the last does no harm.
    struct Question {
        struct Answer {
            std::string label;
            Action action;
            bool loses_work = false;
        };
        std::string title, explanation;
        std::vector<Answer> answers;
    };
    /// The user is to name a file.
    struct FileRequest {
        bool saving = false;
        Action after_saving;
        /// It is the selection that is saved, as a prefab.
        bool for_prefab = false;
        /// Or it is this asset that gets a new path.
        std::string renamed;
    };
    struct Notice {
        std::string words;
        bool is_error = false;
        Duration since{};
    };

    Session(Engine& engine, const std::vector<std::string>& engine_entries);

    Document document;
    PlayMode play;
    /// The scenes around the prefab that is being edited in place, outermost first.
    std::vector<PrefabVisit> visits;
    /// From the space that the scene was last shown in to the present one, for the camera to follow.
    std::optional<Affine> change_of_space;
    std::optional<Question> question;
    std::optional<FileRequest> file_request;
    /// The latest outcome, for the status bar.
    Notice notice;

    World& world() const { return document.world(); }
    bool closed() const { return closed_; }

    /// Starts a scene at once, with a light and a floor unless the game has made a light of its own.
    Result<> create(const std::filesystem::path& file);
    /// Asks about each journal that a crashed editor has left.
    void offer_recovery();
    /// The same, after asking whether the changes that the game's `setup` has made to its scene are wanted.
    void offer_unchanged_file();

    Result<> enter_prefab(Entity instance);

    // These ask first where they must.

    void leave_prefab(const Action& then = {});
    void new_scene();
    void open(const std::filesystem::path& file);
    void save(const Action& then = {});
    void save_as(const std::filesystem::path& file, const Action& then = {});
    void close();

    void answer(std::string_view label);
    void choose_file(std::filesystem::path file);

    /// Follows the files that another program has changed, unless that would lose something.
    void check_file();
    /// Shows the failure, if it is one, and returns whether all went well.
    bool report(const Result<>& result);
    void tell(std::string words);

private:
    void leave(const Action& then);
    void leave_document(const Action& then);
    void write_unless_different(const std::filesystem::path& file, const Action& then);
    void write(const std::filesystem::path& file, const Action& then);
    void offer_recovery(std::vector<std::filesystem::path> journals);
    void alert(std::string title, const Result<>& result);

    bool closed_ = false;
};

}  // namespace tactus::editor
