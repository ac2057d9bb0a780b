#include <algorithm>
#include <bit>
#include <span>

#include <tactus/render/detail/bvh_builder.hpp>

namespace tactus::render {
namespace {

constexpr int split_bins = 12;
/// A split is chosen from about this many items.
constexpr std::size_t most_split_samples = 256;

struct SplitBin {
    Bounds box;
    float count = 0;

    void include(const SplitBin& other) {
        box.include(other.box);
        count += other.count;
    }
    float cost() const {
        const Vec3 size = box.size();
        return count == 0 ? 0 : count * (size.x * size.y + size.y * size.z + size.z * size.x);
    }
};

/// Returns the first bin of the second side.
int cheapest_split(const std::array<SplitBin, split_bins>& bins) {
    std::array<float, split_bins> costs{};
    SplitBin before, after;
    for (int bin = 1; bin < split_bins; ++bin) {
        before.include(bins[bin - 1]);
        costs[bin] += before.cost();
        after.include(bins[split_bins - bin]);
        costs[split_bins - bin] += after.cost();
    }
    return static_cast<int>(std::min_element(costs.begin() + 1, costs.end()) - costs.begin());
}

}  // namespace

BvhBuilder::BvhBuilder(std::vector<Item> unsorted, std::uint32_t leaf_size)
    : nodes(1), items(std::move(unsorted)), leaf_size_(leaf_size) {
    nodes.reserve(items.size());
    tasks_.push_back({0, 0, static_cast<std::uint32_t>(items.size()), 1});
}

std::size_t BvhBuilder::step() {
    const Task task = tasks_.back();
    tasks_.pop_back();
    // A tree of one item has it on both sides.
    const bool single = task.end - task.first == 1;
    const std::uint32_t middle = single ? task.end : split(task);
    for (std::size_t side = 0; side < 2; ++side) {
        const std::uint32_t first = side == 0 || single ? task.first : middle, end = side == 0 ? middle : task.end;
        Child child{.first = first, .count = end - first};
        for (std::uint32_t item = first; item < end; ++item) child.box.include(items[item].box);
        if (child.count > leaf_size_) {
            child = {child.box, static_cast<std::uint32_t>(nodes.size())};
            tasks_.push_back({child.first, first, end, task.depth + 1});
            nodes.emplace_back();
        }
        nodes[task.node][side] = child;
    }
    return task.end - task.first;
}

std::uint32_t BvhBuilder::split(const Task& task) {
    const std::span range = std::span(items).subspan(task.first, task.end - task.first);
    const std::size_t stride = range.size() / most_split_samples + 1;
    Bounds centres;
    for (std::size_t index = 0; index < range.size(); index += stride) centres.include(range[index].box.centre());
    const Vec3 size = centres.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const float scale = split_bins / std::max(size[axis], 1e-9F);
    const auto bin_of = [&](const Item& item) {
        const float along = (item.box.min[axis] + item.box.max[axis]) / 2 - centres.min[axis];
        return static_cast<int>(std::clamp(along * scale, 0.0F, split_bins - 1.0F));
    };
    std::array<SplitBin, split_bins> bins;
    for (std::size_t index = 0; index < range.size(); index += stride)
        bins[bin_of(range[index])].include({range[index].box, 1});

    const int boundary = cheapest_split(bins);
    const std::size_t second =
        std::ranges::partition(range, [&](const Item& item) { return bin_of(item) < boundary; }).size();
    const std::size_t larger = std::max(second, range.size() - second);
    // Halving always ends within the depth.
    const bool halves =
        larger == range.size() || task.depth + static_cast<std::uint32_t>(std::bit_width(larger)) > deepest;
    return task.end - static_cast<std::uint32_t>(halves ? range.size() / 2 : second);
}

}  // namespace tactus::render
