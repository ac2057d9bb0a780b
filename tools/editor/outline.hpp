#pragma once

#include <set>

#include "document.hpp"

namespace tactus::editor {

/// The lines of the hierarchy panel. They are worked out when something changes, and not in every frame.
class Outline {
public:
    struct Row {
        /// Null for the heading over what the game's code has spawned.
        Entity entity;
        std::uint32_t depth = 0;
        bool has_children = false, open = false;
    };

    explicit Outline(const Document& document) : document_(document) {}

    /// With something to search for, they are a flat list of the entities whose labels have it.
    std::span<const Row> rows();
    /// How many entities the scene has, as of the last `rows`.
    std::size_t scene_size() const { return scene_size_; }

    void search(std::string_view wanted);
    void set_open(Entity entity, bool open);
    /// Opens the entity's ancestors, and returns its row if it has one.
    std::optional<std::size_t> reveal(Entity entity);
    /// For changes that the document does not know of, as when the game runs.
    void refresh() { revision_.reset(); }

private:
    struct Node {
        Entity entity;
        std::uint32_t first_child = 0, next = 0;
    };

    void build_tree();
    void list_rows();
    /// Stays the same when an undo gives the entity a new handle.
    std::string key_of(Entity entity) const;

    const Document& document_;
    std::optional<std::uint64_t> revision_;
    /// The first stands for the top of the hierarchy.
    std::vector<Node> nodes_;
    std::size_t scene_size_ = 0;
    std::vector<Row> rows_;
    bool listed_ = false;
    std::string wanted_;
    std::set<std::string> open_;
};

}  // namespace tactus::editor
