// Reflected values as bytes that are the same on every platform. Integers take as many bytes as their values need.
#pragma once

#include <stdexcept>
#include <string>

#include <tactus/ecs/description.hpp>

namespace tactus::detail {

void write_number(std::string& bytes, std::uint64_t number);
/// A cosmetic entity counts as null.
void write_value(std::string& bytes, const Description& type, const void* value);

template <class T>
std::string to_bytes(const T& value) {
    std::string bytes;
    write_value(bytes, describe<T>(), &value);
    return bytes;
}

/// Its message ends the sentence "it is damaged: ".
class DamagedBytes : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// It trusts no count, so the memory that it takes follows the size of its input. Its members throw DamagedBytes.
class ByteReader {
public:
    static constexpr int most_depth = 64;

    /// Lists may take `expansion` times the memory of the bytes, and `spare` more.
    explicit ByteReader(std::string_view bytes, std::uint64_t expansion = 64, std::uint64_t spare = 1 << 20)
        : rest_(bytes), memory_left_(expansion * bytes.size() + spare) {}

    std::string_view take(std::uint64_t size);
    std::uint64_t number();
    Entity entity();
    /// It also asks each record's `fault`.
    void read(const Description& type, void* value, int depth = 0);
    bool at_end() const { return rest_.empty(); }
    void expect_end() const;

private:
    void read_elements(const Description& type, void* value, int depth);

    std::string_view rest_;
    std::uint64_t memory_left_;
};

template <class T>
T from_bytes(std::string_view bytes) {
    T value;
    ByteReader reader(bytes);
    reader.read(describe<T>(), &value);
    reader.expect_end();
    return value;
}

inline void require_intact(bool holds, const char* otherwise) {
    if (!holds) throw DamagedBytes(otherwise);
}

}  // namespace tactus::detail
