#include <tactus/gpu/detail/target_pool.hpp>

namespace tactus::gpu {

void TargetPool::provide(Device& device, const FrameGraph& graph) {
    for (Entry& entry : entries_) {
        entry.allocated = entry.reserved = false;
        ++entry.idle_frames;
    }
    views_.clear();
    for (const TextureDescription& wanted : graph.allocations()) {
        views_.push_back(claim(device, wanted, &Entry::allocated).texture.view);
    }
    for (const TextureDescription& wanted : graph.reserved()) claim(device, wanted, &Entry::reserved);
    std::erase_if(entries_, [&](const Entry& entry) { return entry.idle_frames > patience_; });
    patience_ = usual_patience;
}

TargetPool::Entry& TargetPool::claim(Device& device, const TextureDescription& description, bool Entry::* purpose) {
    auto entry = entries_.begin();
    while (entry != entries_.end() && ((*entry).*purpose || entry->texture.description != description)) ++entry;
    Entry& claimed = entry == entries_.end() ? entries_.emplace_back(device.texture("transient", description)) : *entry;
    claimed.*purpose = true;
    claimed.idle_frames = 0;
    return claimed;
}

}  // namespace tactus::gpu
