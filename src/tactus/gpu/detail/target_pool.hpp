#pragma once

#include <list>

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>

namespace tactus::gpu {

/// The real textures behind a frame graph's transient ones.
class TargetPool {
public:
    /// Finds or makes what `graph` allocates and reserves, and releases what has long been wanted by neither.
    /// Unless it is to `full_speed`, it makes at most one texture that is only reserved, and the others in later
    /// frames.
    void provide(Device& device, const FrameGraph& graph, bool full_speed);
    const Texture& texture(std::size_t allocation) const { return *allocated_[allocation]; }
    /// When the screen changes size, most targets will never be wanted again.
    void release_idle() { idle_limit_ = 0; }

private:
    struct Entry {
        Texture texture;
        bool allocated = false, reserved = false;
        std::uint32_t idle_frames = 0;
    };

    /// Null if there is no such texture that is free for the purpose.
    Entry* claim(const TextureDescription& description, bool Entry::* purpose);

    static constexpr std::uint32_t usual_idle_limit = 120;
    std::uint32_t idle_limit_ = usual_idle_limit;
    std::list<Entry> entries_;
    std::vector<const Texture*> allocated_;
};

}  // namespace tactus::gpu
