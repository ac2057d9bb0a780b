#pragma once

#include <deque>

#include <tactus/ecs/snapshot.hpp>
#include <tactus/input/input.hpp>

namespace tactus {
class Simulation;
}

namespace tactus::editor {

/// The last minute of play: the input of each tick, and now and then a snapshot, from which ticks are run again. A
/// position counts the ticks since Play, whatever the game does to its own count.
class Timeline {
public:
    explicit Timeline(World& world);
    Timeline(const Timeline&) = delete;
    ~Timeline();

    std::uint64_t first() const { return keyframes_.empty() ? position_ : keyframes_.front().position; }
    std::uint64_t last() const { return keyframes_.empty() ? position_ : first() + inputs_.size(); }
    std::uint64_t position() const { return position_; }

    /// Before each frame in which the game runs. It forgets all that came after the position.
    void record();
    /// Says that the world has been changed by something other than the game.
    void note_change() { changed_ = true; }
    /// Between frames. What the game throws passes through.
    void seek(std::uint64_t position);
    void clear();

private:
    struct Keyframe {
        std::uint64_t position = 0;
        Snapshot world;
        detail::HeldInput held;
    };

    void forget_future();
    void add_keyframe();

    World& world_;
    Simulation& simulation_;
    std::deque<Keyframe> keyframes_;
    /// From the first keyframe on.
    std::deque<Input::Tick> inputs_;
    std::uint64_t position_ = 0, ticks_between_keyframes_ = 0;
    bool seeking_ = false, changed_ = false;
};

}  // namespace tactus::editor
