#pragma once

#include <functional>
#include <memory>

namespace tactus::bench {

/// Ogre-Next on its NULL renderer. There can be only one at a time.
class OgreCubes {
public:
    struct Scene {
        std::function<void()> run;
        std::function<double()> checksum;
    };

    OgreCubes();
    ~OgreCubes();
    /// A scene of its own, whose run is `frames` frames.
    Scene add_scene(std::size_t cubes, unsigned threads, int frames);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tactus::bench
