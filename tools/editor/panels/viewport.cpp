#include <algorithm>

#include "../arranging.hpp"
#include "../edits.hpp"
#include "../extent.hpp"
#include "brush_tool.hpp"
#include "grip_tool.hpp"
#include "imgui_bridge.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

class ViewportPanel final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        const Rect area = space_.layout.viewport;
        if (area.empty()) return;
        ImGui::InvisibleButton("scene", area.size(), ImGuiButtonFlags_MouseButtonMask_);
        const bool hovered = ImGui::IsItemHovered(), active = ImGui::IsItemActive(),
                   released = ImGui::IsItemDeactivated();
        accept_assets();
        space_.flying = false;
        const bool steerable =
            space_.uses_own_camera() && (space_.play.state() != PlayMode::State::playing || space_.free_camera);
        const bool painting = space_.editing() && space_.painting;
        const Entity marked = space_.editing() ? draw_markers(space_) : Entity{};
        const bool gripping = grips_.use(hovered && !drag_);
        const bool boxing = !painting && !drag_ && !gripping && select_with_box(active);
        if (steerable && !drag_ && !gripping) steer(hovered, active, !painting && !boxing);
        const bool manipulating = manipulate(hovered && !gripping) || gripping;
        if (painting) brush_.use(hovered);
        if (released && !manipulating && !painting && is_click() && space_.play.state() != PlayMode::State::playing)
            select(marked);

        draw_tools();
        draw_captions(space_);
        if (space_.uses_own_camera()) draw_compass(space_.camera, {area.max.x - px(48), area.min.y + px(48)});
        if (space_.editing() && space_.play.tweaks() > 0) offer_tweaks();
    }

private:
    struct Drag {
        GizmoDrag gizmo;
        std::vector<Entity> entities;
        std::vector<Transform> starts;
        std::vector<Affine> parents;
        bool cancelled = false;
        std::optional<CornerSnap> corners;
        /// How far the entities had moved when the corners were found.
        Vec3 shift_at_corners{0};
    };

    static bool is_click() {
        return ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
               ImGui::GetIO().MouseDragMaxDistanceSqr[0] < px(4) * px(4);
    }

    /// Returns whether the left button is the box's.
    bool select_with_box(bool active) {
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
            box_start_ = active && io.KeyCtrl && space_.editing() ? std::optional(mouse()) : std::nullopt;
        if (!box_start_) return false;
        const Rect box{glm::min(*box_start_, mouse()), glm::max(*box_start_, mouse())};
        ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colours::faded(colours::accent, 40));
        ImGui::GetWindowDrawList()->AddRect(box.min, box.max, colours::accent);
        if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return true;
        box_start_.reset();
        if (is_click()) return false;
        std::vector<Entity> chosen = space_.entities_in(box);
        if (io.KeyShift)
            chosen.insert(chosen.begin(), document_.selection.all().begin(), document_.selection.all().end());
        document_.selection.set(std::move(chosen));
        return true;
    }

    void steer(bool hovered, bool active, bool has_left_button) {
        const ImGuiIO& io = ImGui::GetIO();
        ViewCamera& camera = space_.camera;
        if (hovered) camera.zoom(io.MouseWheel);
        if (!active || ImGui::IsItemActivated()) return;
        const Vec2 motion = io.MouseDelta;
        const bool drags = (has_left_button || io.KeyAlt) && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(4));
        if (ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
            space_.flying = true;
            camera.look(motion / px(260));
            const auto held = [&window = world_.resource<Window>()](Key more, Key less) {
                return int{is_key_down(window, more)} - int{is_key_down(window, less)};
            };
            const Vec3 move(held(Key::d, Key::a), held(Key::e, Key::q), held(Key::w, Key::s));
            camera.fly(move * std::min(io.DeltaTime, 0.2F) * std::max(camera.distance, 3.0F) *
                       (io.KeyShift ? 3.0F : 0.8F));
        } else if (ImGui::IsMouseDown(ImGuiMouseButton_Middle) || (io.KeyShift && drags)) {
            camera.pan(motion / space_.layout.viewport.size().y);
        } else if (drags) {
            camera.orbit(motion / px(180));
        }
    }

    void begin_drag(const Gizmo& gizmo, Handle handle) {
        drag_ = {GizmoDrag(gizmo, handle, mouse())};
        box_start_.reset();
        for (const Entity entity : topmost(world_, document_.selection.all())) {
            if (!world_.has<Transform>(entity) || space_.aids.covers(space_.aids.locked, entity)) continue;
            const Entity parent = parent_of(world_, entity);
            drag_->entities.push_back(entity);
            drag_->starts.push_back(world_.get<const Transform>(entity));
            drag_->parents.push_back(parent ? world_transform(world_, parent) : Affine{});
        }
    }

    void continue_drag() {
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsKeyPressed(ImGuiKey_Escape) && !drag_->cancelled) {
            drag_->cancelled = true;
            document_.cancel_gesture();
        }
        // A click on a handle that moves nothing must not snap anything either.
        if (drag_->cancelled || !ImGui::IsMousePosValid() || io.MouseDragMaxDistanceSqr[0] < 4) return;
        drag_->gizmo.update(mouse(), space_.snapping != io.KeyCtrl ? space_.snap : Snap{});
        std::vector<Transform> moved(drag_->entities.size());
        for (std::size_t i = 0; i < moved.size(); ++i)
            moved[i] = drag_->gizmo.moved(drag_->starts[i], drag_->parents[i]);
        if (space_.tool == Tool::move && ImGui::IsKeyDown(ImGuiKey_V) && !moved.empty()) snap_corners(moved);
        static constexpr std::array labels{"Move", "Rotate", "Scale"};
        space_.session.report(
            set_transforms(document_, labels[std::to_underlying(space_.tool)], drag_->entities, moved));
        ImGui::SetTooltip("%s", drag_->gizmo.amount().c_str());
    }

    void snap_corners(std::span<Transform> moved) {
        const auto shift_to = [&](const Transform& first) {
            return drag_->parents[0].direction(first.position - drag_->starts[0].position);
        };
        if (!drag_->corners) {
            drag_->corners.emplace(world_, drag_->entities);
            drag_->shift_at_corners = shift_to(world_.get<const Transform>(drag_->entities[0]));
        }
        const Vec3 shift = shift_to(moved[0]) - drag_->shift_at_corners;
        const float reach = px(24) * space_.projector().metres_per_pixel(drag_->parents[0].point(moved[0].position));
        const Vec3 correction = drag_->corners->adjusted(shift, reach) - shift;
        for (std::size_t i = 0; i < moved.size(); ++i)
            moved[i].position = to_millimetres(moved[i].position + drag_->parents[i].inverse().direction(correction));
    }

    /// Returns whether the mouse is the gizmo's in this frame.
    bool manipulate(bool hovered) {
        std::optional<Gizmo> gizmo = space_.gizmo();
        const bool was_dragging = drag_.has_value();
        if (!gizmo || !ImGui::IsMouseDown(ImGuiMouseButton_Left)) drag_.reset();
        if (!gizmo) return was_dragging;
        const bool clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left), free = clicked || !ImGui::IsAnyMouseDown();
        std::optional<Handle> lit =
            hovered && free && !ImGui::GetIO().KeyAlt ? gizmo->handle_at(mouse()) : std::nullopt;
        if (lit && clicked) begin_drag(*gizmo, *lit);
        if (drag_) {
            continue_drag();
            gizmo = space_.gizmo();
            lit = drag_->gizmo.handle();
        }
        if (gizmo) draw_gizmo(*gizmo, lit, drag_.has_value());
        return was_dragging;
    }

    void select(Entity marked) {
        const Entity hit = marked ? marked : space_.entity_at(mouse());
        const Entity owner = owner_of(world_, hit);
        Selection& selection = document_.selection;
        if (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift) {
            selection.toggle(owner);
        } else {
            // An instance is taken whole, and a second click reaches into it.
            selection.set({selection.primary() == owner ? hit : owner});
        }
        space_.reveal_selection = true;
    }

    void accept_assets() {
        if (!space_.editing() || !ImGui::BeginDragDropTarget()) return;
        constexpr ImGuiDragDropFlags flags =
            ImGuiDragDropFlags_AcceptBeforeDelivery | ImGuiDragDropFlags_AcceptNoDrawDefaultRect;
        if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(asset_payload, flags)) {
            const auto [point, normal] = space_.surface_at(mouse());
            const Vec3 aside =
                glm::normalize(glm::cross(normal, std::abs(normal.y) < 0.9F ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
            const Vec3 across = glm::cross(normal, aside);
            const Projector projector = space_.projector();
            ImDrawList& list = *ImGui::GetWindowDrawList();
            for (int step = 0; step < 32; ++step) {
                const float angle = glm::radians(11.25F) * static_cast<float>(step),
                            radius = px(26) * projector.metres_per_pixel(point);
                list.PathLineTo(projector.pixel(point + (aside * std::cos(angle) + across * std::sin(angle)) * radius)
                                    .value_or(mouse()));
            }
            list.PathStroke(colours::accent, px(2), ImDrawFlags_Closed);
            if (payload->IsDelivery()) {
                space_.later([this, point, normal, path = std::string(static_cast<const char*>(payload->Data))] {
                    space_.reveal_selection = true;
                    return add_asset(document_, path, point, normal);
                });
            }
        }
        ImGui::EndDragDropTarget();
    }

    void draw_tools() {
        const auto flip = [](Icon icon, const char* explanation, bool& on) {
            on ^= icon_button(icon, explanation, on);
            ImGui::SameLine(0, px(2));
        };
        const Rect area = space_.layout.viewport;
        if (space_.editing()) {
            tray("tools", area.min + px(10, 10), [&] {
                const auto tool = [&](Icon icon, const char* explanation, Tool which) {
                    if (icon_button(icon, explanation, space_.tool == which && !space_.painting)) space_.choose(which);
                    ImGui::SameLine(0, px(2));
                };
                tool(Icon::move, "Move  (W)", Tool::move);
                tool(Icon::rotate, "Rotate  (E)", Tool::rotate);
                tool(Icon::scale, "Scale  (R)", Tool::scale);
                flip(Icon::brush, "Paint with a piece of a kit  (B)", space_.painting);
                ImGui::SameLine(0, px(12));
                space_.local_axes ^= space_.local_axes ? icon_button(Icon::local_axes, "The entity's own axes  (X)")
                                                       : icon_button(Icon::world_axes, "The world's axes  (X)");
                ImGui::SameLine(0, px(2));
                flip(Icon::magnet, "Snap  (or hold Ctrl)", space_.snapping);
                if (space_.snapping) draw_snap_step();
                flip(Icon::grid, "Grid  (G)", space_.grid);
                flip(Icon::collider, "Colliders", space_.colliders);
                flip(Icon::path, "Navigation mesh and paths", space_.navigation);
                flip(Icon::light, "Work light  (L)", space_.aids.work_light);
                flip(Icon::point, "Handles of colliders, lights and joints  (J)", space_.handles);
            });
            if (space_.painting) tray("brush", area.min + px(10, 50), [&] { brush_.draw_options(); });
        } else if (space_.play.state() == PlayMode::State::paused || !space_.game_focused || space_.free_camera) {
            tray("watching", {area.min.x + px(10), area.max.y - px(44)}, [&] {
                flip(Icon::camera, "Look through the editor's camera", space_.free_camera);
                flip(Icon::collider, "Colliders", space_.colliders);
                flip(Icon::path, "Navigation mesh and paths", space_.navigation);
            });
            draw_timeline(space_, {{area.min.x + px(114), area.max.y - px(44)}, area.max - px(10, 10)});
        }
    }

    void draw_snap_step() {
        const std::array steps{&space_.snap.move, &space_.snap.rotate, &space_.snap.scale};
        static constexpr std::array formats{"%g m", "%g°", "× %g"};
        const auto tool = std::to_underlying(space_.tool);
        ImGui::SetNextItemWidth(px(58));
        ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (px(28) - ImGui::GetFontSize()) / 2);
        ImGui::DragFloat("##step", steps[tool], *steps[tool] / 50, 0.001F, 180, formats[tool],
                         ImGuiSliderFlags_AlwaysClamp);
        ImGui::PopStyleVar();
        ImGui::SameLine(0, px(2));
    }

    void offer_tweaks() {
        const Rect area = space_.layout.viewport;
        tray("tweaks", {area.min.x + px(10), area.max.y - px(40)}, [&] {
            ImGui::AlignTextToFramePadding();
            write("  Stop has undone what you changed while playing.");
            ImGui::SameLine();
            if (coloured_button("Apply it to the scene", colours::accent))
                space_.later([this] { return space_.play.keep_tweaks(); });
            ImGui::SameLine(0, px(3));
            if (ImGui::Button("Forget it")) space_.play.forget_tweaks();
        });
    }

    std::optional<Drag> drag_;
    std::optional<Vec2> box_start_;
    BrushTool brush_{space_};
    GripTool grips_{space_};
};

}  // namespace

std::unique_ptr<Panel> make_viewport(Workspace& workspace) { return std::make_unique<ViewportPanel>(workspace); }

}  // namespace tactus::editor
