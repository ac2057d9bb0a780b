#include <algorithm>

#include <tactus/render/detail/instance_cache.hpp>
#include <tactus/render/detail/instance_lists.hpp>
#include <tactus/render/detail/traced_scene.hpp>

namespace tactus::render {
namespace {

/// Looking at this many takes a small part of a millisecond.
constexpr std::size_t rows_swept_in_frame = 4096;
/// Between sweeps: when something still has changed, and at the least otherwise.
constexpr std::uint32_t shortest_rest = 8, usual_rest = 32;
/// What looks smaller from every camera is left out.
constexpr float least_importance = 1 / 256.0F;
/// A mover with this radius counts while its pose stays the same: a door, or a wall whose material changes.
constexpr float large_radius = 1;
/// Cameras are taken to be on a grid of this pitch, so that a step changes nothing.
constexpr float eye_pitch = 16;

constexpr std::size_t pose_filter_bits = 1U << 19;

/// An instance in rays.wgsl.
struct TracedInstanceBlock {
    Affine unit_from_world;
    std::uint32_t root, tint, emission, unused = 0;
};

/// For a loop of short steps, which looks at the clock only now and then.
bool is_spent(gpu::UploadBudget& budget, std::size_t step) {
    if (step % 256 != 0) return false;
    const bool spent = budget.next_piece() == 0;
    budget.spend(0);
    return spent;
}

}  // namespace

void TracedScene::clear() {
    next_ = {};
    shown_ = {};
    models_.clear();
    phase_ = Phase::resting;
    models_changed_ = true;
}

void TracedScene::update(const World& world, std::span<const ShownView> views, bool changed,
                         gpu::UploadBudget& budget) {
    const ModelTable& table = world.resource<InstanceCache>().models();
    models_.resize(table.size());
    for (const ModelId model : table.changed()) {
        models_[model].reset();
        models_changed_ = true;
        next_found_ = 0;
    }
    changed_ = changed_ || changed;
    shown_.has_new_models = false;
    const bool at_once = models_changed_ && !budget.is_limited();

    // A large world is swept for an eighth of the time.
    const std::size_t rest =
        changed_ ? shortest_rest : std::max<std::size_t>(usual_rest, 8 * rows_swept_ / rows_swept_in_frame);
    if (at_once || (phase_ == Phase::resting && (models_changed_ || ++rested_frames_ >= rest))) begin_sweep(views);
    if (phase_ == Phase::sweeping && sweep(world, at_once ? ~std::size_t{0} : rows_swept_in_frame))
        phase_ = Phase::building_models;
    if (phase_ == Phase::building_models && build_models(table, budget)) start_tree();
    if (phase_ == Phase::building_tree && build_tree(budget)) {
        shown_ = std::exchange(next_, {});
        phase_ = Phase::resting;
    }
}

void TracedScene::begin_sweep(std::span<const ShownView> views) {
    next_ = {};
    phase_ = Phase::sweeping;
    has_new_models_ = std::exchange(models_changed_, false);
    changed_ = false;
    next_page_ = next_found_ = rows_swept_ = 0;
    rested_frames_ = layers_ = 0;
    found_.clear();
    poses_.assign(pose_filter_bits, false);
    eyes_.clear();
    for (const ShownView& view : views) {
        eyes_.push_back(glm::round(view.pose.position() / eye_pitch) * eye_pitch);
        if (view.camera->texture.empty()) layers_ |= view.camera->layers;
    }
    if (layers_ == 0) layers_ = 1;
    if (eyes_.empty()) eyes_.emplace_back(0);
}

bool TracedScene::sweep(const World& world, std::size_t most_rows) {
    const auto& instances = world.resource<InstanceCache>();
    const ModelTable& table = instances.models();
    for (std::size_t rows = 0; next_page_ < instances.page_count(); ++next_page_) {
        if (rows >= most_rows) return false;
        const std::span<const std::uint32_t> models_and_flags = instances.models_and_flags_of_page(next_page_);
        if (models_and_flags.empty()) continue;
        const PageView page = world.page(static_cast<std::uint32_t>(next_page_));
        const std::span<const Pose> poses = page.column<Pose>();
        const std::span<const Material> materials = page.column<Material>();
        const std::span<const PointLight> points = page.column<PointLight>();
        const std::span<const SpotLight> spots = page.column<SpotLight>();
        for (std::size_t row = 0; row < models_and_flags.size(); ++row) {
            if ((models_and_flags[row] & InstanceData::no_shadow) != 0 ||
                (models_and_flags[row] & InstanceData::layers(layers_)) == 0)
                continue;
            const ModelTable::Row& model = table.row(static_cast<ModelId>(models_and_flags[row]));
            // A lamp's shadow rays would end on its housing.
            const bool lamp_has_shadows =
                (!points.empty() && points[row].shadows) || (!spots.empty() && spots[row].shadows);
            if (lamp_has_shadows && placed_sphere(poses[row], model.sphere).w <= InstanceData::largest_housing)
                continue;
            consider(model, poses[row], models_and_flags[row], materials.empty() ? nullptr : &materials[row]);
        }
        if (found_.size() > 2 * most_instances) keep_most_important();
        rows += models_and_flags.size();
        rows_swept_ += models_and_flags.size();
    }
    keep_most_important();
    std::swap(poses_, last_poses_);
    return true;
}

void TracedScene::consider(const ModelTable::Row& row, const Affine& pose, std::uint32_t model_and_flags,
                           const Material* material) {
    if (!row.shown || (row.source->animated && !row.shown->data().skins.empty())) return;
    const Vec4 sphere = placed_sphere(pose, row.sphere);
    const bool moves = (model_and_flags & InstanceData::moving) != 0, large = sphere.w >= large_radius;
    if (moves && !large) return;
    float distance = std::numeric_limits<float>::max();
    for (const Vec3 eye : eyes_) distance = std::min(distance, glm::distance(eye, Vec3(sphere)));
    const float importance = sphere.w / std::max(distance - eye_pitch, 1.0F);
    const bool has_volume = std::isnormal(glm::dot(pose.axis(0), glm::cross(pose.axis(1), pose.axis(2))));
    if (!(importance >= least_importance) || !std::isfinite(sphere.x + sphere.y + sphere.z) || !has_volume) return;
    // One whose model has just come has no earlier pose to go by.
    const bool is_known = models_[static_cast<ModelId>(model_and_flags)] != nullptr;
    if (large) {
        const std::uint64_t digest = pose_digest(pose, 1);
        const std::size_t first = digest % pose_filter_bits, second = (digest >> 32) % pose_filter_bits;
        poses_[first] = true;
        poses_[second] = true;
        if (moves && is_known && !(last_poses_[first] && last_poses_[second])) return;
    }
    found_.push_back({pose, pack_light(material ? material->colour : Vec3(1)),
                      material && material->emission != Vec3(0) ? pack_light(material->emission) : 0, importance,
                      static_cast<ModelId>(model_and_flags)});
}

void TracedScene::keep_most_important() {
    if (found_.size() <= most_instances) return;
    std::ranges::nth_element(found_, found_.begin() + most_instances, std::greater(), &Instance::importance);
    found_.resize(most_instances);
}

bool TracedScene::build_models(const ModelTable& table, gpu::UploadBudget& budget) {
    if (next_found_ == 0) next_ = {.has_new_models = has_new_models_};
    for (; next_found_ < found_.size(); ++next_found_) {
        if (is_spent(budget, next_found_)) return false;
        const Instance& one = found_[next_found_];
        std::shared_ptr<TracedModel>& model = models_[one.model];
        if (!table.row(one.model).shown) continue;
        if (!model) model = std::make_shared<TracedModel>(pool_, table.row(one.model));
        if (!model->finished()) {
            if (!model->advance(budget)) return false;
            ++models_built_;
        }
        if (model->tree().lacks_room() && !logged_overflow_) {
            logged_overflow_ = true;
            device_.log().note("{} bounces no light, since other models have taken all the room for that",
                               table.row(one.model).source->files.path);
        }
        if (!model->tree().root()) continue;
        // A sum, since the order of the pages means nothing.
        next_.digest += pose_digest(one.pose, scramble(std::uint64_t{one.tint} << 32 | one.emission) + one.model);
        next_.bounds.include(model->bounds().transformed(one.pose));
    }
    return true;
}

void TracedScene::start_tree() {
    next_.digest += models_built_;
    phase_ = next_.digest == shown_.digest ? Phase::resting : Phase::building_tree;
    if (phase_ == Phase::resting) return;
    if (next_.bounds.empty()) next_.bounds.include(Vec3(0));
    next_.tree = std::make_unique<TracedTree>(pool_, TracedTree::Leaves::instances, next_.bounds, found_.size());
    next_.models.assign(models_.begin(), models_.end());
    next_leaf_ = 0;
}

bool TracedScene::build_tree(gpu::UploadBudget& budget) {
    for (; next_leaf_ < found_.size(); ++next_leaf_) {
        if (is_spent(budget, next_leaf_)) return false;
        const Instance& one = found_[next_leaf_];
        const TracedModel* model = next_.models[one.model].get();
        const std::optional<std::uint32_t> root = model ? model->tree().root() : std::nullopt;
        if (!root) continue;
        const TracedInstanceBlock block{model->tree().unit_from_own() * one.pose.inverse(), *root, one.tint,
                                        one.emission};
        next_.tree->add(model->bounds().transformed(next_.tree->unit_from_own() * one.pose),
                        std::as_bytes(std::span(&block, 1)));
    }
    return next_.tree->advance(budget);
}

}  // namespace tactus::render
