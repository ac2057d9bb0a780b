#pragma once

#include <deque>
#include <filesystem>

#include <tactus/tactus.hpp>

namespace tactus::tests {

/// Does, over and over, all that takes memory and should give it back.
class Churn {
public:
    /// After this many frames the world is as large as it was before them.
    static constexpr std::uint64_t cycle_frames = 256;

    /// Writes its assets into the root of the world's Assets.
    explicit Churn(World& world);
    void update(std::uint64_t frame);
    void tick();
    /// How much it has done.
    std::string tally() const;

private:
    void write(const std::string& name, std::string_view content) const;
    void stream_textures(std::uint64_t frame);
    void spawn_cosmetic(std::uint64_t frame);
    void change_assets(std::uint64_t frame);
    void change_quality(std::uint64_t step);

    World& world_;
    Assets& assets_;
    Asset<ModelData> edited_;
    std::uint64_t version_before_edit_ = 0;
    std::string made_name_;
    std::deque<Entity> cosmetic_;
    std::uint64_t texture_bytes_ = 0;
    std::uint64_t spawns_ = 0, reloads_ = 0, modes_ = 0, streams_ = 0, levels_ = 0;
};

}  // namespace tactus::tests
