#pragma once

#include <set>
#include <unordered_map>

#include <tactus/render/environment.hpp>

#include "document.hpp"

namespace tactus::editor {

/// What helps to see and pick while a scene is edited. None of it is in the scene or its history, and none counts in
/// play.
class ViewAids {
public:
    /// By id, so that they outlast an undo. Each covers its descendants.
    using Marks = std::set<std::string, std::less<>>;

    explicit ViewAids(const Document& document) : world_(document.world()) {}

    Marks hidden, locked;
    /// Lights everything evenly, in place of the scene's sky.
    bool work_light = false;
    /// What the engine sees, in place of the picture. It shows in play too.
    enum class Inspection : std::uint8_t { none, cost, shadows, probes } inspection = Inspection::none;
    /// The game's UI, which also shows while a piece of it is selected.
    bool ui = false;

    /// Marks them all or, if all are marked, none.
    void toggle(Marks& marks, std::span<const Entity> entities);
    bool covers(const Marks& marks, Entity entity) const;
    bool can_pick(Entity entity) const;

    /// Between a frame's transforms and its drawing, and after that.
    void before_drawing(bool editing);
    void after_drawing();

private:
    void hide(bool editing);

    World& world_;
    /// The poses that hide entities.
    std::unordered_map<Entity, Affine> shrunk_;
    std::optional<Environment> own_look_;
};

}  // namespace tactus::editor
