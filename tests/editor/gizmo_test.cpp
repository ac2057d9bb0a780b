#include "edited_game.hpp"

namespace tactus::tests {
namespace {

using editor::Gizmo;
using editor::GizmoDrag;
using editor::Handle;
using editor::Tool;

Gizmo gizmo_at(Vec3 origin, Tool tool, const editor::ViewCamera& camera = {}) {
    const PosedCamera posed = camera.posed(2);
    return {{Viewpoint::of(posed.camera, posed.pose, 2), {{100, 50}, {900, 450}}}, tool, origin};
}

/// Takes the handle that shows at one point of the world, and drags it through the others.
GizmoDrag dragged(const Gizmo& gizmo, Handle expected, Vec3 from, const std::vector<Vec3>& through,
                  editor::Snap snap = {}) {
    const auto pixel = [&](Vec3 offset) { return gizmo.projector.pixel(gizmo.origin + offset).value(); };
    EXPECT_EQ(gizmo.handle_at(pixel(from)), expected);
    GizmoDrag drag(gizmo, expected, pixel(from));
    for (const Vec3 point : through) drag.update(pixel(point), snap);
    return drag;
}

TEST(Gizmo, MovesWithThePointerAlongAnAxisOrInAPlane) {
    const Gizmo gizmo = gizmo_at({0.2F, 0.1F, 0}, Tool::move);
    const Transform start = Transform::at(gizmo.origin);
    const Vec3 on_x{gizmo.reach() * 0.8F, 0, 0}, on_floor = Vec3{0.37F, 0, 0.37F} * gizmo.reach();
    EXPECT_THAT(dragged(gizmo, Handle::x, on_x, {on_x + Vec3{1.2F, 0, 0}}).moved(start, {}).position,
                is_at(Vec3{1.4F, 0.1F, 0}));
    EXPECT_THAT(dragged(gizmo, Handle::zx, on_floor, {on_floor + Vec3{1, 0, -2}}).moved(start, {}).position,
                is_at(Vec3{1.2F, 0.1F, -2}));
    // Only the coordinate that is dragged goes to the grid.
    const Vec3 snapped =
        dragged(gizmo, Handle::x, on_x, {on_x + Vec3{1.2F, 0, 0}}, {.move = 0.5F}).moved(start, {}).position;
    EXPECT_FLOAT_EQ(snapped.x, 1.5F);
    EXPECT_EQ(snapped.y, 0.1F);
    EXPECT_EQ(gizmo.handle_at({110, 60}), std::nullopt);
}

TEST(Gizmo, ActsInTheWorldWhateverTheParent) {
    Transform turned{.position = {1, 2, 3}, .scale = {2, 2, -2}};
    turned.rotate_z(1);
    const Affine parent = turned.affine();
    const Transform child = Transform::at(parent.inverse().point({1, 0, 0}));

    const Gizmo mover = gizmo_at({1, 0, 0}, Tool::move);
    const Vec3 on_y{0, mover.reach() * 0.8F, 0};
    EXPECT_THAT(parent.point(dragged(mover, Handle::y, on_y, {on_y + Vec3{0, 1, 0}}).moved(child, parent).position),
                is_at(Vec3{1, 1, 0}));

    const Gizmo turner = gizmo_at({0, 0, 0}, Tool::rotate);
    const Vec3 on_ring = glm::normalize(Vec3{1, 0, 1}) * turner.reach();
    const Affine after =
        parent * dragged(turner, Handle::y, on_ring, {{1, 0, -0.9F}}, {.rotate = 15}).moved(child, parent).affine();
    const Quat quarter = glm::angleAxis(glm::radians(90.0F), Vec3{0, 1, 0});
    EXPECT_THAT(after.position(), is_at(Vec3{0, 0, -1}));
    EXPECT_THAT(after.axis(0), is_at(quarter * parent.axis(0)));
}

TEST(Gizmo, CountsWholeTurnsAndRollsARingThatIsSeenEdgeOn) {
    const Gizmo above = gizmo_at({}, Tool::rotate);
    const Vec3 on_ring = glm::normalize(Vec3{1, 0, 1}) * above.reach();
    EXPECT_EQ(dragged(above, Handle::y, on_ring, {{1, 0, -1}, {-1, 0, -1}, {-1, 0, 1}}, {.rotate = 15}).amount(),
              "270.0°");

    const Gizmo level = gizmo_at({}, Tool::rotate, {.yaw = 0, .pitch = 0});
    const Vec3 front = glm::normalize(Vec3{1, 0, 2}) * level.reach();
    EXPECT_GT(dragged(level, Handle::y, front, {front + Vec3{1, 0, 0}}).moved({}, {}).rotation.y, 0.1F);
    // An axis that points at the eye cannot be dragged.
    EXPECT_THAT(gizmo_at({}, Tool::move, {.yaw = 0, .pitch = 0}).shapes(),
                testing::Each(testing::Field(&Gizmo::Shape::handle, testing::Ne(Handle::z))));
}

TEST(Gizmo, ScalesInStepsAndNeverToNothing) {
    const Gizmo gizmo = gizmo_at({}, Tool::scale);
    const Vec3 tip{0, gizmo.reach(), 0};
    const Transform start{.scale = {1, 2, 3}};
    EXPECT_EQ(dragged(gizmo, Handle::y, tip, {tip * 1.55F}, {.scale = 0.25F}).moved(start, {}).scale, Vec3(1, 3, 3));
    EXPECT_GT(dragged(gizmo, Handle::y, tip, {-tip}).moved(start, {}).scale.y, 0);
    const Vec3 even = dragged(gizmo, Handle::centre, {}, {tip}).moved(start, {}).scale;
    EXPECT_GT(even.x, 1);
    EXPECT_THAT(even, is_at(start.scale * even.x));
}

TEST(ViewCamera, OrbitsItsTargetLooksFromItsEyeAndFrames) {
    editor::ViewCamera camera;
    const Vec3 eye = camera.eye();
    camera.look({0.5F, 0.2F});
    EXPECT_THAT(camera.eye(), is_at(eye));
    const Vec3 ahead = glm::normalize(camera.target - eye);
    camera.fly({0, 0, 2});
    EXPECT_THAT(camera.eye(), is_at(eye + 2.0F * ahead));

    const Bounds box{{90, 0, 0}, {110, 30, 5}};
    camera.frame(box);
    camera.orbit({1, -0.3F});
    const editor::Projector projector = gizmo_at({}, Tool::move, camera).projector;
    for (const Vec3 corner : {box.min, box.max}) EXPECT_TRUE(projector.area.contains(projector.pixel(corner).value()));
}

}  // namespace
}  // namespace tactus::tests
