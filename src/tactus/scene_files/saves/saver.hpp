#pragma once

#include <filesystem>
#include <mutex>

#include <tactus/scene_files/writing/write_source.hpp>

namespace tactus::scene_file {

struct Library;

/// Decides when a save takes its moment from the world, and which thread writes it.
class Saver {
public:
    explicit Saver(Library& library) : library_(library) {}

    /// A saved game, or else the open scene, on its way to a file.
    struct Job {
        std::filesystem::path file;
        /// What messages call it. For a scene that is its path among the assets.
        std::string name;
        bool game = false;
    };

    /// Takes the world as it is now.
    Result<> start(const Job& job, bool blocking);
    /// Takes it when it is next settled. Any system may call this.
    Result<> request(Job job);
    /// The files of the requests that have not been taken yet.
    std::vector<std::filesystem::path> requested() const;
    /// Takes them now.
    void flush();
    /// For when the tick that asked for them has failed half way.
    void give_up();
    /// Takes them before the open scene's entities go.
    void before_leaving();
    /// Once a frame.
    void maintain();

private:
    Result<> start(const Job& job, WriteSource source, bool blocking);
    std::vector<Job> take_requests();
    /// Nobody is left to return a failure to, so it goes the way of one in the background.
    void start_requested(const std::vector<Job>& jobs, const WriteSource& source);

    Library& library_;
    mutable std::mutex mutex_;
    std::vector<Job> requests_;
    /// Set by the first request, so that a game that never saves links no writer.
    Result<> (Saver::*start_)(const Job&, WriteSource, bool) = nullptr;
    /// Held here as well until the queue is seen to be empty, so that `change_roster` does not race with a writer.
    std::vector<std::shared_ptr<const Roster>> rosters_;
};

}  // namespace tactus::scene_file
