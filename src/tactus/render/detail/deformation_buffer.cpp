#include <algorithm>
#include <cstring>
#include <utility>

#include <tactus/render/detail/deformation_buffer.hpp>

namespace tactus::render {

DeformationBuffer::DeformationBuffer(gpu::Device& device)
    : device_(device), buffer_(device.buffer("deformations", WGPUBufferUsage_Storage, 4096)) {}

void DeformationBuffer::upload(std::span<const Page> pages, const ModelTable& models) {
    if (pages.empty()) return;
    const auto list_rows = [](const Page& page) { return static_cast<std::uint32_t>(page.shapes.size() + 3) / 4; };
    std::uint32_t next_list = std::ranges::max(pages, {}, &Page::slot).slot + 1, next_pose = next_list;
    std::size_t wanted = 0;
    for (const Page& page : pages) {
        next_pose += list_rows(page);
        for (const Deformation& shape : page.shapes) wanted += 1 + shape.rows.size();
    }
    wanted += next_pose;
    const std::size_t rows = std::min<std::size_t>(wanted, gpu::max_storage_binding_bytes / sizeof(Vec4));
    if (rows < wanted && !std::exchange(complained_, true)) {
        device_.log().error("some animated entities are not drawn: their poses take more than {} MiB",
                            gpu::max_storage_binding_bytes >> 20);
    }

    device_.grow(buffer_, rows * sizeof(Vec4));
    std::byte* lists = device_.stage(buffer_, 0, next_pose * sizeof(Vec4)).data();
    const auto at = [&](std::size_t row) { return lists + row * sizeof(Vec4); };
    for (const Page& page : pages) {
        std::memcpy(at(page.slot), &next_list, sizeof(next_list));
        std::byte* list = at(std::exchange(next_list, next_list + list_rows(page)));
        for (std::size_t row = 0; row < page.shapes.size(); ++row) {
            const Deformation& shape = page.shapes[row];
            const bool drawn = !shape.rows.empty() && suits(shape, models.row(page.models[row])) &&
                               next_pose + 1 + shape.rows.size() <= rows;
            const std::uint32_t place = drawn ? next_pose : 0;
            std::memcpy(list + row * sizeof(place), &place, sizeof(place));
            if (!drawn) continue;
            // Pose by pose, since one stretch of staging memory for a crowd takes milliseconds to make.
            std::byte* pose =
                device_.stage(buffer_, place * sizeof(Vec4), (1 + shape.rows.size()) * sizeof(Vec4)).data();
            std::memcpy(pose, &shape.sphere, sizeof(Vec4));
            std::memcpy(pose + sizeof(Vec4), shape.rows.data(), shape.rows.size() * sizeof(Vec4));
            next_pose += static_cast<std::uint32_t>(1 + shape.rows.size());
        }
    }
}

}  // namespace tactus::render
