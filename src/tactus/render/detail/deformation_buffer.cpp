#include <algorithm>
#include <cstring>
#include <utility>

#include <tactus/render/detail/deformation_buffer.hpp>

namespace tactus::render {
namespace {

/// The rest of a buffer is for the Figures and the plan.
constexpr std::uint64_t most_pose_bytes = gpu::max_storage_binding_bytes / 4 * 3;

}  // namespace

DeformationBuffer::DeformationBuffer(gpu::Device& device) : device_(device) {
    for (gpu::Buffer& buffer : buffers_)
        buffer = device.buffer("deformations", WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, 4096);
}

void DeformationBuffer::upload(std::span<const Page> pages, const ModelTable& models) {
    figures_.clear();
    if (pages.empty()) return;
    turn_ = 1 - turn_;
    ++uploads_;
    first_figures_.assign(std::ranges::max(pages, {}, &Page::slot).slot + 1, 0);
    auto next = static_cast<std::uint32_t>(first_figures_.size());
    std::size_t wanted = next;
    for (const Page& page : pages) {
        for (const Deformation& shape : page.shapes) wanted += 1 + shape.rows.size();
    }
    const std::size_t rows = std::min<std::size_t>(wanted, most_pose_bytes / sizeof(Vec4));
    if (rows < wanted && !logged_overflow_) {
        logged_overflow_ = true;
        device_.log().error("some animated entities are not drawn: their poses take more than {} MiB",
                            most_pose_bytes >> 20);
    }
    device_.grow(buffers_[turn_], rows * sizeof(Vec4));

    for (const Page& page : pages) {
        first_figures_[page.slot] = static_cast<std::uint32_t>(figures_.size());
        for (std::size_t row = 0; row < page.shapes.size(); ++row) {
            const Deformation& shape = page.shapes[row];
            Figure& figure = figures_.emplace_back();
            if (!suits(shape, models.row(static_cast<ModelId>(page.models_and_flags[row]))) ||
                next + 1 + shape.rows.size() > rows)
                continue;
            const Place before = places_.exchange(page.entities[row], {next, uploads_, shape.model_version}, {});
            figure.pose = next;
            if (before.upload + 1 == uploads_ && before.model_version == shape.model_version)
                figure.previous_pose = before.row;
            // Pose by pose, since one stretch of staging memory for a crowd takes milliseconds to make.
            std::byte* pose =
                device_.stage(buffer(), next * sizeof(Vec4), (1 + shape.rows.size()) * sizeof(Vec4)).data();
            std::memcpy(pose, &shape.sphere, sizeof(Vec4));
            std::memcpy(pose + sizeof(Vec4), shape.rows.data(), shape.rows.size() * sizeof(Vec4));
            next += static_cast<std::uint32_t>(1 + shape.rows.size());
        }
    }
    figures_start_ = next;
    std::byte* directory = device_.stage(buffer(), 0, first_figures_.size() * sizeof(Vec4)).data();
    for (const std::uint32_t first : first_figures_) {
        const glm::uvec4 row(figures_start_ + first, 0, 0, 0);
        std::memcpy(std::exchange(directory, directory + sizeof(row)), &row, sizeof(row));
    }
}

void DeformationBuffer::rest() {
    for (Figure& figure : figures_) figure.previous_pose = 0;
}

std::uint32_t DeformationBuffer::finest_level(std::uint32_t instance, std::uint32_t part) const {
    const std::uint32_t parts = figures_[index_of(instance)].parts;
    return parts == 0 ? 0 : plan[parts - plan_start() + part].x;
}

void DeformationBuffer::upload_plan() {
    if (figures_.empty()) return;
    device_.grow(buffers_[turn_], (plan_start() + plan.size()) * sizeof(Vec4), true);
    device_.write(buffer(), figures_, figures_start_);
    device_.write(buffer(), plan, plan_start());
}

}  // namespace tactus::render
