#pragma once

#include <algorithm>
#include <cstdio>
#include <memory>

#include <sndfile.h>

#include <tactus/assets/importers.hpp>

namespace tactus::detail {

using SoundHandle = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

/// A file in memory for libsndfile, which holds its address. `Store` is `Bytes`, or `const Bytes` for reading only.
template <class Store>
class SoundBytes {
public:
    explicit SoundBytes(Store& bytes) : bytes_(bytes) {}
    SoundBytes(SoundBytes&&) = delete;

    SoundHandle open(SF_INFO& info) {
        SF_VIRTUAL_IO io{.get_filelen = [](void* file) { return self(file).size(); },
                         .seek = seek,
                         .read = read,
                         .tell = [](void* file) { return self(file).offset_; }};
        if constexpr (!std::is_const_v<Store>) io.write = write;
        return {sf_open_virtual(&io, std::is_const_v<Store> ? SFM_READ : SFM_WRITE, &info, this), sf_close};
    }

private:
    static SoundBytes& self(void* file) { return *static_cast<SoundBytes*>(file); }
    sf_count_t size() const { return std::ssize(bytes_); }

    static sf_count_t seek(sf_count_t offset, int whence, void* opaque) {
        SoundBytes& file = self(opaque);
        const sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file.offset_ : file.size();
        if (offset < -origin || offset > SF_COUNT_MAX - origin) return -1;
        return file.offset_ = origin + offset;
    }

    static sf_count_t read(void* to, sf_count_t wanted, void* opaque) {
        SoundBytes& file = self(opaque);
        const sf_count_t count = std::min(wanted, file.size() - file.offset_);
        if (count <= 0) return 0;
        std::copy_n(file.bytes_.begin() + file.offset_, count, static_cast<std::uint8_t*>(to));
        file.offset_ += count;
        return count;
    }

    static sf_count_t write(const void* from, sf_count_t count, void* opaque) {
        SoundBytes& file = self(opaque);
        file.bytes_.resize(static_cast<std::size_t>(std::max(file.size(), file.offset_ + count)));
        std::copy_n(static_cast<const std::uint8_t*>(from), count, file.bytes_.begin() + file.offset_);
        file.offset_ += count;
        return count;
    }

    Store& bytes_;
    sf_count_t offset_ = 0;
};

}  // namespace tactus::detail
