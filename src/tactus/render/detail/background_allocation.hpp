#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include <tactus/gpu/device.hpp>

namespace tactus::render {

/// Buffers or textures that another thread makes, since a large one can take the driver milliseconds.
template <class Resources>
class BackgroundAllocation {
public:
    bool started() const { return shared_ != nullptr; }
    /// `make` is given the device, and returns the resources.
    template <class Make>
    void start(gpu::Device& device, bool at_once, Make make) {
        shared_ = std::make_shared<Shared>();
        const auto work = [shared = shared_, &device, make = std::move(make)] {
            shared->resources.emplace(make(device));
            shared->done = true;
            shared->done.notify_all();
        };
        if (at_once) return work();
        device.in_background(work);
    }
    /// Null until they have been made, unless it waits for that.
    Resources* get(bool wait) {
        if (shared_ && wait) shared_->done.wait(false);
        return shared_ && shared_->done && shared_->resources ? &*shared_->resources : nullptr;
    }
    /// Puts them in the place of `old` once they have been made, and can then be started again.
    void replace(gpu::Device& device, Resources& old, bool wait) {
        Resources* made = get(wait);
        if (!made) return;
        std::swap(old, *made);
        device.in_background([released = std::exchange(shared_, nullptr)] {});
    }

private:
    struct Shared {
        std::optional<Resources> resources;
        std::atomic<bool> done = false;
    };

    std::shared_ptr<Shared> shared_;
};

}  // namespace tactus::render
