#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

#include <tactus/assets/assets.hpp>
#include <tactus/assets/detail/addition.hpp>
#include <tactus/assets/detail/file_watcher.hpp>
#include <tactus/assets/detail/files.hpp>
#include <tactus/assets/detail/load.hpp>
#include <tactus/assets/detail/pixels.hpp>
#include <tactus/assets/shapes.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/ecs/access.hpp>

namespace tactus {
namespace {

using detail::AssetKind;
using detail::image_kind;
using SlotPointer = std::shared_ptr<detail::AssetSlot>;

/// So that an update costs the same however many assets there are.
constexpr std::size_t entries_swept_per_update = 64;
/// Additions are finished by their callers, and so show at once, until they have taken about this long in a frame.
constexpr Duration time_for_additions_per_update = std::chrono::milliseconds(1);

}  // namespace

AssetState detail::still_loading() {
    check_wall("a loading asset's state", "ask in a frame and send a signal");
    return AssetState::loading;
}

struct Assets::Cache {
    struct SpellingHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    struct Adding {
        std::shared_ptr<detail::AssetAddition> addition;
        std::uint64_t version;
    };

    struct Entry {
        /// Null in a free entry.
        SlotPointer slot;
        AssetKind kind = AssetKind::model;
        std::vector<std::string> spellings;
        std::shared_ptr<detail::AssetLoad> load;
        std::shared_ptr<const detail::FileWatcher::Watch> watch;
        /// Oldest first. One that had started is kept behind a newer one, or a model that is replaced in every frame
        /// would never show.
        std::vector<Adding> additions;
        bool added = false;
        /// The service's version when its data last changed. An addition has its own from the call, which is earlier.
        std::uint64_t shown_at = 0;
        /// The update in which it was first seen without a handle, or 0.
        std::uint64_t unused_since = 0;
    };

    Workers& workers;
    const Log& log;
    AssetSettings settings;
    detail::AssetRoot root{settings.root, settings.confined, settings.pack};
    detail::FileWatcher watcher{settings.watch_interval};

    std::mutex mutex;
    std::vector<Entry> entries;
    std::vector<std::uint32_t> free_entries, loading, adding;
    ModelPreparer prepare_model;
    Duration time_for_additions = time_for_additions_per_update;
    std::array<std::unordered_map<std::string, std::uint32_t, SpellingHash, std::equal_to<>>, detail::asset_kinds>
        known;
    std::array<std::shared_ptr<const void>, detail::asset_kinds> placeholders;
    std::atomic<std::uint64_t> version{0};
    std::atomic<std::size_t> errors{0};
    std::uint64_t updates = 0;
    std::size_t next_swept = 0;

    auto& spellings(AssetKind kind) { return known[static_cast<std::size_t>(kind)]; }

    std::string canonical_path(std::string_view path) const { return root.resolve(path).value_or(std::string(path)); }

    /// A new entry has neither data nor a load.
    Entry& entry_for(AssetKind kind, std::string_view path) {
        auto& indices = spellings(kind);
        if (const auto found = indices.find(path); found != indices.end()) return entries[found->second];
        const std::string plain = canonical_path(path);
        const auto found = indices.find(plain);
        const std::uint32_t index = found != indices.end() ? found->second : create(kind, plain);
        for (const std::string_view spelling : {std::string_view(plain), path}) {
            if (indices.emplace(spelling, index).second) entries[index].spellings.emplace_back(spelling);
        }
        return entries[index];
    }

    std::uint32_t create(AssetKind kind, const std::string& path) {
        if (free_entries.empty()) {
            free_entries.push_back(static_cast<std::uint32_t>(entries.size()));
            entries.emplace_back();
        }
        const std::uint32_t index = free_entries.back();
        free_entries.pop_back();
        entries[index] = {std::make_shared<detail::AssetSlot>(detail::AssetSlot{.path = path, .index = index}), kind};
        return index;
    }

    SlotPointer request(AssetKind kind, std::string_view path) {
        const std::scoped_lock lock(mutex);
        Entry& entry = entry_for(kind, path);
        entry.unused_since = 0;
        if (entry.slot->contents.data || entry.load || entry.slot->addition) return entry.slot;
        if (std::optional<ModelData> shape = kind == AssetKind::model ? make_shape(entry.slot->path) : std::nullopt) {
            show(entry, {std::make_shared<const ModelData>(std::move(*shape))}, AssetState::ready, ++version);
        } else {
            start_load(entry);
        }
        return entry.slot;
    }

    /// Returns the slot of the first kind.
    SlotPointer add(std::string_view what, std::initializer_list<AssetKind> kinds, std::string_view name,
                    const Result<std::shared_ptr<detail::AssetAddition>>& made) {
        const auto refuse = [&](const Error& error) {
            misuse("the {} '{}' cannot be added: {}", what, name, error.message);
        };
        if (!made) refuse(made.error());
        const std::shared_ptr<detail::AssetAddition>& addition = *made;
        const std::scoped_lock lock(mutex);
        if (addition->cost <= time_for_additions) {
            // Before the first frame there is none to keep short.
            if (updates != 0) time_for_additions -= addition->cost;
            addition->try_run();
            if (!addition->result) refuse(addition->result.error());
        }
        SlotPointer first;
        for (const AssetKind kind : kinds) {
            Entry& entry = entry_for(kind, name);
            if (!first) first = entry.slot;
            queue_addition(entry, addition);
            if (addition->done()) publish_additions(entry);
        }
        if (addition->done()) return first;
        addition->contents =
            first->contents.data ? first->contents : detail::AssetContents{placeholder(*kinds.begin())};
        workers.background([addition] { addition->try_run(); });
        return first;
    }

    void queue_addition(Entry& entry, const std::shared_ptr<detail::AssetAddition>& addition) {
        forget_file(entry);
        entry.added = true;
        if (entry.additions.empty()) {
            adding.push_back(entry.slot->index);
        } else if (entry.additions.back().addition->cancel()) {
            discard(std::move(entry.additions.back().addition));
            entry.additions.pop_back();
        }
        entry.additions.push_back({addition, ++version});
        entry.slot->addition = addition;
        entry.slot->addition_version = entry.additions.back().version;
    }

    /// Shows the newest addition that is done, if any is, and drops those before it.
    void publish_additions(Entry& entry) {
        auto end = entry.additions.end();
        while (end != entry.additions.begin() && !end[-1].addition->done()) --end;
        if (end == entry.additions.begin()) return;
        const detail::AssetAddition& addition = *end[-1].addition;
        const bool good = addition.result || entry.slot->state == AssetState::ready;
        // A sound is added as two kinds, and fails once.
        if (!addition.result && entry.kind != AssetKind::streamed_sound)
            report_failure(*entry.slot, addition.result.error());
        ++version;
        show(entry, addition.contents, good ? AssetState::ready : AssetState::failed, end[-1].version);
        for (auto old = entry.additions.begin(); old != end - 1; ++old) discard(std::move(old->addition));
        entry.additions.erase(entry.additions.begin(), end);
        if (!entry.additions.empty()) return;
        entry.slot->addition = nullptr;
        std::erase(adding, entry.slot->index);
    }

    /// Gives up the lock while it waits.
    void await_addition(std::uint32_t index, std::unique_lock<std::mutex>& lock) {
        const std::shared_ptr<detail::AssetAddition> addition = entries[index].slot->addition;
        lock.unlock();
        addition->run_or_wait();
        lock.lock();
        publish_additions(entries[index]);
    }

    void start_load(Entry& entry) {
        entry.watch = nullptr;
        entry.load =
            std::make_shared<detail::AssetLoad>(root, settings.importers, entry.kind, entry.slot->path, prepare_model);
        loading.push_back(entry.slot->index);
        workers.background([load = entry.load] { load->try_run(); });
    }

    void forget_file(Entry& entry) {
        entry.watch = nullptr;
        if (!entry.load) return;
        std::exchange(entry.load, nullptr)->cancel();
        std::erase(loading, entry.slot->index);
    }

    void show(Entry& entry, detail::AssetContents contents, AssetState state, std::uint64_t new_version) {
        detail::AssetContents old = std::exchange(entry.slot->contents, std::move(contents));
        discard(std::move(old.prepared));
        discard(std::move(old.data));
        entry.slot->state = state;
        entry.slot->version = new_version;
        entry.shown_at = version;
    }

    /// Giving a large model's memory back takes milliseconds, which a frame cannot spare.
    void discard(std::shared_ptr<const void> data) {
        if (data) workers.background([held = std::move(data)] {});
    }

    std::shared_ptr<const void> placeholder(AssetKind kind) {
        std::shared_ptr<const void>& made = placeholders[static_cast<std::size_t>(kind)];
        if (made) return made;
        if (kind == AssetKind::model) return made = std::make_shared<ModelData>(*make_shape(shapes::placeholder));
        if (kind == AssetKind::text) return made = std::make_shared<std::string>();
        if (kind == AssetKind::bytes) return made = std::make_shared<Bytes>();
        if (detail::is_sound(kind)) return made = std::make_shared<SoundData>();
        ImageData image = make_placeholder_image();
        if (kind == AssetKind::high_range_image) detail::convert_image(image, ColourSpace::high_range);
        return made = std::make_shared<ImageData>(std::move(image));
    }

    /// Shows the result of a load that is done. The caller takes it off `loading`.
    void publish(Entry& entry) {
        const std::shared_ptr<detail::AssetLoad> load = std::exchange(entry.load, nullptr);
        const detail::AssetSlot& slot = *entry.slot;
        if (settings.watch && !root.is_pack()) entry.watch = watcher.watch(std::move(load->files));
        if (load->result) {
            for (const std::string& note : load->notes) log.note("{}: {}", slot.path, note);
            return show(entry, {std::move(*load->result), std::move(load->prepared)}, AssetState::ready, ++version);
        }
        report_failure(slot, load->result.error());
        entry.slot->failure = load->result.error().kind;
        if (slot.state == AssetState::loading) show(entry, {placeholder(entry.kind)}, AssetState::failed, ++version);
    }

    void report_failure(const detail::AssetSlot& slot, const Error& error) {
        ++errors;
        log.error("{}: {}{}", slot.path, error.message,
                  slot.state == AssetState::ready ? "; the last good version stays" : "");
    }

    /// Gives up the lock while it waits, so that other threads can go on asking for assets.
    void await(std::uint32_t index, std::unique_lock<std::mutex>& lock) {
        const std::shared_ptr<detail::AssetLoad> load = entries[index].load;
        lock.unlock();
        load->run_or_wait();
        lock.lock();
        if (entries[index].load != load) return;
        std::erase(loading, index);
        publish(entries[index]);
    }

    void release_if_unused(Entry& entry) {
        if (!entry.slot || entry.added || entry.load || entry.slot->addition || entry.slot.use_count() > 1) {
            entry.unused_since = 0;
            return;
        }
        if (entry.unused_since == 0) entry.unused_since = updates;
        if (updates - entry.unused_since < settings.linger_updates) return;
        for (const std::string& spelling : entry.spellings) spellings(entry.kind).erase(spelling);
        free_entries.push_back(entry.slot->index);
        discard(std::move(entry.slot));
        entry = {};
    }
};

Assets::Assets(Workers& workers, const Log& log, AssetSettings settings)
    : cache_(std::make_unique<Cache>(workers, log, std::move(settings))) {}

Assets::~Assets() {
    for (const std::uint32_t index : cache_->loading) cache_->entries[index].load->cancel();
}

Asset<ModelData> Assets::model(std::string_view path) {
    return Asset<ModelData>(cache_->request(AssetKind::model, path));
}

Asset<ImageData> Assets::image(std::string_view path, ColourSpace space) {
    return Asset<ImageData>(cache_->request(image_kind(space), path));
}

Asset<std::string> Assets::text(std::string_view path) {
    return Asset<std::string>(cache_->request(AssetKind::text, path));
}

Asset<Bytes> Assets::bytes(std::string_view path) { return Asset<Bytes>(cache_->request(AssetKind::bytes, path)); }

Asset<SoundData> Assets::sound(std::string_view path, bool streamed) {
    return Asset<SoundData>(cache_->request(streamed ? AssetKind::streamed_sound : AssetKind::sound, path));
}

Result<Bytes> Assets::read(std::string_view path) const { return cache_->root.read(path); }

std::shared_ptr<const std::atomic<bool>> Assets::watch(std::span<const std::string> paths) {
    if (!cache_->settings.watch || cache_->root.is_pack()) return nullptr;
    std::vector<detail::StampedFile> files;
    for (const std::string& path : paths) files.push_back({root() / path, detail::FileStamp::of(root() / path)});
    const std::scoped_lock lock(cache_->mutex);
    const auto watching = cache_->watcher.watch(std::move(files));
    return {watching, &watching->fired};
}

Asset<ModelData> Assets::add(std::string_view name, ModelData model) {
    const auto addition = detail::make_addition(std::move(model), name, cache_->prepare_model);
    return Asset<ModelData>(cache_->add("model", {AssetKind::model}, name, addition));
}

Asset<ImageData> Assets::add(std::string_view name, ImageData image) {
    const AssetKind kind = image_kind(image.space);
    return Asset<ImageData>(cache_->add("image", {kind}, name, detail::make_addition(std::move(image))));
}

Asset<SoundData> Assets::add(std::string_view name, SoundData sound) {
    const auto addition = detail::make_addition(std::move(sound));
    return Asset<SoundData>(cache_->add("sound", {AssetKind::sound, AssetKind::streamed_sound}, name, addition));
}

void Assets::prepare_models_with(ModelPreparer prepare) {
    const std::scoped_lock lock(cache_->mutex);
    cache_->prepare_model = std::move(prepare);
}

void Assets::remove(std::string_view name) {
    const std::string plain = cache_->canonical_path(name);
    const std::scoped_lock lock(cache_->mutex);
    for (const auto& indices : cache_->known) {
        if (const auto found = indices.find(plain); found != indices.end())
            cache_->entries[found->second].added = false;
    }
}

void Assets::update() {
    Cache& cache = *cache_;
    const std::scoped_lock lock(cache.mutex);
    ++cache.updates;
    cache.time_for_additions = time_for_additions_per_update;
    // From the back, since an entry that has nothing more to come leaves the list.
    for (std::size_t i = cache.adding.size(); i-- > 0;) cache.publish_additions(cache.entries[cache.adding[i]]);
    std::erase_if(cache.loading, [&](std::uint32_t index) {
        if (!cache.entries[index].load->done()) return false;
        cache.publish(cache.entries[index]);
        return true;
    });
    if (cache.watcher.take_fired()) {
        for (Cache::Entry& entry : cache.entries) {
            if (entry.watch && entry.watch->fired) cache.start_load(entry);
        }
    }
    for (std::size_t i = 0; i < std::min(entries_swept_per_update, cache.entries.size()); ++i) {
        cache.release_if_unused(cache.entries[cache.next_swept++ % cache.entries.size()]);
    }
}

const void* Assets::wait_for(const detail::AssetSlot* slot) {
    std::unique_lock lock(cache_->mutex);
    if (!slot) misuse("Assets::wait was given a null handle");
    if (slot->index >= cache_->entries.size() || cache_->entries[slot->index].slot.get() != slot) {
        misuse("Assets::wait was given '{}', which belongs to another Assets", slot->path);
    }
    if (slot->addition) cache_->await_addition(slot->index, lock);
    if (slot->state == AssetState::loading) cache_->await(slot->index, lock);
    return slot->contents.data.get();
}

void Assets::wait_all() {
    std::unique_lock lock(cache_->mutex);
    // The background starts from the front, so starting from the back shares the work with it.
    while (!cache_->loading.empty()) cache_->await(cache_->loading.back(), lock);
    while (!cache_->adding.empty()) cache_->await_addition(cache_->adding.back(), lock);
}

std::size_t Assets::pending() const {
    const std::scoped_lock lock(cache_->mutex);
    return cache_->loading.size() + cache_->adding.size();
}

std::size_t Assets::pending_additions() const {
    const std::scoped_lock lock(cache_->mutex);
    return cache_->adding.size();
}

std::size_t Assets::size() const {
    const std::scoped_lock lock(cache_->mutex);
    return cache_->entries.size() - cache_->free_entries.size();
}

std::size_t Assets::errors() const { return cache_->errors; }

std::uint64_t Assets::version() const { return cache_->version; }

std::vector<Asset<ModelData>> Assets::models_since(std::uint64_t version) const {
    const std::scoped_lock lock(cache_->mutex);
    std::vector<Asset<ModelData>> models;
    for (const Cache::Entry& entry : cache_->entries) {
        if (!entry.slot || entry.kind != AssetKind::model || entry.slot->state != AssetState::ready) continue;
        if (entry.shown_at > version && (entry.added || entry.slot.use_count() > 1))
            models.push_back(Asset<ModelData>(entry.slot).without_waiting());
    }
    return models;
}

std::vector<Assets::File> Assets::files(std::string_view folder) const { return cache_->root.files(folder, 50'000); }

Assets::Preloaded Assets::preload(std::string_view folder) {
    Preloaded kept;
    for (const auto& [path, kind] : files(folder)) {
        if (kind == File::Kind::model) kept.models.push_back(model(path));
        if (kind == File::Kind::image) kept.images.push_back(image(path));
        if (kind == File::Kind::sound) kept.sounds.push_back(sound(path));
    }
    if (kept.models.empty() && kept.images.empty() && kept.sounds.empty())
        cache_->log.warning("the folder '{}' of {} has no model, image or sound to preload", folder, root().string());
    return kept;
}

std::vector<std::pair<std::string, std::uint64_t>> Assets::checksums(std::size_t most) const {
    return cache_->root.checksums(most);
}

const std::filesystem::path& Assets::root() const { return cache_->root.folder(); }

Result<> Assets::status() const {
    return cache_->root.pack().transform([](const auto& /*pack*/) {});
}

}  // namespace tactus
