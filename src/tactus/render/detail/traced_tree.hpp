#pragma once

#include <optional>

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/upload_budget.hpp>
#include <tactus/render/detail/bvh_builder.hpp>

namespace tactus::render {

/// The one buffer that rays.wgsl reads, counted in rows of 16 bytes.
class TreePool {
public:
    static constexpr std::uint32_t most_rows = 4U << 20;

    explicit TreePool(gpu::Device& device);

    /// Returns the first row, or nothing if that would not leave the last `spare` rows free.
    std::optional<std::uint32_t> take(std::uint32_t rows, std::uint32_t spare);
    void give_back(std::uint32_t first);
    std::byte* stage(std::size_t first, std::size_t rows);

    gpu::Buffer buffer;

private:
    struct Range {
        std::uint32_t first, end;
    };

    gpu::Device& device_;
    /// In order.
    std::vector<Range> taken_;
};

/// A hierarchy over triangles or over instances, which is built and uploaded over some frames.
class TracedTree {
public:
    enum class Leaves : std::uint8_t { triangles, instances };

    /// `bounds` is around all that will be added. The pool must outlive it.
    TracedTree(TreePool& pool, Leaves leaves, const Bounds& bounds, std::size_t most_leaves);
    TracedTree(const TracedTree&) = delete;
    TracedTree& operator=(const TracedTree&) = delete;
    ~TracedTree();

    /// The box is in the unit cube, and `leaf` is as rays.wgsl reads it.
    void add(const Bounds& box, std::span<const std::byte> leaf);
    /// After the last `add`. Returns whether it is finished.
    bool advance(gpu::UploadBudget& budget);

    /// Once it is finished. It has none if it is empty, or if the pool had no room for it.
    std::optional<std::uint32_t> root() const { return root_; }
    bool lacks_room() const { return lacks_room_; }
    const Affine& unit_from_own() const { return unit_from_own_; }

private:
    std::uint32_t leaf_rows() const { return leaves_ == Leaves::triangles ? 3 : 4; }
    std::uint32_t first_leaf_row() const { return 2 * static_cast<std::uint32_t>(builder_.nodes.size()); }
    /// Each sends the next piece, and returns its bytes.
    std::size_t send_nodes(std::uint32_t root, std::size_t most_bytes);
    std::size_t send_leaves(std::uint32_t root, std::size_t most_bytes);

    TreePool& pool_;
    Leaves leaves_;
    Affine unit_from_own_;
    std::vector<BvhBuilder::Item> items_;
    std::vector<std::byte> leaf_bytes_;
    BvhBuilder builder_;
    std::optional<std::uint32_t> root_;
    std::size_t nodes_sent_ = 0, leaves_sent_ = 0;
    bool lacks_room_ = false;
};

}  // namespace tactus::render
