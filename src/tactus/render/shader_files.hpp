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
    ShaderFiles(Assets& assets, gpu::Shaders& shaders) : assets_(assets), shaders_(shaders) {}

    /// Reads the file, and those that it includes, unless it has already. One that is missing is logged.
    void load(std::string_view path);
    /// Once a frame, which the render plugin sees to.
    void update();

private:
    struct File {
        std::string name;
        Asset<std::string> text;
        std::uint64_t version = 0;
    };

    Assets& assets_;
    gpu::Shaders& shaders_;
    std::vector<File> files_;
};

}  // namespace tactus
