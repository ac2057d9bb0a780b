#pragma once

#include <functional>
#include <memory>

#include <tactus/app/app.hpp>
#include <tactus/frame/names.hpp>

namespace tactus {

namespace entries {
/// In Finalize.
inline constexpr std::string_view reset_input = "reset_input";
}  // namespace entries

/// An App type, for code that is not a template.
struct AppRecipe {
    std::function<void(Bootstrap&)> bootstrap;
    std::function<std::unique_ptr<App>()> construct;

    /// The arguments are the constructor's, and must last until the engine has started.
    template <class Game, class... Arguments>
    static AppRecipe of(Arguments&&... arguments) {
        return {Game::bootstrap, [&] { return std::make_unique<Game>(std::forward<Arguments>(arguments)...); }};
    }
};

/// One running game. `launch` drives it; an editor, a host program or a test can do so instead. Several can live in
/// one process. An exception from the game passes through its functions, and `finish` still works after one.
class Engine {
public:
    /// Opens the window, bootstraps, constructs the app, adds the defaults, calls `setup` and initialises the agents.
    static Result<std::unique_ptr<Engine>> start(Settings settings, const AppRecipe& app);
    /// Calls `finish` if that has not been done.
    ~Engine();

    World& world();
    App& app();
    /// False once the game has quit, the window was closed, or the frames or ticks of the settings have run.
    bool running() const;
    int exit_code() const;
    /// Lets it run on although the game has quit or the window was closed. It says whether either had happened.
    bool cancel_quit();

    /// Runs a loading frame, and returns true, until the pipelines and the first models are there. The game takes no
    /// part in those. It returns promptly, for a loop that has more to do than `wait`.
    bool load();
    /// Blocks until the next frame is due, which for the first is when `load` is done.
    void wait();
    /// One frame: the five stages below, in order.
    void tick();

    void drain_inputs();
    void run_app_update();
    void begin_render_frame();
    void run_scheduler();
    void end_render_frame();

    /// Writes the files that the settings ask for, and shuts everything down in the reverse of its starting.
    Result<> finish();

private:
    struct Parts;
    explicit Engine(std::unique_ptr<Parts> parts);
    std::unique_ptr<Parts> parts_;
};

}  // namespace tactus
