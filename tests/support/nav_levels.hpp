// Levels to navigate, as shapes in the world.
#pragma once

#include <tactus/assets/import/import.hpp>
#include <tactus/core/exact.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "support/nav_game.hpp"

namespace tactus::tests {

struct NavLevel {
    std::string name;
    std::vector<Shape> shapes;
};

/// Blocks of 16 m, each with something at an angle of its own: a house with two doors, a deck up stairs and a ramp with
/// room beneath it, crates and low beams, or a wall with pillars.
inline NavLevel generated_level(int blocks, std::uint64_t seed) {
    Random random(seed);
    NavLevel level{text("generated {} m", 16 * blocks)};
    const auto side = static_cast<float>(16 * blocks);
    level.shapes.push_back(Shape::box({side, 1, side}).at({side / 2, -0.5F, side / 2}));
    for (int block = 0; block < blocks * blocks; ++block) {
        const Vec3 middle{block % blocks * 16 + 8, 0, block / blocks * 16 + 8};
        const Quat facing = exact::angle_axis(random.chance(0.3F) ? 0 : random.between(0, 6.28F), {0, 1, 0});
        const auto add = [&](Vec3 at, Vec3 size, Quat tilt = {1, 0, 0, 0}) {
            level.shapes.push_back(Shape::box(size).at(middle + facing * at, facing * tilt));
        };
        const int kind = (block + block / blocks) % 4;
        if (kind == 0) {
            const float door = random.between(1.1F, 2), wing = 4 - door / 2;
            for (const float end : {-1.0F, 1.0F}) {
                add({4 * end, 1.5F, 0}, {0.3F, 3, 8.3F});
                for (const float half : {-1.0F, 1.0F}) add({half * (4 - wing / 2), 1.5F, 4 * end}, {wing, 3, 0.3F});
                add({0, 2.6F, 4 * end}, {door, 0.8F, 0.3F});
            }
        } else if (kind == 1) {
            constexpr int steps = 12;
            constexpr float height = 2.4F, rise = height / steps, tread = 0.3F;
            add({0, height - 0.1F, 0}, {4, 0.2F, 4});
            for (int step = 1; step < steps; ++step) {
                const float top = height - rise * static_cast<float>(step);
                add({0, top / 2, 2 + tread * (static_cast<float>(step) - 0.5F)}, {2, top, tread});
            }
            const float slope = random.between(0.5F, 0.7F), length = height / exact::sin(slope);
            const Quat tilt = exact::angle_axis(-slope, {1, 0, 0});
            add(Vec3{0, height, -2} + tilt * Vec3{0, -0.1F, -length / 2}, {2.5F, 0.2F, length}, tilt);
        } else if (kind == 2) {
            for (int crate = 0; crate < 5; ++crate) {
                const Vec3 size{random.between(0.5F, 2.5F), random.between(0.1F, 2), random.between(0.5F, 2.5F)};
                add({random.between(-5, 5), size.y / 2, random.between(-5, 5)}, size);
            }
            add({0, random.between(1, 2.6F), 0}, {8, 0.3F, 0.5F});
        } else {
            add({0, 1.5F, 0}, {13, 3, 0.4F});
            for (int pillar = 0; pillar < 4; ++pillar) add({3 * pillar - 4, 1.5F, 3}, {0.7F, 3, 0.7F});
        }
    }
    return level;
}

/// One mesh of all of a model's triangles.
inline NavLevel level_of_model(const std::filesystem::path& file) {
    NavGame game({.assets = {.root = file.parent_path(), .importers = standard_importers(), .watch = false}});
    auto& assets = game.world.resource<Assets>();
    const Asset<ModelData> handle = assets.model(file.filename().string());
    const ModelData& model = assets.wait(handle);
    if (assets.errors() != 0) throw std::runtime_error(text("{} cannot be loaded", file.string()));
    Shape mesh{Shape::Kind::mesh};
    for (const ModelPart& part : model.parts) {
        const PrimitiveData& primitive = model.primitives[part.primitive];
        const auto first = static_cast<std::uint32_t>(mesh.points.size());
        for (const Vertex& vertex : primitive.vertices) mesh.points.push_back(part.transform.point(vertex.position));
        for (const std::uint32_t index : primitive.level_indices(0)) mesh.indices.push_back(first + index);
    }
    return {file.stem().string(), {mesh}};
}

/// The colliders of the crypt's level, which are boxes.
inline NavLevel level_of_crypt(const std::filesystem::path& games) {
    NavGame game({.assets = {.root = games / "crypt/assets", .watch = false}});
    if (const Result<> opened = game.world.resource<Scenes>().open("level.scene"); !opened)
        throw std::runtime_error(opened.error().message);
    NavLevel level{"crypt"};
    game.world.each([&](Entity entity, const Collider& collider) {
        const Transform at = Transform::from_affine(world_transform(game.world, entity));
        const Shape& box = collider.shape;
        if (!collider.sensor)
            level.shapes.push_back(
                Shape::box(box.size * at.scale).at(at.affine().point(box.position), at.rotation * box.rotation));
    });
    return level;
}

/// Evenly over all of a mesh's polygons, whether they are joined or not.
inline std::vector<Vec3> points_all_over(const NavMesh& mesh, Random& random, std::size_t count) {
    std::vector<std::array<Vec3, 4>> polygons;
    std::vector<float> areas;
    mesh.each_polygon([&](const std::array<Vec3, 4>& corners, float) {
        polygons.push_back(corners);
        areas.push_back((areas.empty() ? 0 : areas.back()) +
                        glm::cross(corners[2] - corners[0], corners[3] - corners[1]).y);
    });
    std::vector<Vec3> points;
    while (points.size() < count) {
        const auto& corners =
            polygons[std::ranges::lower_bound(areas, random.between(0, areas.back())) - areas.begin()];
        const Vec2 share{random.between(0, 1), random.between(0, 1)};
        const Vec3 point =
            glm::mix(glm::mix(corners[0], corners[1], share.x), glm::mix(corners[3], corners[2], share.x), share.y);
        points.push_back(mesh.nearest(point).value());
    }
    return points;
}

/// A point in the largest part of a mesh, or nearly so.
inline Vec3 heart_of(const NavMesh& mesh) {
    Random random(1);
    const std::vector<Vec3> points = points_all_over(mesh, random, 40);
    return *std::ranges::max_element(points, {}, [&](Vec3 from) {
        return std::ranges::count_if(points, [&](Vec3 to) { return mesh.path(from, to).reaches_goal; });
    });
}

/// Points joined to `heart`, each at least `gap` from the others.
inline std::vector<Vec3> points_apart(const NavMesh& mesh, Vec3 heart, Random& random, std::size_t count, float gap) {
    std::vector<Vec3> points;
    for (std::size_t tries = 0; points.size() < count; ++tries) {
        if (tries > 200 * count) throw std::runtime_error("the level has no room for so many");
        const Vec3 point = mesh.random_point(random, heart).value();
        if (std::ranges::none_of(points,
                                 [&](Vec3 other) { return glm::dot(point - other, point - other) < gap * gap; }))
            points.push_back(point);
    }
    return points;
}

}  // namespace tactus::tests
