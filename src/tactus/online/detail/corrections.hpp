#pragma once

#include <tactus/scene/detail/hierarchy.hpp>
#include <tactus/scene/detail/interpolator.hpp>

namespace tactus::online {

/// Hides wrong guesses from the player, and changes nothing that a tick sees.
class Corrections {
public:
    explicit Corrections(World& world);
    Corrections(const Corrections&) = delete;
    ~Corrections();

    /// Around a rollback, both at the same tick. What has moved between them is drawn where it was, and glides over.
    void before_rollback() { look(false); }
    void after_rollback() { look(true); }
    /// After each frame's ticks. The numbers are those of the present tick, and of the first that is not final.
    void update(Duration passed, std::uint64_t present, std::uint64_t confirmed);

private:
    struct Seen {
        Entity entity;
        Vec3 position{0};
        Quat rotation{1, 0, 0, 0};
        std::uint32_t snaps = 0;
    };
    /// A cosmetic child of an entity that a tick has despawned. It waits, hidden, in case that was a wrong guess.
    struct Waiting {
        Entity child, parent;
        Transform place;
        std::vector<Entity> hidden;
        std::uint64_t until;
    };

    void look(bool smooths);
    void fade_offsets(Duration passed);
    void set_aside(Entity child, std::uint64_t until);
    void review_waiting(std::uint64_t confirmed);

    World& world_;
    detail::Interpolator& interpolator_;
    detail::Hierarchy& hierarchy_;
    Watcher transforms_;
    /// By slot.
    std::vector<Seen> seen_;
    std::vector<Waiting> waiting_;
};

}  // namespace tactus::online
