#include <algorithm>
#include <ranges>

#include <tactus/gpu/frame_graph.hpp>

namespace tactus::gpu {
namespace {

bool is_shown(Target target) { return target == Target::screen || target == Target::window; }

bool has_entry(Target target) { return target != Target::none && !is_shown(target); }

const char* shown_name(Target target) { return target == Target::screen ? "screen" : "window"; }

/// Null unless the pass draws on `target`, or tests against it.
template <class SomePass>
auto* attachment_of(SomePass& pass, Target target) {
    const auto found = std::ranges::find(pass.colour_slots, target, &Pass::Attachment::target);
    if (found != pass.colour_slots.end()) return &*found;
    return pass.depth.target == target ? &pass.depth : nullptr;
}

}  // namespace

void Pass::use(Resource resource, Access access) {
    if (resource == Resource{}) return;
    if (use_count == use_slots.size()) misuse("the pass '{}' uses more than {} resources", name, use_slots.size());
    use_slots[use_count++] = {resource, access};
}

void Pass::add_colour(const Attachment& attachment) {
    if (attachment.target == Target::none) return;
    if (colour_count == colour_slots.size())
        misuse("the pass '{}' has more than {} colour attachments", name, colour_slots.size());
    colour_slots[colour_count++] = attachment;
}

Target FrameGraph::add(const Entry& entry) {
    if (entries_.size() + 1 == std::to_underlying(Target::window))
        misuse("the texture '{}' is one too many: a frame has {} others", entry.name, entries_.size());
    entries_.push_back(entry);
    return static_cast<Target>(entries_.size());
}

Target FrameGraph::texture(const char* name, const TextureDescription& description, std::optional<Place> place) {
    if (description.size.empty()) misuse("the texture '{}' has no pixels", name);
    return add({name, description, place});
}

Target FrameGraph::import_texture(const char* name, const Texture& texture) {
    if (!texture.view) misuse("the texture '{}' does not exist, and cannot be imported", name);
    return add({.name = name, .description = texture.description, .imported = &texture});
}

Target FrameGraph::part(Target whole, Subresource part) {
    const Entry& texture = entry(whole);
    if (texture.whole != Target::none || part.mip_level >= texture.description.mip_levels ||
        part.layer >= texture.description.layer_count()) {
        misuse("the texture '{}' has no mip level {} of layer {}", texture.name, part.mip_level, part.layer);
    }
    return add({texture.name, texture.description, texture.place, texture.imported, whole, part});
}

void FrameGraph::reserve(const TextureDescription& description, std::size_t count) {
    for (auto have = static_cast<std::size_t>(std::ranges::count(reserved_, description)); have < count; ++have)
        reserved_.push_back(description);
}

PassBuilder<RenderEncoder> FrameGraph::render(const char* name, int owner) {
    return PassBuilder<RenderEncoder>(passes_.emplace_back(name, owner, false));
}

PassBuilder<ComputeEncoder> FrameGraph::compute(const char* name, int owner) {
    return PassBuilder<ComputeEncoder>(passes_.emplace_back(name, owner, true));
}

void FrameGraph::truncate(std::size_t count) {
    passes_.resize(std::min(count, passes_.size()));
    order_.clear();
}

void FrameGraph::clear() {
    truncate(0);
    entries_.clear();
    reserved_.clear();
    allocations_.clear();
}

const FrameGraph::Entry& FrameGraph::entry(Target target) const {
    const std::size_t index = static_cast<std::size_t>(target) - 1;
    if (index >= entries_.size()) misuse("target {} is not a texture of this frame's graph", index + 1);
    return entries_[index];
}

Resource FrameGraph::identity(Resource resource) const {
    if (!has_entry(resource.target)) return resource;
    const Entry& texture = entry(resource.target);
    if (texture.imported) return *texture.imported;
    return texture.whole == Target::none ? resource : texture.whole;
}

FrameGraph::Backing FrameGraph::backing_of(Target target) const {
    const Entry& texture = entry(target);
    if (texture.whole == Target::none) return {texture.imported, texture.allocation};
    return {texture.imported, entry(texture.whole).allocation, texture.part};
}

bool FrameGraph::declares(const Pass& pass, Target target) const {
    const auto named = [&](const Pass::Use& use) { return identity(use.resource); };
    return std::ranges::contains(pass.uses(), identity(target), named);
}

Result<> FrameGraph::compile() {
    sort_passes();
    drop_unwanted();
    return allocate_textures();
}

bool FrameGraph::is_written_before(std::size_t index, Resource resource) const {
    const auto writes_it = [&](const Pass::Use& use) {
        return use.access != Access::read && identity(use.resource) == resource;
    };
    return std::ranges::any_of(std::span(passes_).first(index),
                               [&](const Pass& pass) { return std::ranges::any_of(pass.uses(), writes_it); });
}

// A pass that is added before anything has written what it reads wants the finished contents.
bool FrameGraph::must_precede(std::size_t index, const Pass& later) const {
    for (const Pass::Use& one : passes_[index].uses()) {
        const Resource resource = identity(one.resource);
        for (const Pass::Use& other : later.uses()) {
            if (identity(other.resource) != resource) continue;
            if (one.access != Access::read || (other.access != Access::read && is_written_before(index, resource)))
                return true;
        }
    }
    return false;
}

// The places of all later passes are known by now.
Place FrameGraph::infer_place(std::size_t index) const {
    for (const auto& [resource, access] : passes_[index].uses()) {
        if (access == Access::read) continue;
        if (resource.target == Target::screen)
            return {overlay_place.view, access == Access::write ? Stage::resolve : Stage::overlay};
        if (access == Access::modify && has_entry(resource.target) && entry(resource.target).place)
            return *entry(resource.target).place;
    }
    Place place{0xffff, Stage::overlay};
    for (std::size_t later = index + 1; later < passes_.size(); ++later) {
        if (places_[later] < place && must_precede(index, passes_[later])) place = places_[later];
    }
    return place;
}

void FrameGraph::sort_passes() {
    places_.resize(passes_.size());
    order_.clear();
    for (std::size_t index = passes_.size(); index-- > 0;) {
        places_[index] = passes_[index].place ? *passes_[index].place : infer_place(index);
        order_.push_back(&passes_[index]);
    }
    std::ranges::sort(order_, {}, [&](const Pass* pass) {
        return std::pair(places_[static_cast<std::size_t>(pass - passes_.data())], pass);
    });
}

// Going backwards, `wanted_` has the resources whose present version some later pass needs.
void FrameGraph::drop_unwanted() {
    wanted_.assign({Target::screen, Target::window});
    for (Pass*& pass : std::views::reverse(order_)) {
        const auto makes_wanted = [&](const Pass::Use& use) {
            return use.access != Access::read && std::ranges::contains(wanted_, identity(use.resource));
        };
        if (!pass->kept && std::ranges::none_of(pass->uses(), makes_wanted)) {
            pass = nullptr;
            continue;
        }
        for (const auto& [resource, access] : pass->uses()) {
            const bool is_part = has_entry(resource.target) && entry(resource.target).whole != Target::none;
            if (access == Access::write && !is_part) std::erase(wanted_, identity(resource));
        }
        for (const auto& [resource, access] : pass->uses()) {
            if (access != Access::write && !std::ranges::contains(wanted_, identity(resource)))
                wanted_.push_back(identity(resource));
        }
    }
    std::erase(order_, nullptr);
}

Result<> FrameGraph::allocate_textures() {
    allocations_.clear();
    busy_until_.clear();
    for (Entry& texture : entries_) texture.written = false;
    for (std::size_t position = 0; position < order_.size(); ++position) {
        for (const Pass::Use& use : order_[position]->uses()) {
            if (const Target whole = identity(use.resource).target; has_entry(whole)) entry(whole).last_use = position;
        }
    }

    bool screen_written = false, window_written = false, imports_written = true;
    for (std::size_t position = 0; position < order_.size(); ++position) {
        Pass& pass = *order_[position];
        if (!pass.compute && pass.colour_count == 0 && pass.depth.target == Target::none) {
            return fail("the pass '{}' has nothing to draw on", pass.name);
        }
        for (const auto& [resource, access] : pass.uses()) {
            if (resource.target == Target::none) continue;
            const Target whole = identity(resource).target;
            Entry* transient = has_entry(whole) ? &entry(whole) : nullptr;
            bool& written = transient                 ? transient->written
                            : whole == Target::screen ? screen_written
                            : whole == Target::window ? window_written
                                                      : imports_written;
            if (access == Access::read && !written) {
                return fail("the pass '{}' reads '{}', which no pass before it writes", pass.name,
                            transient ? transient->name : shown_name(whole));
            }
            if (Pass::Attachment* attachment = attachment_of(pass, resource.target)) {
                attachment->load = written && access != Access::write;
                attachment->store = !transient || transient->last_use > position;
            }
            if (transient && !written) allocate(*transient, position);
            written = true;
        }
    }
    return {};
}

void FrameGraph::allocate(Entry& texture, std::size_t position) {
    std::size_t index = 0;
    while (index < allocations_.size() &&
           (allocations_[index] != texture.description || busy_until_[index] >= position)) {
        ++index;
    }
    if (index == allocations_.size()) {
        allocations_.push_back(texture.description);
        busy_until_.emplace_back();
    }
    busy_until_[index] = texture.last_use;
    texture.allocation = index;
}

std::string FrameGraph::describe() const {
    const auto name_of = [&](Target target) {
        if (!has_entry(target)) return std::string(shown_name(target));
        const Backing backing = backing_of(target);
        std::string name = entry(target).name;
        if (!backing.imported) name += text(" #{}", backing.allocation);
        if (backing.part) name += text(" level {} layer {}", backing.part->mip_level, backing.part->layer);
        return name;
    };
    std::string lines;
    for (const Pass* pass : order_) {
        lines += text("{} {}", pass->compute ? "compute" : "render", pass->name);
        for (const auto& [resource, access] : pass->uses()) {
            if (resource.target == Target::none) continue;
            lines += text(" | {} {}", access == Access::read ? "reads" : "writes", name_of(resource.target));
            const Pass::Attachment* attachment = attachment_of(*pass, resource.target);
            if (!attachment) continue;
            const char* start = attachment->undefined ? "undefined" : "clear";
            lines += text(" ({}, {})", attachment->load ? "load" : start, attachment->store ? "store" : "discard");
        }
        lines += '\n';
    }
    for (const Pass& pass : passes_) {
        if (!std::ranges::contains(order_, &pass)) lines += text("dropped {}\n", pass.name);
    }
    return lines;
}

}  // namespace tactus::gpu
