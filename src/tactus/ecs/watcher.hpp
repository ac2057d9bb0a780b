#pragma once

#include <memory>

#include <tactus/core/function_ref.hpp>
#include <tactus/ecs/page_view.hpp>

namespace tactus {

class World;
namespace detail {
struct ChangeList;
}

struct WatchOptions {
    /// Also report rows that only changed place, and pages that shrank or are gone: what a mirror of the pages needs.
    bool moves = false;
    bool simulated_only = false;
};

/// Collects the rows in which one component was added or handed out for writing. Unchanged rows cost it
/// nothing, and each watcher sees each change once. At first every row counts as changed. From `World::watch`.
class Watcher {
public:
    Watcher() = default;
    Watcher(Watcher&&) = default;
    Watcher& operator=(Watcher&& other) noexcept {
        std::swap(world_, other.world_);
        std::swap(list_, other.list_);
        return *this;
    }
    ~Watcher();

    /// Visits each page with changes since the last drain. What `visit` writes to those rows does not count again.
    void drain(FunctionRef<void(const PageView& page, const RowMask& changed)> visit);
    /// Forgets the changes.
    void skip();

private:
    template <class...>
    friend class Query;
    friend class World;
    Watcher(const World& world, std::shared_ptr<detail::ChangeList> list) : world_(&world), list_(std::move(list)) {}

    const World* world_ = nullptr;
    std::shared_ptr<detail::ChangeList> list_;
};

}  // namespace tactus
