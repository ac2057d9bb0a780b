#pragma once

#include <functional>
#include <memory>

#include <tactus/ecs/world.hpp>

namespace tactus::scene_file {

struct HandoverFile;
struct Library;
struct SetUp;

/// Carries a game in play from one build of its program to the next. That one runs its own `setup`, and then gets what
/// play had changed: a saved game, and what a saved game leaves out as far as that can be had. The entities of its
/// `setup` keep their handles.
class Handover {
public:
    /// Before `setup`, with what the last build left, if anything. Bytes that are damaged count as none.
    Handover(World& world, std::string_view inherited);
    ~Handover();

    /// After `setup`.
    void note_setup();
    /// After that. If it fails, the world is as `setup` left it.
    Result<> resume();

    /// Copies the world, between frames. Any thread may then call the result, for the next build's bytes.
    std::function<Result<std::string>()> take(bool with_game);

private:
    Library& library_;
    std::unique_ptr<HandoverFile> inherited_;
    std::shared_ptr<const SetUp> set_up_;
};

}  // namespace tactus::scene_file
