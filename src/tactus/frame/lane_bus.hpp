#pragma once

#include <algorithm>
#include <vector>

#include <tactus/core/error.hpp>
#include <tactus/core/type.hpp>

namespace tactus {

class World;

/// The read side of lanes: at most one View of each type, borrowed until the end of the frame or tick.
class LaneBus {
public:
    /// Null if nothing has published one in this frame or tick.
    template <class View>
    const View* find() const {
        const TypeIndex type = type_index<View>();
        return type < views_.size() ? static_cast<const View*>(views_[type]) : nullptr;
    }

    template <class View>
    const View& get() const {
        const View* view = find<View>();
        if (!view) misuse("nothing has put {} on the bus", type_name<View>());
        return *view;
    }

    /// Lanes get the bus as const, so only flows and the engine can publish.
    template <class View>
    void publish(const View& view) {
        static_assert(!std::is_same_v<View, World>, "lanes may not see the World: project a View of it");
        publish(type_index<View>(), &view);
    }
    template <class View>
    void publish(const View&&) = delete;

    /// Several threads may publish at once, each to a different type, if that has been published before.
    void publish(TypeIndex type, const void* view) {
        if (type >= views_.size()) views_.resize(type + 1);
        views_[type] = view;
    }
    void clear() { std::ranges::fill(views_, nullptr); }

private:
    std::vector<const void*> views_;
};

}  // namespace tactus
