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

/// A write makes a new version of a resource, and a modification makes one from the last. A pass reads the version
/// that the passes before it have left.
enum class Access : std::uint8_t { write, modify, read };

/// The parts of a view's picture, in order. A game's pass runs after the engine's own of the same stage.
enum class Stage : std::uint8_t {
    prepare,
    /// It ends with solid surfaces lit, and the background behind them.
    opaque,
    after_opaque,
    transparent,
    /// The last in linear light.
    post,
    /// From there to the view's target.
    resolve,
    overlay,
};

/// Where in the frame a pass runs. Passes with the same place run in the order that they were added.
struct Place {
    /// Views count from 1, in the order that they are drawn. What they share comes before them, as 0.
    std::uint16_t view = 0;
    Stage stage = Stage::prepare;

    friend auto operator<=>(Place, Place) = default;
};
/// Over the finished picture, where the UI is drawn.
inline constexpr Place overlay_place{0xfffe, Stage::overlay};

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
        /// Whether what the pass does not draw on may be left as anything.
        bool undefined = false;
        bool load = false, store = false;
    };

    /// Must outlive the frame's timings, as a string literal does.
    const char* name = "";
    /// Whom the pass's GPU time is charged to.
    int owner = no_owner;
    bool compute = false, kept = false;
    std::optional<Place> place;
    std::array<Attachment, 4> colour_slots;
    std::uint32_t colour_count = 0;
    Attachment depth;
    std::array<Use, 20> use_slots;
    std::uint32_t use_count = 0;

    void (*record)(const void* closure, void* encoder) = nullptr;
    alignas(16) std::array<std::byte, 192> closure;

    std::span<const Use> uses() const { return {use_slots.data(), use_count}; }
    std::span<const Attachment> colours() const { return {colour_slots.data(), colour_count}; }
    void use(Resource resource, Access access);
    void add_colour(const Attachment& attachment);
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

    /// Without this, a pass that draws over a texture runs at that texture's place. Any other runs just before the
    /// first of the later passes that needs it, or else last of all.
    PassBuilder& at(Place place) {
        pass_.place = place;
        return *this;
    }

    /// Draws over what other passes drew or, given `clear`, starts the target afresh. Each call adds an attachment.
    PassBuilder& colour(Target target, std::optional<WGPUColor> clear = {}) {
        pass_.add_colour({target, clear.value_or(WGPUColor{})});
        return use(target, clear ? Access::write : Access::modify);
    }
    /// Starts the target afresh, where nothing will read the pixels that are not drawn on. That spares a clear, which
    /// for a wide format can cost as much as the drawing.
    PassBuilder& colour_undefined(Target target) {
        pass_.add_colour({.target = target, .undefined = true});
        return use(target, Access::write);
    }
    PassBuilder& depth(Target target, std::optional<double> clear = {}) {
        pass_.depth = {target, {clear.value_or(0)}};
        return use(target, clear ? Access::write : Access::modify);
    }
    /// Tests against the depth without writing to it.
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

/// One frame's GPU work. Lanes add passes, and the Gpu compiles and runs them. It needs no device itself, and keeps its
/// memory from frame to frame.
class FrameGraph {
public:
    /// What stands behind a target: a texture from outside or an allocation, or one part of either.
    struct Backing {
        const Texture* imported = nullptr;
        std::size_t allocation = 0;
        std::optional<Subresource> part;
    };

    /// A texture for this frame alone. It shares memory with like textures whose passes do not overlap with its own.
    /// Passes that draw over it and name no place run at `place`.
    Target texture(const char* name, const TextureDescription& description, std::optional<Place> place = {});
    /// A texture that outlives the frame, as a target that passes can draw on. Its contents are loaded and stored.
    Target import_texture(const char* name, const Texture& texture);
    /// One mip level of one layer of `whole`, to draw on or to bind. Writing it counts as modifying the whole.
    Target part(Target whole, Subresource part);
    /// Keeps at least `count` such textures ready, so that the level that needs them allocates nothing.
    void reserve(const TextureDescription& description, std::size_t count = 1);

    PassBuilder<RenderEncoder> render(const char* name, int owner = no_owner);
    PassBuilder<ComputeEncoder> compute(const char* name, int owner = no_owner);

    std::size_t size() const { return passes_.size(); }
    /// Takes back all but the first `count` passes.
    void truncate(std::size_t count);
    void clear();

    /// Orders the passes, drops those that neither the screen nor a kept pass depends on, infers load and store
    /// operations and allocates the textures. It fails on a read of what nothing has written.
    Result<> compile();

    /// After `compile`: the passes to run, in order.
    std::span<const Pass* const> order() const { return order_; }
    /// After `compile`: the textures that really exist, and which of them holds `target`.
    std::span<const TextureDescription> allocations() const { return allocations_; }
    Backing backing_of(Target target) const;
    std::span<const TextureDescription> reserved() const { return reserved_; }
    /// Whether the pass has declared `target`, or the texture that it is a part of.
    bool declares(const Pass& pass, Target target) const;
    /// After `compile`: a line for each pass, with its attachments, and then the dropped passes.
    std::string describe() const;

private:
    struct Entry {
        const char* name;
        TextureDescription description;
        std::optional<Place> place;
        const Texture* imported = nullptr;
        /// Of a part, the texture that it belongs to.
        Target whole = Target::none;
        Subresource part;
        std::size_t last_use = 0, allocation = 0;
        bool written = false;
    };

    const Entry& entry(Target target) const;
    Entry& entry(Target target) { return const_cast<Entry&>(std::as_const(*this).entry(target)); }
    Target add(const Entry& entry);
    /// The same for every way to name one buffer or texture, or a part of it.
    Resource identity(Resource resource) const;
    bool is_written_before(std::size_t index, Resource resource) const;
    bool must_precede(std::size_t index, const Pass& later) const;
    Place infer_place(std::size_t index) const;
    void sort_passes();
    void drop_unwanted();
    Result<> allocate_textures();
    void allocate(Entry& texture, std::size_t position);

    std::vector<Pass> passes_;
    std::vector<Entry> entries_;
    std::vector<TextureDescription> reserved_, allocations_;
    std::vector<std::size_t> busy_until_;
    std::vector<Place> places_;
    std::vector<Resource> wanted_;
    std::vector<Pass*> order_;
};

}  // namespace tactus::gpu

namespace tactus {
using gpu::FrameGraph;
}
