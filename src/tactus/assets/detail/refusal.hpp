#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <tactus/core/refusal.hpp>

namespace tactus::importer {

using tactus::detail::Refusal;

template <class... Arguments>
[[noreturn]] void refuse(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
    throw Refusal(text<Arguments...>(format, arguments...));
}

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Text from a file, made short and harmless for a message.
inline std::string quote(std::string_view words) { return text("{:?}", words.substr(0, 200)); }

/// How much an import may decode. It grows with the bytes read, so that a small file cannot ask for much memory or
/// time, however often it refers to the same bytes. Nothing is given back.
class Allowance {
public:
    static Allowance for_geometry() { return {"geometry", 256, 256}; }
    /// The base fits one 8192×8192 image, which compresses to almost nothing if it is plain.
    static Allowance for_pixels() { return {"pixels", 384, 1024}; }

    void earn(std::uint64_t bytes_read) { limit_ = std::min(most_bytes, limit_ + bytes_read * growth_); }

    Result<> spend(std::uint64_t count, std::uint64_t bytes_each) {
        if (count > (limit_ - spent_) / bytes_each) {
            return fail("it takes the decoded {} over {} MiB, the limit for a file of this size", what_, limit_ >> 20);
        }
        spent_ += count * bytes_each;
        return {};
    }
    void spend_or_refuse(std::uint64_t count, std::uint64_t bytes_each) {
        if (const Result<> spent = spend(count, bytes_each); !spent) throw Refusal(spent.error());
    }

private:
    static constexpr std::uint64_t most_bytes = std::uint64_t{4} << 30;

    Allowance(const char* what, std::uint64_t base_mebibytes, std::uint64_t growth)
        : what_(what), limit_(base_mebibytes << 20), growth_(growth) {}

    const char* what_;
    std::uint64_t limit_, growth_, spent_ = 0;
};

}  // namespace tactus::importer
