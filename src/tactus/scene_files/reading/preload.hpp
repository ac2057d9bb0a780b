#pragma once

#include <tactus/assets/asset.hpp>
#include <tactus/core/task.hpp>
#include <tactus/scene_files/detail/roster.hpp>
#include <tactus/scene_files/reading/stage.hpp>

namespace tactus {
class Assets;
class Workers;
}  // namespace tactus

namespace tactus::scene_file {

/// A whole scene that is ready to be opened, with its instances' files as they are now. Any thread can make one. The
/// constructor throws a Refusal.
struct StagedScene {
    StagedScene(std::shared_ptr<const SceneSource> source, const SceneFinder& finder,
                std::shared_ptr<const Catalogue> catalogue);
    explicit StagedScene(std::shared_ptr<Stage> made);

    std::shared_ptr<Stage> stage;
    /// The file that saved games hold their differences from, or null.
    std::shared_ptr<const SceneSource> level;
    /// It lacks only its members' handles.
    std::shared_ptr<Roster> roster = std::make_shared<Roster>();
    /// Each member's index in the stage.
    std::vector<std::uint32_t> member_indices;
    /// What keeps its models, and the preparers' results, in memory.
    std::vector<Asset<ModelData>> models;
    std::vector<std::shared_ptr<const void>> prepared;
};

/// A scene that is staged in the background, and then, once its models have loaded, prepared.
class Preload : public std::enable_shared_from_this<Preload> {
public:
    Preload(SceneFinder finder, std::string path, std::shared_ptr<const Catalogue> catalogue, Assets& assets);

    /// Hands the staging to the background, once.
    void start(Workers& workers);
    /// Starts the next step if its time has come, and says whether all is done, for better or worse.
    bool advance(Workers& workers, std::span<const EntityPreparer> preparers);
    /// Blocks until it is staged, and stops the preparing. It throws a Refusal.
    StagedScene take();
    /// Asks it to stop, and says whether it has: no thread is working on it, and none will.
    bool stop();
    void stop_and_wait();

    /// Another scene has been opened since this one was last asked for.
    bool passed_over = false;

private:
    struct Step final : Task {
        std::function<void()> work;
        bool started = false, cancelled = false;

        void run() override { work(); }
        bool stop();
    };

    void start(Step& step, Workers& workers);
    void prepare(std::span<const EntityPreparer> preparers, const PreloadedEntity::Models& models);

    Step staging_, preparing_;
    std::atomic<bool> stopping_ = false;
    Result<std::unique_ptr<StagedScene>> scene_;
};

}  // namespace tactus::scene_file
