#include <exception>
#include <new>

#include <tactus/assets/detail/load.hpp>

namespace tactus::detail {
namespace {

Result<std::string> decode_text(const Bytes& bytes) {
    std::string_view source(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (source.contains('\0'))
        return fail(Error::Kind::damaged, "it has null bytes, so it is binary or UTF-16; save it as UTF-8");
    if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
    std::string plain;
    plain.reserve(source.size());
    for (std::size_t i = 0; i < source.size(); ++i) {
        if (!source.substr(i).starts_with("\r\n")) plain += source[i];
    }
    return plain;
}

template <class T>
Result<std::shared_ptr<const void>> shared(Result<T> made) {
    if (!made) return std::unexpected(made.error());
    return std::make_shared<const T>(std::move(*made));
}

/// The file has been read, so what an importer refuses is its content.
template <class T>
Result<std::shared_ptr<const void>> imported(Result<T> made) {
    return shared(std::move(made)).transform_error(&Error::as_damage);
}

}  // namespace

void AssetLoad::run() {
    try {
        result = root_.is_pack() ? unpack() : import();
        if (result && kind_ == AssetKind::model && prepare_)
            prepared = prepare_(std::static_pointer_cast<const ModelData>(*result), path_);
    } catch (const std::bad_alloc&) {
        result = fail("there is not enough memory to load it");
    } catch (const std::exception& exception) {
        result = fail("{}", exception.what());
    }
}

Result<std::shared_ptr<const void>> AssetLoad::import() {
    Result<Bytes> bytes = read(path_);
    if (!bytes) return std::unexpected(bytes.error());
    if (kind_ == AssetKind::bytes) return shared(std::move(bytes));
    if (kind_ == AssetKind::text) return shared(decode_text(*bytes));
    if (kind_ == AssetKind::model && importers_.model) return imported(importers_.model(*bytes, *this));
    if (is_sound(kind_) && importers_.sound) {
        return imported(importers_.sound(std::move(*bytes), kind_ == AssetKind::streamed_sound));
    }
    if (kind_ != AssetKind::model && !is_sound(kind_) && importers_.image)
        return imported(importers_.image(*bytes, space()));
    return fail(
        "the program has no importer for it; cook the folder with `tactus pack`, or see AssetSettings::importers");
}

Result<std::shared_ptr<const void>> AssetLoad::unpack() const {
    if (!root_.pack()) return std::unexpected(root_.pack().error());
    const Pack& pack = **root_.pack();
    if (kind_ == AssetKind::model) return shared(pack.model(path_));
    if (kind_ == AssetKind::text) return shared(pack.bytes(path_).and_then(decode_text));
    if (kind_ == AssetKind::bytes) return shared(pack.bytes(path_));
    if (is_sound(kind_)) return shared(pack.sound(path_, kind_ == AssetKind::streamed_sound));
    return shared(pack.image(path_, space()));
}

Result<Bytes> AssetLoad::read(std::string_view path) {
    const Result<std::string> resolved = root_.resolve(path);
    if (!resolved) return std::unexpected(resolved.error());
    const std::filesystem::path file = root_.folder() / *resolved;
    files.push_back({file, FileStamp::of(file)});
    return read_asset_file(file);
}

Result<Bytes> AssetLoad::read_beside(std::string_view relative_path) {
    return read((std::filesystem::path(path_).parent_path() / relative_path).generic_string());
}

}  // namespace tactus::detail
