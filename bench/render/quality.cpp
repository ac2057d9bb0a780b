#include "quality.hpp"

#include <algorithm>
#include <cmath>

#include <tactus/assets/png.hpp>

#include "crowd.hpp"
#include "pictures.hpp"
#include "scenes.hpp"

namespace tactus::bench {
namespace {

using AntiAliasing = RenderSettings::AntiAliasing;

/// A history has settled by the first picture.
constexpr int first_picture = 40, frames_between_pictures = 5, pictures_a_walk = 3;
constexpr std::uint32_t supersampling = 3;
constexpr std::array agents{entries::render, entries::shadows, entries::bounce, entries::post};

struct Scene {
    std::string name;
    /// Returns where the camera starts, what it looks at, and its speed sideways in metres a second.
    struct Path {
        Vec3 eye, target;
        float speed = 1.4F;
    };
    std::function<Path(Rig&)> build;
    std::filesystem::path asset_root;
};

Scene::Path build_model(Rig& rig, const std::filesystem::path& file) {
    World& world = rig.world();
    const Asset<ModelData> model = world.resource<Assets>().model(file.filename().string());
    world.resource<Assets>().wait(model);
    world.spawn(Model{model});
    world.spawn(Sun{});
    world.spawn(Camera{});
    const Vec3 middle = model->bounds.centre(), size = model->bounds.size();
    return {middle + size * Vec3(0.1F, 0, 0.2F), middle - size * Vec3(0.1F, 0.1F, 0.2F), glm::length(size) / 25};
}

std::vector<Scene> scenes_of(const QualitySetup& setup) {
    std::vector<Scene> scenes{{"the courtyard",
                               [](Rig& rig) {
                                   build_courtyard(rig);
                                   return Scene::Path{{3, 4.2F, 7.5F}, {-3, 0.5F, -4}};
                               }},
                              {"the crowd", [](Rig& rig) {
                                   build_crowd(rig, 64, 1);
                                   return Scene::Path{{0, 2.2F, 8}, {0, 0.5F, 0}};
                               }}};
    for (const std::filesystem::path& file : setup.models)
        scenes.push_back({file.stem().string(), [file](Rig& rig) { return build_model(rig, file); },
                          std::filesystem::absolute(file).parent_path()});
    return scenes;
}

/// The camera steps sideways, and keeps looking at one point.
class Walk {
public:
    Walk(const Scene& scene, Extent size, AntiAliasing anti_aliasing)
        : rig(size, scene.asset_root), path_(scene.build(rig)) {
        rig.world().resource<RenderSettings>().anti_aliasing = anti_aliasing;
        rig.update = [this](World& world) {
            const Vec3 aside = glm::normalize(glm::cross(path_.target - path_.eye, Vec3(0, 1, 0)));
            world.get<Transform>(active_camera(world)) =
                Transform::looking_at(path_.eye + aside * walked_, path_.target);
            walked_ += path_.speed * world.resource<Time>().delta;
        };
    }

    Quality& quality() { return rig.world().resource<Quality>(); }
    const control::Knob& knob(std::string_view agent) {
        int number = 0;
        while (quality().governor().knob(number).name != agent) ++number;
        return quality().governor().knob(number);
    }
    void pin(std::string_view agent, std::string_view level) {
        const auto& levels = knob(agent).levels;
        quality().pin(agent,
                      static_cast<int>(std::ranges::find(levels, level, &control::Level::name) - levels.begin()));
    }
    /// What these do goes with the number of pixels, so a supersampled picture would differ by them.
    void leave_out_effects() {
        auto& picture = rig.world().resource<Picture>();
        picture.bloom = 0;
        picture.bounce_light = picture.screen_reflections = false;
    }

    /// With `hurried`, the frames in between are drawn at the lowest level, which only a history would notice.
    std::vector<Screenshot> pictures(bool hurried = false) {
        std::vector<Screenshot> all;
        for (int index = 0; index < pictures_a_walk; ++index) {
            if (hurried) quality().pin(entries::render, 0);
            rig.run((index == 0 ? first_picture : frames_between_pictures) - 1);
            if (hurried) quality().pin(entries::render, quality().level_count(entries::render) - 1);
            rig.run(1);
            all.push_back(rig.shoot());
        }
        return all;
    }

    Rig rig;

private:
    Scene::Path path_;
    float walked_ = 0;
};

std::vector<Screenshot> reference_of(const Scene& scene, Extent size) {
    Walk walk(scene, {size.width * supersampling, size.height * supersampling}, AntiAliasing::edges);
    walk.leave_out_effects();
    std::vector<Screenshot> pictures = walk.pictures(true);
    for (Screenshot& picture : pictures) picture = reduced(picture, supersampling);
    return pictures;
}

double mean_dissimilarity(std::span<const Screenshot> pictures, std::span<const Screenshot> references) {
    double sum = 0;
    for (std::size_t index = 0; index < pictures.size(); ++index)
        sum += dissimilarity(pictures[index], references[index]);
    return sum / static_cast<double>(pictures.size());
}

void keep_picture(const QualitySetup& setup, const std::string& name, const Screenshot& picture) {
    if (setup.pictures.empty()) return;
    const Result<> written =
        write_png(setup.pictures / (name + ".png"), picture.size.width, picture.size.height, picture.rgba);
    if (!written) throw std::runtime_error(written.error().message);
}

/// Down through every level of the agent and up again: the largest change of the picture in the two frames of a step,
/// over that in the same frames of a walk that takes the step later.
double largest_step(const Scene& scene, Extent size, std::string_view agent) {
    constexpr int frames_between_steps = 9;
    Walk walk(scene, size, AntiAliasing::temporal), later(scene, size, AntiAliasing::temporal);
    const int best = walk.quality().level_count(agent) - 1;
    // The last resorts are for machines that have no other way, and keep no history.
    const int lowest = agent == entries::render ? 3 : 0;
    const auto changes = [](Rig& rig) {
        std::array<double, 2> both{};
        Screenshot last = rig.shoot();
        for (double& change : both) {
            rig.run(1);
            const Screenshot before = std::exchange(last, rig.shoot());
            change = difference(before, last);
        }
        return both;
    };
    double largest = 0;
    for (int step = 1; step <= 2 * (best - lowest); ++step) {
        for (Walk* one : {&walk, &later}) one->rig.run(step == 1 ? first_picture : frames_between_steps);
        const int level = lowest + std::abs(best - lowest - step);
        walk.quality().pin(agent, level);
        const std::array stepped = changes(walk.rig), ordinary = changes(later.rig);
        later.quality().pin(agent, level);
        largest = std::max({largest, stepped[0] / ordinary[0], stepped[1] / ordinary[1]});
    }
    return largest;
}

}  // namespace

void compare_with_reference(Suite& suite, const QualitySetup& setup) {
    for (const Scene& scene : scenes_of(setup)) {
        const std::string name = text("differ from the reference in {}", scene.name);
        if (!suite.wants(name)) continue;
        const std::vector<Screenshot> reference = reference_of(scene, setup.size);
        keep_picture(setup, scene.name + ", reference", reference.back());
        const auto measure = [&](AntiAliasing anti_aliasing, std::string_view level) {
            Walk walk(scene, setup.size, anti_aliasing);
            walk.leave_out_effects();
            walk.pin(entries::render, level);
            const std::vector<Screenshot> pictures = walk.pictures();
            keep_picture(
                setup,
                text("{}, {}, {}", scene.name, level, anti_aliasing == AntiAliasing::edges ? "edges" : "temporal"),
                pictures.back());
            return mean_dissimilarity(pictures, reference);
        };
        suite.add({name + " at 100%", "DSSIM", measure(AntiAliasing::temporal, "lit 100%"), "no history, 100%",
                   measure(AntiAliasing::edges, "lit 100%")});
        suite.add({name + " at 50%", "DSSIM", measure(AntiAliasing::temporal, "lit 50%"), "no history, 85%",
                   measure(AntiAliasing::edges, "lit 85%")});
    }
}

void measure_steps(Suite& suite, const QualitySetup& setup) {
    for (const Scene& scene : scenes_of(setup)) {
        for (const std::string_view agent : agents) {
            const std::string name = text("step a level of {} in {}", agent, scene.name);
            if (!suite.wants(name)) continue;
            suite.add({name, "frames' change", largest_step(scene, setup.size, agent)});
        }
        for (const std::string_view level : {"lit 100%", "lit 50%"}) {
            const std::string name = text("shimmer at rest in {} at {}", scene.name, level);
            if (!suite.wants(name)) continue;
            Walk walk(scene, setup.size, AntiAliasing::temporal);
            walk.pin(entries::render, level);
            walk.rig.run(1);
            walk.rig.world().resource<Time>().set_speed(0);
            walk.rig.run(first_picture);
            const Screenshot before = walk.rig.shoot();
            walk.rig.run(1);
            keep_picture(setup, text("{}, {}, at rest", scene.name, level), before);
            suite.add({name, "codes", difference(before, walk.rig.shoot())});
        }
    }
}

void measure_levels(Suite& suite, const QualitySetup& setup) {
    if (!suite.wants("quality of")) return;
    const std::vector<Scene> scenes = scenes_of(setup);
    std::map<std::string_view, std::vector<double>> losses;
    std::map<std::string_view, std::vector<control::Level>> levels;
    for (const Scene& scene : scenes) {
        const std::vector<Screenshot> reference = reference_of(scene, setup.size);
        const std::vector<Screenshot> best = Walk(scene, setup.size, AntiAliasing::temporal).pictures();
        for (const std::string_view agent : agents) {
            levels[agent] = Walk(scene, {8, 8}, AntiAliasing::edges).knob(agent).levels;
            losses[agent].resize(levels[agent].size());
            for (std::size_t level = 0; level < levels[agent].size(); ++level) {
                Walk walk(scene, setup.size, AntiAliasing::temporal);
                walk.quality().pin(agent, static_cast<int>(level));
                // Supersampling makes neither shadows nor effects any better, so those go against the best level.
                if (agent == entries::render) walk.leave_out_effects();
                const double loss = mean_dissimilarity(walk.pictures(), agent == entries::render ? reference : best);
                losses[agent][level] += loss / static_cast<double>(scenes.size());
            }
        }
    }
    double span = 0;
    for (const auto& [agent, all] : losses) span += std::ranges::max(all) - all.back();
    for (const auto& [agent, all] : losses) {
        for (std::size_t level = 0; level < all.size(); ++level) {
            suite.add({text("quality of {} at {} (differs by {:.3f})", agent, levels[agent][level].name, all[level]),
                       "quality", (std::ranges::max(all) - all[level]) / span});
        }
    }
}

}  // namespace tactus::bench
