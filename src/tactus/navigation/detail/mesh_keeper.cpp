#include <tactus/core/workers.hpp>
#include <tactus/navigation/detail/mesh_keeper.hpp>

namespace tactus::navigation {
namespace {

TileDigest digest_in(const Mesh& mesh, TileKey key) { return mesh.tile(key) ? mesh.tile(key)->digest : TileDigest{}; }

}  // namespace

MeshKeeper::MeshKeeper(const NavSize& rounded_size, const NavSettings& settings, const Level& level,
                       BuildContext& build_context)
    : grid_(rounded_size),
      settings_(settings),
      level_(level),
      build_context_(build_context),
      too_large_(true),
      finished_(std::make_shared<Mesh>(grid_)) {}

void MeshKeeper::note(const Part& part, bool comes) {
    if (!part.layers.meet(grid_.size.layers)) return;
    ++version_;
    TileRange range = grid_.range_of(part.bounds, static_cast<float>(grid_.border() + 1) * grid_.cell);
    if (!settings_.bounds.empty()) {
        const TileRange allowed = grid_.range_of(settings_.bounds, 0);
        range = {{std::max(range.first.z, allowed.first.z), std::max(range.first.x, allowed.first.x)},
                 {std::min(range.last.z, allowed.last.z), std::min(range.last.x, allowed.last.x)}};
    }
    too_large_ =
        too_large_ || range.count() > settings_.most_tiles || sources_.size() > 2 * std::size_t{settings_.most_tiles};
    if (too_large_) return sources_.clear();
    range.each([&](TileKey key) {
        Sources& sources = sources_[key];
        (part.fixed ? sources.digest.fixed : sources.digest.movable) += comes ? part.digest : 0 - part.digest;
        if (comes) {
            sources.parts.push_back(&part);
        } else {
            *std::ranges::find(sources.parts, &part) = sources.parts.back();
            sources.parts.pop_back();
            if (sources.parts.empty()) sources_.erase(key);
        }
        review(key);
    });
}

Result<> MeshKeeper::check() {
    if (too_large_ && checked_version_ != version_) {
        too_large_ = false;
        level_.each_part([this](const Part& part) { note(part, true); });
        checked_version_ = version_;
        const State state = std::exchange(state_, {});
        restore(state);
    }
    if (!too_large_ && sources_.size() <= settings_.most_tiles) return {};
    return fail(
        "the level covers over {} tiles of {:.1f} m, for agents of radius {}; raise NavSettings::most_tiles, or set "
        "NavSettings::bounds to where they walk",
        settings_.most_tiles, grid_.tile, grid_.size.radius);
}

TileDigest MeshKeeper::wanted(TileKey key) const {
    const auto found = sources_.find(key);
    return found == sources_.end() ? TileDigest{} : found->second.digest;
}

void MeshKeeper::review(TileKey key) {
    if (!state_.mesh) return;
    const TileDigest has = digest_in(*state_.mesh, key), needs = wanted(key);
    const auto list = [key](std::set<TileKey>& keys, bool belongs) {
        if (belongs) keys.insert(key);
        if (!belongs) keys.erase(key);
    };
    list(pending_, has != needs);
    list(replaced_, has.fixed != needs.fixed);
}

void MeshKeeper::restore(State state) {
    const std::shared_ptr<const Mesh> before = std::exchange(state_, std::move(state)).mesh;
    if (before == state_.mesh) return;
    links_version_ = 0;
    if (!before || !state_.mesh) {
        pending_.clear();
        replaced_.clear();
        for (const auto& [key, sources] : sources_) review(key);
    }
    if (!state_.mesh) return;
    for (const Mesh* mesh : {before.get(), state_.mesh.get()}) {
        for (std::uint32_t slot = 0; mesh && slot < mesh->layout().size(); ++slot) {
            const TileKey key = mesh->layout().key(slot);
            if (!before || before->tile(key) != state_.mesh->tile(key)) review(key);
        }
    }
}

bool MeshKeeper::is_current() const { return state_.mesh && 2 * replaced_.size() <= sources_.size(); }

std::shared_ptr<const Mesh> MeshKeeper::for_tick() {
    if (!is_current()) restore({finished()});
    return state_.mesh;
}

std::shared_ptr<const Mesh> MeshKeeper::for_frame() { return is_current() ? state_.mesh : finished(); }

std::shared_ptr<const Mesh> MeshKeeper::finished() {
    const std::pair versions(version_, level_.links_version());
    if (finished_versions_ == versions) return finished_;
    std::vector<TileKey> keys;
    for (const auto& [key, sources] : sources_) {
        if (digest_in(*finished_, key) != sources.digest) keys.push_back(key);
    }
    for (std::uint32_t slot = 0; slot < finished_->layout().size(); ++slot) {
        const TileKey key = finished_->layout().key(slot);
        if (finished_->tile(slot) && !sources_.contains(key)) keys.push_back(key);
    }
    finished_ = rebuild(*finished_, keys);
    finished_versions_ = versions;
    return finished_;
}

void MeshKeeper::rebuild_slice() {
    for_tick();
    std::vector<TileKey> keys;
    auto next = pending_.lower_bound(state_.cursor);
    while (keys.size() < std::min<std::size_t>(settings_.tiles_per_tick, pending_.size())) {
        if (next == pending_.end()) next = pending_.begin();
        keys.push_back(*next++);
    }
    const bool same_links =
        links_version_ == level_.links_version() || std::ranges::equal(state_.mesh->links(), wanted_links());
    links_version_ = level_.links_version();
    if (keys.empty() && same_links) return;
    state_.mesh = rebuild(*state_.mesh, keys);
    for (const TileKey key : keys) review(key);
    state_.cursor = pending_.empty() ? TileKey{} : TileKey{keys.back().z, keys.back().x + 1};
}

std::vector<PlacedLink> MeshKeeper::wanted_links() const {
    std::vector<PlacedLink> links;
    for (const PlacedLink& placed : level_.links()) {
        if ((placed.link.layers & grid_.size.layers.is) != 0) links.push_back(placed);
    }
    return links;
}

std::shared_ptr<const Mesh> MeshKeeper::rebuild(const Mesh& mesh, std::span<const TileKey> keys) {
    std::vector<Mesh::Change> changes;
    std::vector<std::size_t> missing;
    for (const TileKey key : keys) {
        std::shared_ptr<const Tile>& tile = changes.emplace_back(key, nullptr).second;
        if (!sources_.contains(key)) continue;
        const TileDigest digest = wanted(key);
        tile = build_context_.baked.find(grid_.size, key, digest);
        for (const Mesh* other : {finished_.get(), state_.mesh.get()}) {
            if (other && digest_in(*other, key) == digest) tile = other->tile(key);
        }
        if (!tile) missing.push_back(changes.size() - 1);
    }

    const std::size_t threads =
        std::min<std::size_t>(build_context_.workers ? build_context_.workers->threads() : 1, missing.size());
    if (build_context_.builders.size() < threads) build_context_.builders.resize(threads);
    build_context_.built += missing.size();
    std::atomic<std::size_t> taken = 0;
    const auto build = [&](std::size_t thread) {
        for (std::size_t next = taken++; next < missing.size(); next = taken++) {
            auto& [key, tile] = changes[missing[next]];
            const Sources& sources = sources_.at(key);
            tile = std::make_shared<const Tile>(
                build_context_.builders[thread].build(grid_, key, sources.digest, sources.parts));
        }
    };
    if (threads == 1) build(0);
    if (threads > 1) build_context_.workers->parallel_for(threads, build);
    return std::make_shared<const Mesh>(mesh, changes, wanted_links());
}

}  // namespace tactus::navigation
