// Floors, walls and stairs, on a grid of 4 m.
#include <algorithm>
#include <string_view>

#include "art.hpp"

namespace art {
using namespace palette;
namespace {

constexpr float joint_depth = 0.05F;

Clay flagstone(const Outline& outline, Vec3 colour, int seed) {
    const Clay face = relief(outline, joint_depth, 0.045F, colour, colour * 0.55F);
    return laid_flat(face).at({0, -joint_depth, 0}).painted([&](Vec3 point, Vec3 own) {
        return own * (1 + 0.16F * glm::dot(point, scatter(seed + 50) * Vec3{1, 0, 1}));
    });
}

/// A rectangle with each corner chipped by a different amount.
Outline chipped(Vec2 size, int seed) {
    const Outline corners = rectangle(size);
    Outline outline;
    for (int i = 0; i < 4; ++i) {
        const float chip = hashed(seed, i);
        for (const int side : {3, 1}) {
            const float reach = 0.05F + 0.14F * chip * chip * (0.5F + hashed(seed + side, i));
            outline.push_back(corners[i] + glm::normalize(corners[(i + side) % 4] - corners[i]) * reach);
        }
    }
    return outline;
}

/// The two halves of a chipped stone, one of them sunken.
Clay split_flagstone(const Outline& whole, Vec3 colour, int seed) {
    const Vec2 from = glm::mix(whole[1], whole[2], 0.2F + 0.2F * hashed(seed, 7));
    const Vec2 to = glm::mix(whole[5], whole[6], 0.2F + 0.2F * hashed(seed, 8));
    return flagstone({from, whole[2], whole[3], whole[4], whole[5], to}, colour, seed) +
           flagstone({to, whole[6], whole[7], whole[0], whole[1], from}, colour * 0.85F, seed).at({0, -0.014F, 0});
}

Clay bare_earth(Vec2 size, int seed) {
    Clay earth = laid_flat(decal(rectangle(size), hex(0x55503F))).at({0, 0.006F - joint_depth, 0});
    for (int i = 0; i < 4; ++i) {
        const Vec3 place = scatter(seed + i) * Vec3{size.x, 0, size.y} * 0.3F - Vec3{0, joint_depth, 0};
        earth += laid_flat(relief(oval({0.32F, 0.24F}, 5), 0.045F, 0.04F, i < 2 ? moss : stone, slate * 0.6F))
                     .turned({0, static_cast<float>(i), 0})
                     .at(place);
    }
    return earth;
}

/// Each word is a row of six cells, and each letter a stone. Capitals are split in two, and '.' is a stone that is
/// missing.
Clay paving(std::string_view plan, int seed) {
    constexpr float cell = 4.0F / 6;
    Clay clay = box({4, 0.3F - joint_depth, 4}, mortar * 1.4F).at({0, -0.15F - joint_depth / 2, 0});
    const auto cell_at = [](std::size_t index) {
        const std::size_t row = index / 7;
        return Vec2(index % 7, row);
    };
    for (std::size_t index = 0; index < plan.size(); ++index) {
        const char letter = plan[index];
        if (letter == ' ' || plan.find(letter) != index) continue;
        const Vec2 low = cell_at(index) * cell - 2.0F, high = (cell_at(plan.rfind(letter)) + 1.0F) * cell - 2.0F;
        const Vec2 size = high - low - 0.025F, centre = (low + high) / 2.0F;
        const Vec3 colour = varied(stone * 0.8F, seed + letter), place{centre.x, 0, centre.y};
        if (letter == '.') {
            clay += bare_earth(size, seed).at(place);
        } else {
            const auto make = letter < 'a' ? split_flagstone : flagstone;
            clay += make(chipped(size, seed + letter), colour, seed + letter).at(place);
        }
    }
    return clay;
}

Clay carpeted_floor() {
    const auto woven = [](const Outline& outline, Vec3 colour, float y) {
        return laid_flat(decal(outline, colour)).at({0, y, 0});
    };
    const Vec3 thread = gold * 0.62F;
    Clay clay = paving("aabbcc ddbbcc ddeeff ggeehh iijjhh iijjkk", 300).at({0, -0.015F, 0});
    clay += box({2.4F, 0.05F, 4}, wine).at({0, -0.031F, 0}) + woven(rectangle({1.8F, 4}), crimson * 0.75F, -0.003F) +
            woven(rectangle({0.09F, 4}), thread, 0).at({0.94F, 0, 0}).paired();
    const Outline lozenge = oval({0.9F, 1.2F}, 4);
    const Clay motif = woven(lozenge, thread, 0) + woven(inset(lozenge, 0.06F), wine, 0.002F) +
                       woven(inset(lozenge, 0.24F), thread, 0.004F) +
                       woven(oval({0.16F, 0.22F}, 4), thread, 0).at({0.6F, 0, 0.5F}).paired();
    return clay + motif.at({0, 0, -1}) + motif.at({0, 0, 1});
}

/// Courses of stones that face +Z, 4 m wide, from y = 0 up. They darken towards the ground.
Clay stonework(float height, int courses, int stones, int seed) {
    const float rise = height / static_cast<float>(courses), length = 4 / static_cast<float>(stones);
    Clay clay;
    for (int course = 0; course < courses; ++course) {
        float left = -2;
        for (int i = 0; left < 2; ++i, ++seed) {
            float right =
                -2 + length * (static_cast<float>(i) + (course % 2 == 0 ? 1 : 0.5F) + 0.16F * scatter(seed).z);
            if (right > 1.75F) right = 2;
            const bool mossy = course < 2 && hashed(seed, 3) < 0.2F;
            const Vec3 colour = varied(mossy ? glm::mix(stone, moss, 0.5F) : stone, seed);
            clay += relief(rectangle({right - left - 0.02F, rise - 0.02F}), 0.05F + 0.05F * hashed(seed), 0.05F, colour,
                           colour * 0.6F)
                        .at({(left + right) / 2, rise * (static_cast<float>(course) + 0.5F), 0});
            left = right;
        }
    }
    return clay.painted([&](Vec3 point, Vec3 colour) { return colour * (0.7F + 0.4F * point.y / height); });
}

Clay faced_core(float height, int courses, int stones, int seed) {
    return box({4, height, 0.6F}, mortar * 1.5F).at({0, height / 2, 0}) +
           stonework(height, courses, stones, seed).at({0, 0, 0.3F}) +
           stonework(height, courses, stones, seed + 40).at({0, 0, 0.3F}).turned({0, tau / 2, 0});
}

Clay wall() {
    Clay clay = faced_core(2.3F, 5, 4, 400) + box({4, 0.24F, 0.6F}, mortar).at({0, 2.42F, 0});
    for (int i = 0; i < 4; ++i)
        clay += block({1, 0.3F, 0.84F}, 0.055F, varied(slate, 20 + i)).at({static_cast<float>(i) - 1.5F, 2.45F, 0});
    return clay;
}

/// It stops just short of y = 0, where it would flicker against a floor that lies on it.
Clay cliff() {
    Clay clay = faced_core(3.93F, 6, 3, 700).at({0, -4, 0});
    for (int i = 0; i < 4; ++i)
        clay += flagstone(rectangle({1, 0.8F}), varied(stone, 25 + i), i).at({static_cast<float>(i) - 1.5F, -0.02F, 0});
    return clay;
}

Clay pillar() {
    Clay clay = loft({{{0, 0.42F, 0}, Vec2{1.04F}, 0.12F, stone * 0.8F},
                      {{0, 0.3F, 0}, Vec2{1.2F}, 0.08F, slate * 1.4F},
                      {{0, 0, 0}, Vec2{1.2F}, 0.08F, slate}});
    for (int i = 0; i < 3; ++i) {
        const float y = 0.42F + 0.69F * static_cast<float>(i);
        const Vec3 colour = varied(pale_stone, 31 + i);
        clay += loft({{{0, y + 0.69F, 0}, Vec2{0.94F}, 0.1F, colour},
                      {{0, y + 0.62F, 0}, Vec2{1.04F}, 0.12F, colour},
                      {{0, y, 0}, Vec2{1.04F}, 0.12F, colour * 0.7F}});
    }
    return clay +
           loft({{{0, 2.86F, 0}, Vec2{1.06F}, 0.06F, slate * 1.2F},
                 {{0, 2.78F, 0}, Vec2{1.2F}, 0.08F, slate * 1.6F},
                 {{0, 2.49F, 0}, Vec2{1.2F}, 0.08F, slate}}) +
           laid_flat(relief(rectangle(Vec2{0.8F}), 0.14F, 0.2F, stone * 0.8F, slate)).at({0, 2.86F, 0});
}

Clay arch() {
    Clay side = box({0.42F, 2.7F, 0.6F}, mortar).at({1.79F, 1.35F, 0});
    for (int i = 0; i < 4; ++i) {
        side += block({0.5F, 0.65F, i % 2 == 0 ? 0.9F : 0.8F}, 0.05F, varied(pale_stone, 60 + i))
                    .at({1.75F, 0.325F + 0.65F * static_cast<float>(i), 0});
    }
    for (int i = 0; i < 3; ++i) {
        const float x = 0.52F + 0.59F * static_cast<float>(i), height = 0.68F - 0.09F * static_cast<float>(i);
        side += block({0.6F, height, 0.86F}, 0.05F, varied(stone, 70 + i)).at({x, 2.6F + height / 2, 0});
    }
    const Clay keystone = loft({{{0, 3.4F, 0}, {0.56F, 0.9F}, 0, pale_stone},
                                {{0, 3.33F, 0}, {0.7F, 1.02F}, 0.05F, pale_stone},
                                {{0, 2.6F, 0}, {0.44F, 1.02F}, 0.05F, stone}});
    return side.paired() + keystone + box({3.9F, 0.4F, 0.6F}, mortar).at({0, 2.82F, 0}) +
           front_and_back(skull(0.4F).at({0, 2.8F, 0.44F}));
}

Clay stairs() {
    Clay clay;
    for (int step = 0; step < 20; ++step) {
        const float top = 0.2F * static_cast<float>(step + 1), z = 3.8F - 0.4F * static_cast<float>(step);
        const float seam = (step % 2 == 0 ? -0.7F : 0.7F) + 0.4F * scatter(step).x;
        clay += box({4, top - joint_depth, 0.4F}, slate * 1.2F).at({0, (top - joint_depth) / 2, z}) +
                flagstone(rectangle({seam + 2, 0.42F}), varied(stone, 500 + step), step).at({seam / 2 - 1, top, z}) +
                flagstone(rectangle({2 - seam, 0.42F}), varied(stone, 600 + step), step).at({seam / 2 + 1, top, z});
    }
    Clay parapet;
    for (int i = 0; i < 8; ++i) {
        const float top = 0.95F + 0.5F * static_cast<float>(i), z = 3.5F - static_cast<float>(i);
        parapet += box({0.3F, top - 0.2F, 1}, slate * 1.3F).at({2.17F, top / 2 - 0.1F, z}) +
                   block({0.4F, 0.24F, 1}, 0.05F, varied(slate * 1.2F, 90 + i)).at({2.2F, top - 0.12F, z});
        for (int course = 0; course <= i; ++course) {
            const Vec3 colour = varied(stone * 0.85F, 16 * i + course);
            const float rise = (top - 0.24F) / static_cast<float>(i + 1);
            const Clay face = relief(rectangle({0.98F, rise - 0.02F}), 0.07F, 0.05F, colour, colour * 0.6F);
            parapet += face.turned({0, tau / 4, 0}).at({2.32F, rise * (static_cast<float>(course) + 0.5F), z});
        }
    }
    return clay + parapet.paired();
}

}  // namespace

Named<ModelData> masonry() {
    constexpr float rough = 0.82F;
    return {
        {"floor", still(paving("aabbbc aadeec fggeeh fggijj kklijj kkmmnn", 100), rough)},
        {"floor_cracked", still(paving("aaBBcc deBBcc de..ff GGhiJJ GGhiJJ kkllmm", 200), rough)},
        {"floor_carpet", still(carpeted_floor(), rough)},
        {"wall", still(wall(), rough)},
        {"pillar", still(pillar(), rough)},
        {"cliff", still(cliff(), rough)},
        {"arch", still(arch(), rough)},
        {"stairs", still(stairs(), rough)},
    };
}

}  // namespace art
