#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <tactus/core/error.hpp>
#include <tactus/gpu/resources.hpp>

namespace tactus::gpu {

class RenderEncoder;
class ComputeEncoder;

/// What a pass reads or writes: a texture of the graph, or a buffer or texture that outlives the frame.
struct Resource {
    Resource() = default;
    Resource(Target transient) : target(transient) {}
    Resource(const Buffer& buffer) : object(&buffer) {}
    Resource(const Texture& texture) : object(&texture) {}

    Target target = Target::none;
    const void* object = nullptr;

    friend bool operator==(const Resource&, const Resource&) = default;
};

/// The passes on one resource run in this order, whatever order they were added in. Passes that modify the same
/// resource keep their order among themselves.
enum class Access : std::uint8_t { write, modify, read };

/// The owner of a pass whose time is charged to no agent.
inline constexpr int no_owner = -1;

/// One pass as declared, and what `FrameGraph::compile` inferred for it.
struct Pass {
    struct Use {
        Resource resource;
        Access access = Access::read;
    };
    struct Attachment {
        Target target = Target::none;
        /// Depth uses the first channel.
        WGPUColor clear{};
        bool read_only = false;
        bool load = false, store = false;
    };

    /// Must outlive the frame's timings, as a string literal does.
    const char* name = "";
    /// Whom the pass's GPU time is charged to.
    int owner = no_owner;
    bool compute = false, kept = false;
    Attachment colour, depth;
    std::array<Use, 16> use_slots;
    std::uint32_t use_count = 0;

    void (*record)(const void* closure, void* encoder) = nullptr;
    alignas(16) std::array<std::byte, 192> closure;

    std::span<const Use> uses() const { return {use_slots.data(), use_count}; }
    void use(Resource resource, Access access);
};

/// Declares one pass. It is valid until the next pass is added.
template <class Encoder>
class PassBuilder {
public:
    explicit PassBuilder(Pass& pass) : pass_(pass) {}

    PassBuilder& reads(Resource resource) { return use(resource, Access::read); }
    /// Replaces the contents.
    PassBuilder& writes(Resource resource) { return use(resource, Access::write); }
    PassBuilder& modifies(Resource resource) { return use(resource, Access::modify); }
    /// Runs the pass even if nothing on the screen depends on it.
    PassBuilder& keep() {
        pass_.kept = true;
        return *this;
    }

    /// Draws over what other passes drew or, given `clear`, starts the target afresh.
    PassBuilder& colour(Target target, std::optional<WGPUColor> clear = {}) {
        pass_.colour = {target, clear.value_or(WGPUColor{})};
        return use(target, clear ? Access::write : Access::modify);
    }
    PassBuilder& depth(Target target, std::optional<double> clear = {}) {
        pass_.depth = {target, {clear.value_or(0)}};
        return use(target, clear ? Access::write : Access::modify);
    }
    /// Tests against the finished depth without writing to it.
    PassBuilder& depth_test(Target target) {
        pass_.depth = {.target = target, .read_only = true};
        return use(target, Access::read);
    }

    /// `function` runs at the end of the frame, so it captures by value, and points only to what lives that long.
    template <class Function>
    void record(const Function& function) {
        static_assert(std::is_trivially_copyable_v<Function> && sizeof(Function) <= sizeof(Pass::closure),
                      "a pass captures a few plain values and pointers");
        std::memcpy(pass_.closure.data(), static_cast<const void*>(&function), sizeof(Function));
        pass_.record = [](const void* closure, void* encoder) {
            (*static_cast<const Function*>(closure))(*static_cast<Encoder*>(encoder));
        };
    }

private:
    PassBuilder& use(Resource resource, Access access) {
        pass_.use(resource, access);
        return *this;
    }

    Pass& pass_;
};

/// One frame's GPU work. Lanes add passes in any order, and the Gpu compiles and runs them. It needs no device itself,
/// and keeps its memory from frame to frame.
class FrameGraph {
public:
    /// A texture for this frame alone. It shares memory with like textures whose passes do not overlap with its own.
    Target texture(const char* name, const TextureDescription& description);
    /// A texture that outlives the frame, as a target that passes can draw on. Its contents are loaded and stored.
    Target import_texture(const char* name, const Texture& texture);
    /// Keeps at least `count` such textures ready, so that the level that needs them allocates nothing.
    void reserve(const TextureDescription& description, std::size_t count = 1);

    PassBuilder<RenderEncoder> render(const char* name, int owner = no_owner);
    PassBuilder<ComputeEncoder> compute(const char* name, int owner = no_owner);

    std::size_t size() const { return passes_.size(); }
    /// Takes back all but the first `count` passes.
    void truncate(std::size_t count);
    void clear();

    /// Drops the passes that neither the screen nor a kept pass depends on, orders the rest, infers their load and
    /// store operations and places their textures. It fails on a cycle, or on a read of what nothing writes.
    Result<> compile();

    /// After `compile`: the passes to run, in order.
    std::span<const Pass* const> order() const { return order_; }
    /// After `compile`: the textures that really exist, and which of them holds `target`.
    std::span<const TextureDescription> allocations() const { return allocations_; }
    std::size_t allocation_of(Target target) const { return transient(target).allocation; }
    /// Null unless `target` is imported, and so has no allocation.
    WGPUTextureView imported(Target target) const { return transient(target).imported; }
    std::span<const TextureDescription> reserved() const { return reserved_; }
    /// After `compile`: a line for each pass, with its attachments, and then the dropped passes.
    std::string describe() const;

private:
    struct Transient {
        const char* name;
        TextureDescription description;
        WGPUTextureView imported = nullptr;
        std::size_t last_use = 0, allocation = 0;
        bool written = false;
    };
    enum class Visit : std::uint8_t { unseen, open, done };

    const Transient& transient(Target target) const;
    Transient& transient(Target target) { return const_cast<Transient&>(std::as_const(*this).transient(target)); }
    Result<> visit(std::size_t index);
    Result<> place_textures();
    void allocate(Transient& texture, std::size_t position);

    std::vector<Pass> passes_;
    std::vector<Transient> transients_;
    std::vector<TextureDescription> reserved_, allocations_;
    std::vector<std::size_t> busy_until_, path_;
    std::vector<Visit> visits_;
    std::vector<Pass*> order_;
};

}  // namespace tactus::gpu

namespace tactus {
using gpu::FrameGraph;
}
