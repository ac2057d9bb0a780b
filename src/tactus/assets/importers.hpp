#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tactus/assets/model_data.hpp>
#include <tactus/assets/sound_data.hpp>
#include <tactus/core/error.hpp>

namespace tactus {

using Bytes = std::vector<std::uint8_t>;

/// What an importer may ask of the outside while it reads one asset.
class ImportSource {
public:
    virtual ~ImportSource() = default;
    /// Reads a file that the asset refers to, by its path from the asset's folder.
    virtual Result<Bytes> read_beside(std::string_view relative_path) = 0;
    /// Tells the user of something that was passed over.
    virtual void note(std::string message) = 0;
    /// Tells that the largest level of one of the model's images is just what the standard importer makes of this file,
    /// so that a pack can keep the file instead.
    virtual void decoded_image(std::span<const std::uint8_t> /*file*/, const ImageData& /*image*/) {}
};

/// The readers of file formats. `standard_importers` is a library of its own, so a game need not link it.
/// They run on any thread. Their errors name the place in the file, and the caller adds the file.
struct Importers {
    Result<ModelData> (*model)(std::span<const std::uint8_t> file, ImportSource& source) = nullptr;
    Result<ImageData> (*image)(std::span<const std::uint8_t> file, ColourSpace space) = nullptr;
    Result<SoundData> (*sound)(Bytes file, bool streamed) = nullptr;
};

/// Derives something from a finished model, such as its rig, on the thread that finished it. It may return null.
using ModelPreparer =
    std::function<std::shared_ptr<void>(const std::shared_ptr<const ModelData>& model, std::string_view path)>;

}  // namespace tactus
