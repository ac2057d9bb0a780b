#include <algorithm>
#include <fstream>
#include <optional>
#include <set>

#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/import/cook.hpp>
#include <tactus/assets/import/detail/cook_file.hpp>
#include <tactus/assets/import/detail/pack_writer.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>

namespace tactus {
namespace {

namespace fs = std::filesystem;

/// Links between folders can multiply the paths to a few files.
constexpr std::size_t most_paths = 500'000;

/// Finds every path that a game could read under the root.
class FolderWalk {
public:
    FolderWalk(const detail::AssetRoot& root, const fs::path& pack, const Log& log)
        : root_(root), pack_(pack), log_(log) {}

    Result<std::vector<std::string>> run() {
        const Result<> walked = walk("", root_.folder());
        std::ranges::sort(paths_);
        return walked.transform([&] { return std::move(paths_); });
    }

private:
    Result<> walk(const std::string& prefix, const fs::path& folder) {
        if (std::ranges::contains(ancestors_, folder)) return {};
        ancestors_.push_back(folder);
        std::error_code error;
        for (fs::directory_iterator item(folder, error); !error && item != fs::directory_iterator();
             item.increment(error)) {
            const std::string name = item->path().filename().string();
            // Version control, and what editors and file managers leave behind, are not for players.
            if (name.starts_with('.') || name.ends_with('~')) continue;
            if (Result<> visited = visit(prefix + name); !visited) return visited;
        }
        if (error) return fail("{}: {}", folder.string(), error.message());
        ancestors_.pop_back();
        return {};
    }

    Result<> visit(const std::string& path) {
        if (++visited_ > most_paths)
            return fail("{}: it has more than the limit of {} paths", root_.folder().string(), most_paths);
        const Result<std::string> plain = root_.resolve(path);
        const fs::path real = root_.folder() / plain.value_or("");
        std::error_code ignored;
        if (plain && real == pack_) return {};
        if (plain && fs::is_directory(real, ignored)) return walk(path + '/', fs::canonical(real, ignored));
        if (plain && fs::is_regular_file(real, ignored)) {
            paths_.push_back(path);
        } else {
            log_.warning("{}: left out, since {}", path,
                         plain ? "no file can be read by that path" : plain.error().message);
        }
        return {};
    }

    const detail::AssetRoot& root_;
    const fs::path& pack_;
    const Log& log_;
    std::vector<fs::path> ancestors_;
    std::vector<std::string> paths_;
    std::size_t visited_ = 0;
};

/// A slip on the command line must not cost somebody a file.
Result<> check_replaceable(const fs::path& file) {
    std::error_code error;
    if (!fs::exists(file, error)) return {};
    if (!fs::is_regular_file(file, error)) return fail("{}: it is not a regular file", file.string());
    std::array<std::uint8_t, sizeof(detail::PackHeader)> start{};
    std::ifstream stream(file, std::ios::binary);
    stream.read(reinterpret_cast<char*>(start.data()), start.size());
    if (stream.is_open() && detail::starts_like_pack(std::span(start).first(stream.gcount()))) return {};
    return fail("{}: it is not a Tactus pack, so it is not replaced; remove it, or name another file", file.string());
}

class FolderCook {
public:
    FolderCook(const detail::AssetRoot& root, const fs::path& file, Workers& workers, const Log& log,
               const CookSettings& settings)
        : root_(root), file_(file), workers_(workers), log_(log), settings_(settings) {
        // Other importers may make something else of the same files.
        if (const auto pack = Pack::open(file); pack && (*pack)->cooked_by() == cook_name_) old_ = *pack;
    }

    Result<CookSummary> run(std::vector<std::string> paths) {
        // The buffers of models are cooked into them, and which they are is known once the models have been read.
        const auto others =
            std::ranges::stable_partition(paths, [](const std::string& path) { return !path.ends_with(".bin"); });
        std::vector<const Pack::Entry*> current(paths.size());
        workers_.parallel_for(paths.size(), [&](std::size_t i) {
            const Pack::Entry* entry = old_ ? old_->find(paths[i]) : nullptr;
            if (entry && importer::is_current(root_, *old_, *entry)) current[i] = entry;
        });
        for (const Pack::Entry* entry : current) {
            if (entry) claim_buffers(*entry);
        }
        const auto count = [&](std::size_t first, std::size_t end, bool are_current) {
            std::size_t found = 0;
            for (std::size_t i = first; i < end; ++i)
                found += !buffers_.contains(paths[i]) && (current[i] != nullptr) == are_current;
            return found;
        };
        const std::size_t kept = count(0, paths.size(), true);
        if (old_ && count(0, paths.size(), false) == 0 && kept == old_->entries().size())
            return CookSummary{0, kept, old_->size()};

        importer::PackWriter writer(file_);
        const std::size_t first_buffer = paths.size() - others.size();
        to_cook_ = count(0, first_buffer, false);
        for (std::size_t first = 0, end = 0; first < paths.size(); first = end) {
            if (first == first_buffer) to_cook_ += count(first, paths.size(), false);
            // A few at a time, so that memory follows the largest files and not the folder.
            end = std::min(first + 2 * std::size_t{workers_.threads()},
                           first < first_buffer ? first_buffer : paths.size());
            const Result<> added = add(writer, std::span(paths).subspan(first, end - first), &current[first]);
            if (!added) return std::unexpected(added.error());
        }
        if (broken_ > 0)
            return fail(
                "{}: it was not written, since {} of the files cannot be cooked. To leave one out, start its name with "
                "a dot; to pack it as it is, end its name with .bytes",
                file_.string(), broken_);
        old_.reset();  // Not every file system lets an open file be replaced.
        return writer.finish(cook_name_).transform([&](std::uint64_t size) {
            return CookSummary{cooked_, unchanged_, size};
        });
    }

private:
    void claim_buffers(const Pack::Entry& entry) {
        for (std::size_t i = 1; i < entry.sources.size(); ++i) {
            if (entry.sources[i].path.ends_with(".bin")) buffers_.insert(entry.sources[i].path);
        }
    }

    Result<> add(importer::PackWriter& writer, std::span<const std::string> paths, const Pack::Entry* const* current) {
        std::vector<std::optional<Result<importer::CookedFile>>> fresh(paths.size());
        workers_.parallel_for(paths.size(), [&](std::size_t i) {
            if (!current[i] && !buffers_.contains(paths[i])) fresh[i] = importer::cook_file(root_, paths[i], settings_);
        });
        for (std::size_t i = 0; i < paths.size() && writer.status(); ++i) {
            Result<> added;
            if (fresh[i]) added = add_fresh(writer, paths[i], std::move(*fresh[i]));
            if (current[i] && !buffers_.contains(paths[i])) added = add_old(writer, *current[i]);
            if (!added) return added;
        }
        return writer.status();
    }

    Result<> add_old(importer::PackWriter& writer, const Pack::Entry& old) {
        Pack::Entry entry = old;
        detail::EntryReader reader(*old_, old);
        for (std::size_t place = 0; place < entry.pieces.size(); ++place) {
            Result<Bytes> piece = reader.stored(place);
            if (!piece) return fail_within(file_.string(), piece.error());
            const Pack::Piece& was = old_->pieces()[old.pieces[place]];
            entry.pieces[place] = writer.add_piece({std::move(*piece), was.encoding, was.inflated_size});
        }
        writer.add_entry(std::move(entry));
        ++unchanged_;
        return {};
    }

    Result<> add_fresh(importer::PackWriter& writer, const std::string& path, Result<importer::CookedFile> file) {
        if (!file) {
            log_.error("{}: {}", path, file.error().message);
            ++broken_;
            return {};
        }
        for (const std::string& note : file->notes) log_.note("{}: {}", path, note);
        for (const importer::CookedPiece& piece : file->pieces) file->entry.pieces.push_back(writer.add_piece(piece));
        claim_buffers(file->entry);
        ++cooked_;
        writer.add_entry(std::move(file->entry));
        if (!settings_.progress || settings_.progress(path, cooked_ + broken_, to_cook_)) return {};
        return fail("{}: it was not written, since the cooking was stopped", file_.string());
    }

    const detail::AssetRoot& root_;
    const fs::path& file_;
    Workers& workers_;
    const Log& log_;
    const CookSettings& settings_;
    std::string cook_name_ = text("{}{}{}", TACTUS_COOK, settings_.importers.sound ? "" : " without sound",
                                  settings_.deflate ? "" : " undeflated");
    std::shared_ptr<const Pack> old_;
    std::set<std::string> buffers_;
    std::size_t to_cook_ = 0, cooked_ = 0, unchanged_ = 0, broken_ = 0;
};

}  // namespace

Result<CookSummary> cook_pack(const fs::path& folder, const fs::path& pack, Workers& workers, const Log& log,
                              const CookSettings& settings) {
    std::error_code error;
    if (!fs::is_directory(folder, error)) return fail("{}: there is no such folder", folder.string());
    const fs::path file = fs::weakly_canonical(fs::absolute(pack, error), error);
    if (error) return fail("{}: {}", pack.string(), error.message());
    const detail::AssetRoot root(folder, true);
    return check_replaceable(file)
        .and_then([&] { return FolderWalk(root, file, log).run(); })
        .and_then([&](auto paths) { return FolderCook(root, file, workers, log, settings).run(std::move(paths)); });
}

}  // namespace tactus
