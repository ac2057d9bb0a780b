#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

#include <tactus/assets/assets.hpp>
#include <tactus/assets/detail/file_watcher.hpp>
#include <tactus/assets/detail/load.hpp>
#include <tactus/assets/shapes.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>

namespace tactus {
namespace {

using detail::AssetKind;
using SlotPointer = std::shared_ptr<detail::AssetSlot>;

/// So that an update costs the same however many assets there are.
constexpr std::size_t entries_swept_per_update = 64;

AssetKind image_kind(ColourSpace space) {
    return space == ColourSpace::srgb ? AssetKind::srgb_image : AssetKind::linear_image;
}

}  // namespace

struct Assets::Cache {
    struct SpellingHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    struct Entry {
        /// Null in a free entry.
        SlotPointer slot;
        AssetKind kind = AssetKind::model;
        std::vector<std::string> spellings;
        std::shared_ptr<detail::AssetLoad> load;
        std::shared_ptr<const detail::FileWatcher::Watch> watch;
        bool added = false;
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
    std::vector<std::uint32_t> free_entries, loading;
    std::array<std::unordered_map<std::string, std::uint32_t, SpellingHash, std::equal_to<>>, detail::asset_kinds>
        known;
    std::array<std::shared_ptr<const void>, detail::asset_kinds> placeholders;
    std::atomic<std::uint64_t> version{0};
    std::atomic<std::size_t> errors{0};
    std::uint64_t updates = 0;
    std::size_t next_swept = 0;

    auto& spellings(AssetKind kind) { return known[static_cast<std::size_t>(kind)]; }

    std::string plainest(std::string_view path) const { return root.resolve(path).value_or(std::string(path)); }

    /// A new entry has neither data nor a load.
    Entry& entry_for(AssetKind kind, std::string_view path) {
        auto& indices = spellings(kind);
        if (const auto found = indices.find(path); found != indices.end()) return entries[found->second];
        const std::string plain = plainest(path);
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
        if (entry.slot->data || entry.load) return entry.slot;
        if (std::optional<ModelData> shape = kind == AssetKind::model ? make_shape(entry.slot->path) : std::nullopt) {
            show(entry, std::make_shared<const ModelData>(std::move(*shape)), AssetState::ready);
        } else {
            start_load(entry);
        }
        return entry.slot;
    }

    SlotPointer add(AssetKind kind, std::string_view name, std::shared_ptr<const void> data) {
        const std::scoped_lock lock(mutex);
        Entry& entry = entry_for(kind, name);
        forget_file(entry);
        entry.added = true;
        show(entry, std::move(data), AssetState::ready);
        return entry.slot;
    }

    void start_load(Entry& entry) {
        entry.watch = nullptr;
        entry.load = std::make_shared<detail::AssetLoad>(root, settings.importers, entry.kind, entry.slot->path);
        loading.push_back(entry.slot->index);
        workers.background([load = entry.load] { load->try_run(); });
    }

    void forget_file(Entry& entry) {
        entry.watch = nullptr;
        if (!entry.load) return;
        std::exchange(entry.load, nullptr)->cancel();
        std::erase(loading, entry.slot->index);
    }

    void show(Entry& entry, std::shared_ptr<const void> data, AssetState state) {
        discard(std::exchange(entry.slot->data, std::move(data)));
        entry.slot->state = state;
        entry.slot->version = ++version;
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
        return made = std::make_shared<ImageData>(make_placeholder_image());
    }

    /// Shows the result of a load that is done. The caller takes it off `loading`.
    void publish(Entry& entry) {
        const std::shared_ptr<detail::AssetLoad> load = std::exchange(entry.load, nullptr);
        const detail::AssetSlot& slot = *entry.slot;
        if (settings.watch && !root.is_pack()) entry.watch = watcher.watch(std::move(load->files));
        if (load->result) {
            for (const std::string& note : load->notes) log.note("{}: {}", slot.path, note);
            return show(entry, std::move(*load->result), AssetState::ready);
        }
        ++errors;
        log.error("{}: {}{}", slot.path, load->result.error().message,
                  slot.state == AssetState::ready ? "; the last good version stays" : "");
        if (slot.state == AssetState::loading) show(entry, placeholder(entry.kind), AssetState::failed);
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
        if (!entry.slot || entry.added || entry.load || entry.slot.use_count() > 1) {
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

Asset<ModelData> Assets::add(std::string_view name, ModelData model) {
    if (const Result<> finished = finish_model(model); !finished) {
        misuse("the model '{}' cannot be added: {}", name, finished.error().message);
    }
    return Asset<ModelData>(cache_->add(AssetKind::model, name, std::make_shared<const ModelData>(std::move(model))));
}

Asset<ImageData> Assets::add(std::string_view name, ImageData image) {
    if (const Result<> finished = finish_image(image); !finished) {
        misuse("the image '{}' cannot be added: {}", name, finished.error().message);
    }
    const AssetKind kind = image_kind(image.space);
    return Asset<ImageData>(cache_->add(kind, name, std::make_shared<const ImageData>(std::move(image))));
}

Asset<SoundData> Assets::add(std::string_view name, SoundData sound) {
    if (const Result<> checked = check_sound(sound); !checked) {
        misuse("the sound '{}' cannot be added: {}", name, checked.error().message);
    }
    const auto data = std::make_shared<const SoundData>(std::move(sound));
    cache_->add(AssetKind::streamed_sound, name, data);
    return Asset<SoundData>(cache_->add(AssetKind::sound, name, data));
}

void Assets::remove(std::string_view name) {
    const std::string plain = cache_->plainest(name);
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
    std::erase_if(cache.loading, [&](std::uint32_t index) {
        if (!cache.entries[index].load->done()) return false;
        cache.publish(cache.entries[index]);
        return true;
    });
    if (cache.watcher.take_news()) {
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
    if (slot->state == AssetState::loading) cache_->await(slot->index, lock);
    return slot->data.get();
}

void Assets::wait_all() {
    std::unique_lock lock(cache_->mutex);
    // The background starts from the front, so starting from the back shares the work with it.
    while (!cache_->loading.empty()) cache_->await(cache_->loading.back(), lock);
}

std::size_t Assets::pending() const {
    const std::scoped_lock lock(cache_->mutex);
    return cache_->loading.size();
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
        if (entry.slot->version > version && (entry.added || entry.slot.use_count() > 1))
            models.push_back(Asset<ModelData>(entry.slot));
    }
    return models;
}

const std::filesystem::path& Assets::root() const { return cache_->root.folder(); }

Result<> Assets::status() const {
    return cache_->root.pack().transform([](const auto& /*pack*/) {});
}

}  // namespace tactus
