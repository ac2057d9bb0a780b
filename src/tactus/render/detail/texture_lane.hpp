#pragma once

#include <tactus/frame/lane.hpp>
#include <tactus/render/detail/levels.hpp>

namespace tactus::render {

/// What the TextureStreamer may fill, from the next frame on.
struct TexturePool {
    std::uint64_t bytes = 0;
};

class TextureLane final : public Lane {
public:
    LaneResult execute(LaneContext& context) override {
        context.output<TexturePool>().bytes = texture_levels[context.level].bytes();
        return {};
    }
};

}  // namespace tactus::render
