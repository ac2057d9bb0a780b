#pragma once

#include <tactus/frame/lane.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/gpu.hpp>

namespace tactus::render {

/// A lane whose residents keep what its passes draw, such as shadow maps. They take it for drawn as soon as a pass is
/// added, so they have to hear when the lane fails and its passes are taken back.
class GpuLane : public Lane {
public:
    LaneResult initialize(const Services& services) final;
    LaneResult execute(LaneContext& context) final;
    void cleanup() final;

private:
    /// Whatever could hitch later. Both report a failure by throwing.
    virtual void make_residents(Gpu& gpu) = 0;
    virtual void add_passes(gpu::Device& device, LaneContext& context) = 0;

    Gpu* gpu_ = nullptr;
    bool unfinished_ = false;
};

}  // namespace tactus::render
