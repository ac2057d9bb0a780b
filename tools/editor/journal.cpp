// After its first line, a journal is a row of fields. Each is its length in decimal, a space, its bytes and a line end.
#include "journal.hpp"

#include <algorithm>
#include <charconv>
#include <random>

#include <tactus/core/files.hpp>

namespace tactus::editor {
namespace {

constexpr std::string_view journal_heading = "tactus journal 2\n";
/// It has no deletions after the scene's text.
constexpr std::string_view first_journal_heading = "tactus journal 1\n";

void put_field(std::string& bytes, std::string_view field) {
    ((bytes += std::to_string(field.size()) + ' ') += field) += '\n';
}

class FieldReader {
public:
    explicit FieldReader(std::string_view bytes) : rest_(bytes) {}

    /// Whether every field so far was whole.
    bool good() const { return good_; }

    std::string field() {
        std::size_t size = 0;
        const auto [stop, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), size);
        rest_.remove_prefix(static_cast<std::size_t>(stop - rest_.data()));
        good_ = good_ && error == std::errc{} && rest_.size() >= 2 && size <= rest_.size() - 2;
        if (!good_) return {};
        std::string bytes(rest_.substr(1, size));
        rest_.remove_prefix(size + 2);
        return bytes;
    }

    std::size_t count() {
        const std::string digits = field();
        std::size_t number = 0;
        good_ = good_ && std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc{};
        return number;
    }

private:
    std::string_view rest_;
    bool good_ = true;
};

Journal::Entry read_entry(FieldReader& reader) {
    Journal::Entry entry{reader.field()};
    for (std::size_t changes = reader.count(); changes > 0 && reader.good(); --changes) {
        Change& change = entry.changes.emplace_back(static_cast<Change::Kind>(reader.field()[0]));
        for (std::size_t ids = reader.count(); ids > 0 && reader.good(); --ids) change.ids.push_back(reader.field());
        for (std::string* part : {&change.name, &change.before, &change.after}) *part = reader.field();
    }
    return entry;
}

}  // namespace

Result<> Journal::append(const std::filesystem::path& scene, const Base& base, const Entry& entry) {
    if (!begun_) {
        begun_ = true;
        unwritten_ = journal_heading;
        put_field(unwritten_, scene.string());
        put_field(unwritten_, base.text);
        put_field(unwritten_, base.deletions);
    }
    put_field(unwritten_, entry.label);
    put_field(unwritten_, std::to_string(entry.changes.size()));
    for (const Change& change : entry.changes) {
        put_field(unwritten_, std::string(1, static_cast<char>(change.kind)));
        put_field(unwritten_, std::to_string(change.ids.size()));
        for (const std::string& id : change.ids) put_field(unwritten_, id);
        for (const std::string* part : {&change.name, &change.before, &change.after}) put_field(unwritten_, *part);
    }

    const auto refused = [&](std::error_code error) { return fail("{}: {}", file_.string(), error.message()); };
    if (!stream_) {
        std::error_code ignored;
        std::filesystem::create_directories(folder_, ignored);
        file_ = folder_ / text("{:08x}.journal", std::random_device()());
        auto created = os::File::create(file_);
        if (!created) return refused(created.error());
        stream_ = std::move(*created);
        stream_.claim();
        written_ = 0;
    }
    if (const auto error = stream_.write(written_, std::as_bytes(std::span(unwritten_)))) return refused(error);
    written_ += unwritten_.size();
    unwritten_.clear();
    unwritten_.shrink_to_fit();
    return {};
}

void Journal::discard() {
    std::error_code ignored;
    if (stream_) std::filesystem::remove(file_, ignored);
    stream_ = {};
    begun_ = false;
}

std::vector<std::filesystem::path> Journal::abandoned() const {
    std::vector<std::filesystem::path> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
        if (entry.path().extension() != ".journal" || !entry.is_regular_file(ignored)) continue;
        const auto probe = os::File::open(entry.path());
        if (probe && !probe->is_claimed()) files.push_back(entry.path());
    }
    std::ranges::sort(files, std::greater(),
                      [&](const auto& file) { return std::filesystem::last_write_time(file, ignored); });
    return files;
}

Result<Journal::Contents> Journal::read(const std::filesystem::path& file) {
    const Result<std::string> bytes = read_file(file, std::size_t{4} << 30);
    if (!bytes) return std::unexpected(bytes.error());
    const bool first_version = bytes->starts_with(first_journal_heading);
    if (!first_version && !bytes->starts_with(journal_heading))
        return fail(Error::Kind::damaged, "{}: it is not a journal of this version", file.string());
    FieldReader reader(std::string_view(*bytes).substr(journal_heading.size()));
    Contents contents{reader.field(), {reader.field(), first_version ? "" : reader.field()}};
    if (!reader.good()) return fail(Error::Kind::damaged, "{}: it is cut short before its first edit", file.string());
    for (Entry entry = read_entry(reader); reader.good(); entry = read_entry(reader))
        contents.entries.push_back(std::move(entry));
    return contents;
}

}  // namespace tactus::editor
