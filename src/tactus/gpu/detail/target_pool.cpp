#include <tactus/gpu/detail/target_pool.hpp>

namespace tactus::gpu {

void TargetPool::provide(Device& device, const FrameGraph& graph, bool full_speed) {
    for (Entry& entry : entries_) {
        entry.allocated = entry.reserved = false;
        ++entry.idle_frames;
    }
    allocated_.clear();
    bool made = false;
    const auto make = [&](const TextureDescription& wanted, bool Entry::* purpose) {
        made = true;
        entries_.emplace_back(device.texture("transient", wanted)).*purpose = true;
        return &entries_.back();
    };
    for (const TextureDescription& wanted : graph.allocations()) {
        const Entry* found = claim(wanted, &Entry::allocated);
        allocated_.push_back(&(found ? found : make(wanted, &Entry::allocated))->texture);
    }
    for (const TextureDescription& wanted : graph.reserved()) {
        if (!claim(wanted, &Entry::reserved) && (full_speed || !made)) make(wanted, &Entry::reserved);
    }
    std::erase_if(entries_, [&](const Entry& entry) { return entry.idle_frames > idle_limit_; });
    idle_limit_ = usual_idle_limit;
}

TargetPool::Entry* TargetPool::claim(const TextureDescription& description, bool Entry::* purpose) {
    for (Entry& entry : entries_) {
        if (entry.*purpose || entry.texture.description != description) continue;
        entry.*purpose = true;
        entry.idle_frames = 0;
        return &entry;
    }
    return nullptr;
}

}  // namespace tactus::gpu
