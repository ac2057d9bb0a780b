#pragma once

#include <span>
#include <string>
#include <vector>

#include <tactus/ecs/entity.hpp>

namespace tactus::scene_file {

/// Reloads a Library's scene as its files change. It is an interface, so that a page links none of that.
class FileFollower {
public:
    virtual ~FileFollower() = default;

    /// Once a frame.
    virtual void maintain() = 0;
    virtual void note_spawned(std::string_view path, std::span<const Entity> handles) = 0;

    /// An instance from `Scenes::spawn`.
    struct Spawned {
        std::string path;
        /// By their indices in its stage.
        std::vector<Entity> handles;
    };
    std::vector<Spawned> spawned;
};

}  // namespace tactus::scene_file
