#include "outline.hpp"

#include <algorithm>

#include <tactus/scene/lights.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "edits.hpp"
#include "labels.hpp"
#include "prefab_visit.hpp"

namespace tactus::editor {

std::span<const Outline::Row> Outline::rows() {
    if (revision_ != document_.outline_revision()) {
        revision_ = document_.outline_revision();
        build_tree();
    }
    if (!listed_) {
        listed_ = true;
        list_rows();
    }
    return rows_;
}

void Outline::search(std::string_view wanted) {
    listed_ = listed_ && wanted == wanted_;
    wanted_ = wanted;
}

std::string Outline::key_of(Entity entity) const {
    const std::string_view id = document_.world().resource<Scenes>().id_of(entity);
    return id.empty() ? "/" + std::to_string(entity.bits()) : std::string(id);
}

void Outline::set_open(Entity entity, bool open) {
    if (open ? open_.insert(key_of(entity)).second : open_.erase(key_of(entity)) != 0) listed_ = false;
}

std::optional<std::size_t> Outline::reveal(Entity entity) {
    const World& world = document_.world();
    Entity top = entity;
    while (const Entity parent = parent_of(world, top)) set_open(top = parent, true);
    if (world.resource<Scenes>().id_of(top).empty()) set_open({}, true);
    const std::span<const Row> all = rows();
    const auto found = std::ranges::find(all, entity, &Row::entity);
    return found == all.end() ? std::nullopt : std::optional<std::size_t>(found - all.begin());
}

void Outline::build_tree() {
    const World& world = document_.world();
    std::vector<std::uint32_t> node_of;
    const auto node = [&](Entity entity) -> std::uint32_t& {
        const std::size_t index = std::size_t{entity.slot()} * 2 + entity.simulated();
        if (index >= node_of.size()) node_of.resize(index * 2 + 2);
        return node_of[index];
    };
    const auto add = [&](Entity entity) {
        if (node(entity) != 0) return;
        node(entity) = static_cast<std::uint32_t>(nodes_.size());
        nodes_.push_back({entity});
    };
    nodes_.assign(1, {});
    std::ranges::for_each(world.resource<Scenes>().entities(), add);
    scene_size_ = nodes_.size() - 1;
    const auto heading = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    world.each([&](Entity entity, With<Transform>, Without<Backdrop>) { add(entity); });
    world.each([&](Entity entity, With<Sun>, Without<Backdrop>) { add(entity); });
    if (nodes_.size() == heading + 1) nodes_.pop_back();

    for (auto index = static_cast<std::uint32_t>(nodes_.size()); index-- > 1;) {
        const Entity parent = parent_of(world, nodes_[index].entity);
        Node& above = nodes_[parent ? node(parent) : index > heading ? heading : 0];
        nodes_[index].next = std::exchange(above.first_child, index);
    }
    listed_ = false;
}

void Outline::list_rows() {
    rows_.clear();
    if (!wanted_.empty()) {
        for (const Node& node : nodes_) {
            if (node.entity && matches(label_of(document_.world(), node.entity), wanted_))
                rows_.push_back({node.entity});
        }
        return;
    }
    // For each depth, the next node to list there.
    std::vector<std::uint32_t> pending{nodes_[0].first_child};
    while (!pending.empty()) {
        if (pending.back() == 0) {
            pending.pop_back();
            continue;
        }
        const Node& node = nodes_[pending.back()];
        pending.back() = node.next;
        const bool has_children = node.first_child != 0, open = has_children && open_.contains(key_of(node.entity));
        rows_.push_back({node.entity, static_cast<std::uint32_t>(pending.size() - 1), has_children, open});
        if (open) pending.push_back(node.first_child);
    }
}

}  // namespace tactus::editor
