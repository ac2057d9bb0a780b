#pragma once

#include <tactus/navigation/detail/funnel.hpp>

namespace tactus::navigation {

/// A* over a mesh's polygons, and keeps its memory for the next search.
///
/// Each node has the last corner that its way turned at, and the cone that can be seen from there. So its cost is close
/// to that of the tight path, however large or thin the polygons are.
class Search {
public:
    /// To the goal's spot or, if that cannot be reached, to the nearest one that can.
    void find_path(const Mesh& mesh, const Spot& start, Vec3 goal, const Spot& goal_spot, NavPath& path);

    /// Spreads backwards from `end` until it has reached all the starts that it can, which are on its island.
    void spread(const Mesh& mesh, const Spot& end, std::span<const Spot> starts);
    /// After that, on any thread, with the memory of another search. False if the start was not reached.
    bool path_from(const Mesh& mesh, const Spot& start, Search& helper, std::vector<NavCorner>& corners) const;

private:
    struct Node {
        Vec2 root, left, right;
        /// The cost up to the root, and the least for a way through this polygon.
        float cost, estimate;
        PolygonRef parent;
        /// The index of the parent's portal or, with `by_link`, of its crossing.
        std::uint32_t way_in;
        /// The other members count if it is the search's own.
        std::uint32_t search = 0;
        bool by_link, closed;
    };
    struct Open {
        float estimate = 0;
        PolygonRef polygon = no_polygon;
    };

    void begin(const Mesh& mesh, const Spot& start);
    /// Closes the next polygon. It is `no_polygon` when none is left.
    PolygonRef close_next(const Mesh& mesh);
    /// With no goal, it follows links backwards.
    void expand(const Mesh& mesh, PolygonRef polygon, const Vec2* goal);
    void offer(Node& known, PolygonRef polygon, const Node& node);
    void replace_least(Open entry);
    /// Unless it is to close `every_polygon` on the way, it passes over dead ends.
    bool reach(const Mesh& mesh, const Spot& start, const Spot& end, bool every_polygon);
    bool is_closed(const Mesh& mesh, PolygonRef polygon) const;
    /// From `polygon` back to where the search began.
    void trace(const Mesh& mesh, PolygonRef polygon, bool reversed, std::vector<Gate>& gates) const;

    std::vector<Node> nodes_;
    /// A binary heap. The standard library's differ in the order of equal estimates.
    std::vector<Open> open_;
    /// The best of the last ones offered. It is often the next to be closed, and then never enters the heap.
    Open next_;
    std::vector<PolygonRef> closed_;
    std::uint32_t search_ = 0;
    Spot origin_;
    PolygonRef end_ = no_polygon;
    Funnel funnel_;
};

/// Lends searches to threads.
class SearchPool {
public:
    void with_search(FunctionRef<void(Search&)> use);

private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<Search>> spare_;
};

/// Where a path from this polygon to the goal ends, unless one-way links bar it.
Spot end_for(const Mesh& mesh, PolygonRef start, Vec3 goal, const Spot& goal_spot);

}  // namespace tactus::navigation
