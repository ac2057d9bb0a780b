#pragma once

#include <tactus/frame/lane.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/detail/levels.hpp>
#include <tactus/render/detail/texture_streamer.hpp>

namespace tactus::render {

/// Gives the TextureStreamer its pool.
class TextureLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override {
        gpu_ = &services.get<Gpu>();
        return {};
    }
    LaneResult execute(LaneContext& context) override {
        gpu_->device().resident<TextureStreamer>().pool_bytes = texture_levels[context.level].bytes();
        return {};
    }

private:
    Gpu* gpu_ = nullptr;
};

}  // namespace tactus::render
