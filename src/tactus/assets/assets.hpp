#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tactus/assets/asset.hpp>
#include <tactus/assets/importers.hpp>
#include <tactus/assets/model_data.hpp>
#include <tactus/core/clock.hpp>

namespace tactus {

class Log;
class Pack;
class Workers;

/// The first that exists of `PROGRAM.assets`, `assets/` and `assets.pack` beside the running program, and of the last
/// two in the working directory.
std::filesystem::path find_asset_root();
/// The same, for the program at this path.
std::filesystem::path find_asset_root(const std::filesystem::path& program);

struct AssetSettings {
    /// The folder where paths start, or a pack that was cooked from it.
    std::filesystem::path root = find_asset_root();
    /// A pack that is open already, such as one in memory. It is read instead of the root.
    std::shared_ptr<const Pack> pack;
    /// Usually `standard_importers()`. Without them, models, images and sounds load only from a pack.
    Importers importers;
    /// Whether paths, and the files that a model refers to, must stay under the root. Only viewers turn it off.
    bool confined = true;
    /// Whether to reload files that change on disk. A pack is never watched.
    bool watch = true;
    /// How often a thread of the service looks at them. A change counts once it has held for two looks.
    Duration watch_interval = std::chrono::milliseconds(250);
    /// How many updates an asset outlives its last handle.
    unsigned linger_updates = 300;
};

/// The service that holds one copy of each asset. Asking for one never waits for a load and never fails: a missing or
/// broken file is logged once, counted, and replaced by a placeholder until it is mended.
///
/// Any thread may ask for an asset. `update`, `wait`, `add` and `remove` change what handles show, so nothing may read
/// those handles meanwhile.
class Assets {
public:
    static constexpr bool open_to_lanes = true;

    /// The workers and the log must outlive it.
    Assets(Workers& workers, const Log& log, AssetSettings settings = {});
    ~Assets();

    /// A file, one of `shapes`, or a name given to `add`. These five do not allocate for a spelling seen before.
    Asset<ModelData> model(std::string_view path);
    Asset<ImageData> image(std::string_view path, ColourSpace space = ColourSpace::srgb);
    /// With no byte order mark, and with lines that end in `\n`. Its placeholder is empty.
    Asset<std::string> text(std::string_view path);
    /// A file as it is, such as a font or a scene. Its placeholder is empty.
    Asset<Bytes> bytes(std::string_view path);
    /// A streamed sound stays compressed, and is decoded as it plays; a long one always is. Its placeholder is silent.
    Asset<SoundData> sound(std::string_view path, bool streamed = false);

    struct File {
        enum class Kind : std::uint8_t { other, model, image, sound };
        std::string path;
        /// By its extension.
        Kind kind = Kind::other;
    };
    /// The files in a folder of the root and below it, in the order of their paths. Hidden ones are left out, and it
    /// looks at no more than 50,000.
    std::vector<File> files(std::string_view folder = {}) const;

    /// Handles that keep what `preload` has started loaded.
    struct Preloaded {
        std::vector<Asset<ModelData>> models;
        std::vector<Asset<ImageData>> images;
        std::vector<Asset<SoundData>> sounds;
    };
    /// Starts to load all the models, images and sounds among `files(folder)`, so that each is ready when play first
    /// needs it. A folder with none is named in the log.
    [[nodiscard]] Preloaded preload(std::string_view folder);

    /// The same as `bytes`, read now, on any thread, and neither kept nor logged. The error does not name the file.
    Result<Bytes> read(std::string_view path) const;

    /// A flag that is raised once any of these files has changed. It is null if files are not watched.
    std::shared_ptr<const std::atomic<bool>> watch(std::span<const std::string> paths);

    /// Makes an asset that was built by code available under `name`, until `remove`. Adding it again replaces it, as a
    /// reload does. Move large data in: it is finished in the background, and is drawn or heard once that is done.
    /// Data that is inconsistent, such as an index out of range, is a misuse. What only the background finds out is
    /// logged and counted, as for a file.
    Asset<ModelData> add(std::string_view name, ModelData model);
    Asset<ImageData> add(std::string_view name, ImageData image);
    Asset<SoundData> add(std::string_view name, SoundData sound);
    /// Lets what was added under `name` be released once it is unused.
    void remove(std::string_view name);

    /// Runs `prepare` on each model that is loaded or added from now on; see `Asset::prepared`. There is one such
    /// function, and AnimationPlugin sets it.
    void prepare_models_with(ModelPreparer prepare);

    /// Once a frame: shows finished loads and reloads, logs their errors, and releases what is unused.
    void update();
    /// Blocks until the asset is ready or has failed, and returns its data or its placeholder.
    template <class T>
    const T& wait(const Asset<T>& asset) {
        return *static_cast<const T*>(wait_for(asset.slot_.get()));
    }
    /// Blocks until nothing is pending.
    void wait_all();

    /// Loads, reloads and additions that have been started and do not show yet.
    std::size_t pending() const;
    /// The additions among those.
    std::size_t pending_additions() const;
    /// Failed loads and reloads so far.
    std::size_t errors() const;
    /// Assets held, in any state.
    std::size_t size() const;
    /// No less than the version of any asset. While it stays the same, no handle's data has changed.
    std::uint64_t version() const;
    /// The models that are ready, have changed since `version()` gave this, and were added or have a handle somewhere.
    /// The handles do not wait.
    std::vector<Asset<ModelData>> models_since(std::uint64_t version) const;
    const std::filesystem::path& root() const;
    /// The first `most` of the files under the root, each with a checksum that is the same in a pack that was cooked
    /// from it. Those of scenes and other texts do not depend on line ends or a byte order mark. It reads them all, on
    /// any thread.
    std::vector<std::pair<std::string, std::uint64_t>> checksums(std::size_t most) const;
    /// Why the root, a pack, could not be opened. Every load then fails, so the engine does not start.
    Result<> status() const;

private:
    const void* wait_for(const detail::AssetSlot* slot);

    struct Cache;
    std::unique_ptr<Cache> cache_;
};

}  // namespace tactus
