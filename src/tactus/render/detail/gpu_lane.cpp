#include <tactus/render/detail/gpu_lane.hpp>

namespace tactus::render {

LaneResult GpuLane::initialize(const Services& services) {
    gpu_ = &services.get<Gpu>();
    make_residents(*gpu_);
    return {};
}

LaneResult GpuLane::execute(LaneContext& context) {
    unfinished_ = true;
    add_passes(gpu_->device(), context);
    unfinished_ = false;
    return {};
}

void GpuLane::cleanup() {
    if (unfinished_) gpu_->device().note_skipped_passes();
    unfinished_ = false;
}

}  // namespace tactus::render
