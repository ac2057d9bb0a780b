#include <algorithm>
#include <cerrno>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>

#include <tactus/control/detail/checks.hpp>
#include <tactus/control/detail/profile.hpp>

// The file is the signature, a version, the profile's fields in order and a checksum of all before it. Numbers are
// 64 bits, little-endian.

namespace tactus::control::detail {
namespace {

constexpr std::string_view signature = "Tactus governor profile\n";
constexpr std::uint64_t format_version = 1;
constexpr std::uintmax_t most_bytes = 4 << 20;
constexpr double largest_number = 1e60;

/// FNV-1a.
std::uint64_t checksum(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes) hash = (hash ^ std::uint8_t(byte)) * 0x100000001b3;
    return hash;
}

struct Writer {
    std::string bytes{signature};

    void whole(std::uint64_t value) {
        for (int shift = 0; shift < 64; shift += 8) bytes += char(value >> shift);
    }
    /// One number that the reader refuses would cost the whole profile.
    void field(double value) { whole(std::bit_cast<std::uint64_t>(value > 0 ? std::min(value, largest_number) : 0.0)); }
    void field(bool value) { whole(value ? 1 : 0); }
    template <class Map, class Each>
    void table(const Map& map, Each each) {
        whole(map.size());
        for (const auto& [name, value] : map) {
            whole(name.size());
            bytes += name;
            each(value);
        }
    }
};

struct Reader {
    std::string_view bytes;
    bool intact = true;

    std::string_view take(std::uint64_t count) {
        intact &= count <= bytes.size();
        const std::string_view taken = bytes.substr(0, intact ? std::size_t(count) : 0);
        bytes.remove_prefix(taken.size());
        return taken;
    }
    std::uint64_t whole() {
        std::uint64_t value = 0;
        for (int shift = 0; const char byte : take(8)) value |= std::uint64_t(std::uint8_t(byte)) << 8 * shift++;
        return value;
    }
    void field(double& value) {
        value = std::bit_cast<double>(whole());
        intact &= value >= 0 && value <= largest_number;
    }
    void field(bool& value) { value = whole() != 0; }
    template <class Map, class Each>
    void table(Map& map, Each each) {
        for (std::uint64_t count = whole(); count > 0 && intact; --count) each(map[std::string(take(whole()))]);
    }
};

void transfer(auto& archive, auto& profile) {
    for (int p = 0; p < processors; ++p) {
        archive.field(profile.other_ms[p]);
        archive.field(profile.deviation[p]);
    }
    archive.table(profile.knobs, [&](auto& entry) {
        archive.field(entry.workload.first);
        archive.field(entry.workload.second);
        for (int p = 0; p < processors; ++p) {
            archive.field(entry.exponent[p]);
            archive.table(entry.levels[p], [&](auto& level) {
                for (auto& term : level.terms) archive.field(term);
                archive.field(level.variance);
                archive.field(level.measured);
            });
        }
    });
}

/// A cost that no report could have taught would keep its level out of use, and so would never be corrected.
void forget_impossible(Profile& profile) {
    std::erase_if(profile.knobs, [](const auto& knob) { return !is_valid(knob.second.workload); });
    for (int p = 0; p < processors; ++p) {
        if (!is_time(profile.other_ms[p])) profile.other_ms[p] = 0;
        for (auto& [name, entry] : profile.knobs) {
            std::erase_if(entry.levels[p], [&](const auto& level) {
                const Terms& terms = level.second.terms;
                return !is_time(terms[fixed_term] +
                                terms[first_term] * std::pow(entry.workload.first, entry.exponent[p]) +
                                terms[second_term] * std::pow(entry.workload.second, entry.exponent[p]));
            });
        }
    }
}

std::unexpected<std::string> fault(const std::string& path, const std::string& cause) {
    return std::unexpected(path + ": " + cause);
}

}  // namespace

std::string level_key(const Knob& knob, int level) {
    const std::string& name = knob.levels[level].name;
    if (!name.empty() && std::ranges::count(knob.levels, name, &Level::name) == 1) return name;
    return name + '\0' + std::to_string(level) + '/' + std::to_string(knob.levels.size());
}

std::expected<void, std::string> write_profile(const std::string& path, const Profile& profile) {
    Writer writer;
    writer.whole(format_version);
    transfer(writer, profile);
    writer.whole(checksum(writer.bytes));

    std::error_code error;
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    if (!folder.empty()) std::filesystem::create_directories(folder, error);
    if (error) return fault(path, "its folder cannot be made: " + error.message());
    // Two copies of a game may save at once.
    const std::string draft = path + '.' + std::to_string(std::random_device()()) + ".part";
    std::ofstream file(draft, std::ios::binary);
    file << writer.bytes;
    file.close();
    if (file) {
        std::filesystem::rename(draft, path, error);
    } else {
        error = {errno != 0 ? errno : EIO, std::generic_category()};
    }
    if (!error) return {};
    const std::string cause = error.message();
    std::filesystem::remove(draft, error);
    return fault(path, "the profile cannot be written: " + cause);
}

std::expected<Profile, std::string> read_profile(const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error == std::errc::no_such_file_or_directory) return Profile{};
    if (error) return fault(path, "the profile cannot be read: " + error.message());
    if (size > most_bytes) return fault(path, "a governor profile is at most 4 MiB, and this is larger");
    std::string bytes(std::size_t(size), '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::streamsize(size)))
        return fault(path, "the profile cannot be read: " + std::generic_category().message(errno));

    Reader reader{bytes};
    if (reader.take(signature.size()) != signature) return fault(path, "this is not a governor profile");
    if (const std::uint64_t version = reader.whole(); reader.intact && version != format_version)
        return fault(path, "the profile is of version " + std::to_string(version) + ", and only version 1 can be read");
    Profile profile;
    transfer(reader, profile);
    const std::uint64_t expected = checksum(std::string_view(bytes).substr(0, bytes.size() - reader.bytes.size()));
    if (reader.whole() != expected || !reader.intact || !reader.bytes.empty())
        return fault(path, "the profile is damaged");
    forget_impossible(profile);
    return profile;
}

}  // namespace tactus::control::detail
