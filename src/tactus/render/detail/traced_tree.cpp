#include <cstring>

#include <tactus/render/detail/traced_tree.hpp>

namespace tactus::render {
namespace {

constexpr std::size_t tree_row_bytes = 16;
/// The kinds of link in rays.wgsl.
constexpr std::uint32_t link_to_triangles = 1U << 30, link_to_instance = 2U << 30;

/// Models leave room for two trees of instances: the one in use, and the next.
constexpr std::uint32_t rows_for_instances = 1U << 18;

/// A word for each axis, with the low end and then the high one in 16 bits.
glm::uvec3 quantised(const Bounds& box) {
    constexpr float steps = 65535;
    const glm::uvec3 low(glm::clamp(box.min * steps - 0.5F, 0.0F, steps));
    const glm::uvec3 high(glm::clamp(box.max * steps + 1.5F, 0.0F, steps));
    return low | high << 16U;
}

}  // namespace

TreePool::TreePool(gpu::Device& device)
    : buffer(device.buffer("trees", WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, 1U << 20)), device_(device) {}

std::optional<std::uint32_t> TreePool::take(std::uint32_t rows, std::uint32_t spare) {
    std::uint32_t first = 0;
    auto next = taken_.begin();
    for (; next != taken_.end() && next->first - first < rows; ++next) first = next->end;
    if (first + rows + spare > most_rows) return {};
    taken_.insert(next, {first, first + rows});
    device_.grow(buffer, (first + rows) * tree_row_bytes, true);
    return first;
}

void TreePool::give_back(std::uint32_t first) { taken_.erase(std::ranges::find(taken_, first, &Range::first)); }

std::byte* TreePool::stage(std::size_t first, std::size_t rows) {
    return device_.stage(buffer, first * tree_row_bytes, rows * tree_row_bytes).data();
}

TracedTree::TracedTree(TreePool& pool, Leaves leaves, const Bounds& bounds, std::size_t most_leaves)
    : pool_(pool), leaves_(leaves) {
    // A cube, so that areas compare as they do in the world.
    const Vec3 size = bounds.size();
    const float scale = 0.99F / std::max({size.x, size.y, size.z, 1e-20F});
    unit_from_own_ = Affine::from_parts(0.5F - bounds.centre() * scale, Quat(1, 0, 0, 0), Vec3(scale));
    items_.reserve(most_leaves);
    leaf_bytes_.reserve(most_leaves * leaf_rows() * tree_row_bytes);
}

TracedTree::~TracedTree() {
    if (root_) pool_.give_back(*root_);
}

void TracedTree::add(const Bounds& box, std::span<const std::byte> leaf) {
    items_.push_back({box, static_cast<std::uint32_t>(items_.size())});
    leaf_bytes_.append_range(leaf);
}

bool TracedTree::advance(gpu::UploadBudget& budget) {
    if (!items_.empty()) builder_ = BvhBuilder(std::exchange(items_, {}), leaves_ == Leaves::triangles ? 2 : 1);
    while (!builder_.items.empty()) {
        const std::uint64_t piece = budget.next_piece();
        if (piece == 0) return false;
        if (!builder_.done()) {
            constexpr std::size_t items_in_piece = 2048;
            for (std::size_t items = 0; items < items_in_piece && !builder_.done();) items += builder_.step();
            budget.spend(0);
            continue;
        }
        const std::uint32_t rows = first_leaf_row() + static_cast<std::uint32_t>(builder_.items.size()) * leaf_rows();
        if (!root_) root_ = pool_.take(rows, leaves_ == Leaves::triangles ? rows_for_instances : 0);
        lacks_room_ = !root_;
        if (root_)
            budget.spend(nodes_sent_ < builder_.nodes.size() ? send_nodes(*root_, piece) : send_leaves(*root_, piece));
        if (lacks_room_ || leaves_sent_ == builder_.items.size()) {
            builder_ = {};
            leaf_bytes_ = std::vector<std::byte>();
        }
    }
    return true;
}

std::size_t TracedTree::send_nodes(std::uint32_t root, std::size_t most_bytes) {
    const std::size_t count = std::min(builder_.nodes.size() - nodes_sent_, most_bytes / (2 * tree_row_bytes) + 1);
    std::byte* out = pool_.stage(root + 2 * nodes_sent_, 2 * count);
    const std::uint32_t kind = leaves_ == Leaves::triangles ? link_to_triangles : link_to_instance;
    for (const BvhBuilder::Node& node : std::span(builder_.nodes).subspan(nodes_sent_, count)) {
        for (const BvhBuilder::Child& child : node) {
            const std::uint32_t leaf =
                kind | (child.count - 1) << 28 | (root + first_leaf_row() + child.first * leaf_rows());
            const glm::uvec4 row(quantised(child.box), child.count == 0 ? root + 2 * child.first : leaf);
            std::memcpy(out, &row, tree_row_bytes);
            out += tree_row_bytes;
        }
    }
    nodes_sent_ += count;
    return 2 * count * tree_row_bytes;
}

std::size_t TracedTree::send_leaves(std::uint32_t root, std::size_t most_bytes) {
    const std::size_t each = leaf_rows() * tree_row_bytes;
    const std::size_t count = std::min(builder_.items.size() - leaves_sent_, most_bytes / each + 1);
    std::byte* out = pool_.stage(root + first_leaf_row() + leaves_sent_ * leaf_rows(), count * leaf_rows());
    for (std::size_t index = 0; index < count; ++index)
        std::memcpy(out + index * each, &leaf_bytes_[builder_.items[leaves_sent_ + index].number * each], each);
    leaves_sent_ += count;
    return count * each;
}

}  // namespace tactus::render
