#pragma once

#include <tactus/ecs/watcher.hpp>

namespace tactus::animation {

/// Writes the Transforms of the entities that are OnBone.
class Attachments {
public:
    explicit Attachments(World& world);

    /// In a tick the simulated entities, and otherwise the cosmetic ones whose parents have a new pose.
    void follow();

private:
    void follow(const PageView& page, const RowMask& rows, bool only_if_posed);

    World& world_;
    Watcher changed_, adopted_;
    /// A tick that looks for what only cosmetic entities have is told so in the log.
    bool ever_simulated_ = false;
    std::uint64_t rollbacks_seen_ = 0;
};

}  // namespace tactus::animation
