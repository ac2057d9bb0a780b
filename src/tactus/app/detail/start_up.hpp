#pragma once

#include <chrono>
#include <memory>

#include <tactus/ecs/world.hpp>
#include <tactus/gpu/extent.hpp>

namespace tactus::render {
class WarmUp;
}

namespace tactus::detail {

/// The time from having a device to the game's first frame. It shows a loading picture while pipelines compile and the
/// first models arrive, and then draws one frame that nobody sees, so that the game's first is an ordinary one. It
/// keeps to real time, whatever the engine's Clock.
class StartUp {
public:
    /// Presents the first picture, in a window of this size.
    StartUp(World& world, Extent window);
    ~StartUp();

    /// Once the default plugins are there, and before `App::setup`.
    void start_compiling();
    /// Runs one loading frame, unless the GPU is still at the last. It never waits.
    void load(Extent window);
    bool is_loading() const { return warm_up_ != nullptr; }
    void stop_loading();
    /// After each of the game's frames that was drawn.
    void note_game_frame();

private:
    using Instant = std::chrono::steady_clock::time_point;

    double seconds_since_device() const;
    bool is_ready(Instant now) const;
    float progress() const;

    World& world_;
    Instant device_ready_ = std::chrono::steady_clock::now(), next_picture_{};
    std::optional<Instant> first_frame_;
    std::unique_ptr<render::WarmUp> warm_up_;
    float shown_progress_ = 0;
    bool has_drawn_ = false, scene_is_whole_ = false;
};

}  // namespace tactus::detail
