#pragma once

#include <string>
#include <vector>

#include <tactus/assets/asset.hpp>

namespace tactus {

class Assets;
namespace gpu {
class Shaders;
}

/// The service that keeps a game's WGSL files defined on the Gpu, under their paths among the assets, as they change.
class ShaderFiles {
public:
    static constexpr bool open_to_lanes = true;

    ShaderFiles(Assets& assets, gpu::Shaders& shaders) : assets_(assets), shaders_(shaders) {}

    /// Starts reading the file, and those that it includes, unless it has already. One that is missing is logged.
    void request(std::string_view path);
    /// The same, and waits until it is defined.
    void load(std::string_view path);
    /// Whether it was requested, and is neither defined nor known to be missing.
    bool pending(std::string_view path) const;
    bool any_pending() const;
    void wait_all();
    /// Once a frame, which the render plugin sees to.
    void update();

private:
    struct File {
        std::string name;
        Asset<std::string> text;
        std::uint64_t version = 0;

        bool is_pending() const;
        bool is_outdated() const;
    };

    void request_includes(std::size_t index);

    Assets& assets_;
    gpu::Shaders& shaders_;
    std::vector<File> files_;
};

}  // namespace tactus
