#include <algorithm>

#include <tactus/frame/frame_history.hpp>

namespace tactus {

void FrameHistory::add(const Frame& frame) {
    if (frames_.size() < capacity) {
        frames_.push_back(frame);
    } else {
        frames_[oldest_] = frame;
        oldest_ = (oldest_ + 1) % capacity;
    }
}

std::vector<control::Decision> FrameHistory::decisions(const control::Governor& governor) const {
    std::vector<control::Decision> kept = governor.journal();
    const std::uint64_t first = frames_.empty() ? 0 : (*this)[0].number;
    std::erase_if(kept, [&](const control::Decision& decision) {
        return decision.frame < first || decision.cause == control::Cause::start;
    });
    return kept;
}

}  // namespace tactus
