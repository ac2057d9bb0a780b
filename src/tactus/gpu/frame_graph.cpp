#include <algorithm>

#include <tactus/gpu/frame_graph.hpp>

namespace tactus::gpu {
namespace {

/// Whether `before` must run before `after`. Both are in one array, so their addresses give the order of declaration.
bool precedes(const Pass& before, const Pass& after) {
    for (const Pass::Use& first : before.uses()) {
        if (first.access == Access::read) continue;
        for (const Pass::Use& second : after.uses()) {
            if (first.resource != second.resource) continue;
            if (first.access < second.access || (first.access == second.access && &before < &after)) return true;
        }
    }
    return false;
}

bool is_shown(Target target) { return target == Target::screen || target == Target::window; }

bool is_wanted(const Pass& pass) {
    const auto changes_screen = [](const Pass::Use& use) {
        return is_shown(use.resource.target) && use.access != Access::read;
    };
    return pass.kept || std::ranges::any_of(pass.uses(), changes_screen);
}

bool is_transient(Target target) { return target != Target::none && !is_shown(target); }

const char* shown_name(Target target) { return target == Target::screen ? "screen" : "window"; }

}  // namespace

void Pass::use(Resource resource, Access access) {
    if (resource == Resource{}) return;
    if (use_count == use_slots.size()) misuse("the pass '{}' uses more than {} resources", name, use_slots.size());
    use_slots[use_count++] = {resource, access};
}

Target FrameGraph::texture(const char* name, const TextureDescription& description) {
    if (description.size.empty()) misuse("the texture '{}' has no pixels", name);
    transients_.push_back({name, description});
    return static_cast<Target>(transients_.size());
}

Target FrameGraph::import_texture(const char* name, const Texture& texture) {
    if (!texture.view) misuse("the texture '{}' does not exist, and cannot be imported", name);
    transients_.push_back({name, texture.description, texture.view});
    return static_cast<Target>(transients_.size());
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
    visits_.clear();
}

void FrameGraph::clear() {
    truncate(0);
    transients_.clear();
    reserved_.clear();
    allocations_.clear();
}

const FrameGraph::Transient& FrameGraph::transient(Target target) const {
    const std::size_t index = static_cast<std::size_t>(target) - 1;
    if (index >= transients_.size()) misuse("target {} is not a texture of this frame's graph", index + 1);
    return transients_[index];
}

Result<> FrameGraph::compile() {
    order_.clear();
    path_.clear();
    visits_.assign(passes_.size(), Visit::unseen);
    for (std::size_t index = 0; index < passes_.size(); ++index) {
        if (!is_wanted(passes_[index])) continue;
        if (Result<> visited = visit(index); !visited) return visited;
    }
    return place_textures();
}

// A depth-first walk back from the wanted passes both drops the others and sorts.
Result<> FrameGraph::visit(std::size_t index) {
    if (visits_[index] == Visit::done) return {};
    if (visits_[index] == Visit::open) {
        std::string cycle;
        for (auto step = std::ranges::find(path_, index); step != path_.end(); ++step) {
            cycle += text("'{}' needs ", passes_[*step].name);
        }
        return fail("the frame graph has a cycle: {}'{}'", cycle, passes_[index].name);
    }
    visits_[index] = Visit::open;
    path_.push_back(index);
    for (std::size_t other = 0; other < passes_.size(); ++other) {
        if (other == index || !precedes(passes_[other], passes_[index])) continue;
        if (Result<> visited = visit(other); !visited) return visited;
    }
    path_.pop_back();
    visits_[index] = Visit::done;
    order_.push_back(&passes_[index]);
    return {};
}

Result<> FrameGraph::place_textures() {
    allocations_.clear();
    busy_until_.clear();
    for (Transient& texture : transients_) texture.written = texture.imported != nullptr;
    for (std::size_t position = 0; position < order_.size(); ++position) {
        for (const Pass::Use& use : order_[position]->uses()) {
            if (is_transient(use.resource.target)) transient(use.resource.target).last_use = position;
        }
    }

    bool screen_written = false, window_written = false;
    for (std::size_t position = 0; position < order_.size(); ++position) {
        Pass& pass = *order_[position];
        if (!pass.compute && pass.colour.target == Target::none && pass.depth.target == Target::none) {
            return fail("the pass '{}' has nothing to draw on", pass.name);
        }
        for (const auto& [resource, access] : pass.uses()) {
            if (resource.target == Target::none) continue;
            Transient* texture = is_shown(resource.target) ? nullptr : &transient(resource.target);
            bool& written = texture                             ? texture->written
                            : resource.target == Target::screen ? screen_written
                                                                : window_written;
            if (access == Access::read && !written) {
                return fail("the pass '{}' reads '{}', which no pass writes", pass.name,
                            texture ? texture->name : shown_name(resource.target));
            }
            for (Pass::Attachment* attachment : {&pass.colour, &pass.depth}) {
                if (attachment->target != resource.target) continue;
                attachment->load = written && access != Access::write;
                attachment->store = !texture || texture->imported || texture->last_use > position;
            }
            if (texture && !written) allocate(*texture, position);
            written = true;
        }
    }
    return {};
}

void FrameGraph::allocate(Transient& texture, std::size_t position) {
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
        if (!is_transient(target)) return std::string(shown_name(target));
        const char* name = transient(target).name;
        return imported(target) ? std::string(name) : text("{} #{}", name, allocation_of(target));
    };
    std::string lines;
    for (const Pass* pass : order_) {
        lines += text("{} {}", pass->compute ? "compute" : "render", pass->name);
        for (const auto& [resource, access] : pass->uses()) {
            if (resource.target == Target::none) continue;
            lines += text(" | {} {}", access == Access::read ? "reads" : "writes", name_of(resource.target));
            for (const Pass::Attachment* attachment : {&pass->colour, &pass->depth}) {
                if (attachment->target != resource.target || attachment->read_only) continue;
                lines +=
                    text(" ({}, {})", attachment->load ? "load" : "clear", attachment->store ? "store" : "discard");
            }
        }
        lines += '\n';
    }
    for (std::size_t index = 0; index < visits_.size(); ++index) {
        if (visits_[index] == Visit::unseen) lines += text("dropped {}\n", passes_[index].name);
    }
    return lines;
}

}  // namespace tactus::gpu
