#include <algorithm>

#include <tactus/render/detail/instance_lists.hpp>
#include <tactus/render/detail/mover_tracker.hpp>

namespace tactus::render {
namespace {

/// Past this many changes in a frame, the last sphere grows to hold the rest.
constexpr std::size_t most_changes = 128;

/// Never 0, which is an empty row's.
std::uint32_t digest_of(const Affine& pose, std::uint32_t model_and_flags) {
    return static_cast<std::uint32_t>(pose_digest(pose, model_and_flags & ~InstanceData::moving)) | 1;
}

}  // namespace

void MoverTracker::begin_frame() {
    changes_.clear();
    changes_.reserve(most_changes);
    ++frame_;
}

MoverTracker::Page& MoverTracker::page_at(std::uint32_t slot) {
    if (pages_.size() <= slot) pages_.resize(slot + 1);
    if (!pages_[slot]) pages_[slot] = std::make_unique<Page>();
    return *pages_[slot];
}

RowMask MoverTracker::review(std::uint32_t slot, const RowMask& rows, std::span<const Pose> poses,
                             std::span<const std::uint32_t> models_and_flags, bool arriving) {
    Page& page = page_at(slot);
    RowMask were_still = rows, started;
    were_still.exclude(page.moving);
    were_still.each([&](std::uint32_t row) {
        Still& still = page.still[row];
        if (still.digest == digest_of(poses[row], models_and_flags[row])) return;
        note_change(std::exchange(still, {}));
        if (arriving) {
            make_still(still, poses[row], models_and_flags[row]);
        } else {
            started.set(row);
        }
    });
    page.moving.include(started);
    page.moved_lately.include(rows);
    return started;
}

void MoverTracker::keep_moving(std::uint32_t slot, const RowMask& rows) {
    Page& page = page_at(slot);
    rows.each([&](std::uint32_t row) { note_change(std::exchange(page.still[row], {})); });
    page.moving.include(rows);
    page.moved_lately.include(rows);
}

void MoverTracker::remove(std::uint32_t slot, std::uint32_t row) {
    Page& page = page_at(slot);
    note_change(std::exchange(page.still[row], {}));
    page.moving.reset(row);
}

RowMask MoverTracker::settle(std::uint32_t slot, std::span<const Pose> poses,
                             std::span<const std::uint32_t> models_and_flags) {
    Page& page = page_at(slot);
    RowMask rested = page.moving;
    rested.exclude(std::exchange(page.moved_lately, {}));
    rested.each([&](std::uint32_t row) { make_still(page.still[row], poses[row], models_and_flags[row]); });
    page.moving.exclude(rested);
    return rested;
}

void MoverTracker::follow_models(const ModelTable& table) {
    reaches_.resize(table.size());
    if (table.changed().empty()) return;
    const auto reach_of = [&](ModelId model) {
        const Vec4 sphere = table.row(model).sphere;
        return glm::length(Vec3(sphere)) + sphere.w;
    };
    replaced_.assign(table.size(), false);
    for (const ModelId model : table.changed()) {
        replaced_[model] = true;
        reaches_[model] = std::max(reaches_[model], reach_of(model));
    }
    for (const std::unique_ptr<Page>& page : pages_) {
        if (!page) continue;
        for (const Still& still : page->still) {
            if (replaced_[still.model]) note_change(still);
        }
    }
    for (const ModelId model : table.changed()) reaches_[model] = reach_of(model);
}

void MoverTracker::make_still(Still& still, const Affine& pose, std::uint32_t model_and_flags) {
    const ModelId model =
        (model_and_flags & InstanceData::no_shadow) == 0 ? static_cast<ModelId>(model_and_flags) : ModelId{0};
    still = {pose.position(), largest_scale(pose), digest_of(pose, model_and_flags), model};
    note_change(still);
}

void MoverTracker::note_change(const Still& still) {
    // A model that has yet to arrive is noted when it does.
    const Vec4 sphere(still.position, still.model < reaches_.size() ? reaches_[still.model] * still.scale : 0);
    if (!(sphere.w > 0) || !std::isfinite(sphere.x + sphere.y + sphere.z)) return;
    if (changes_.size() < most_changes) return changes_.push_back(sphere);
    Vec4& last = changes_.back();
    last.w = std::max(last.w, glm::distance(Vec3(last), Vec3(sphere)) + sphere.w);
}

}  // namespace tactus::render
