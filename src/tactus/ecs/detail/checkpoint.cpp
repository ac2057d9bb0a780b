#include <cstring>

#include <tactus/ecs/detail/checkpoint.hpp>

namespace tactus::detail {

ColumnCopy::ColumnCopy(const ComponentType& type, std::uint32_t rows)
    : type_(type),
      values_(static_cast<std::byte*>(::operator new(std::size_t{type.size} * rows, std::align_val_t{type.alignment}))),
      rows_(rows) {}

ColumnCopy::~ColumnCopy() {
    for (std::size_t row = 0; type_.destroy && row < constructed_; ++row) type_.destroy(values_ + type_.size * row);
    ::operator delete(values_, std::align_val_t{type_.alignment});
}

void ColumnCopy::fill(const std::byte* array) {
    if (!type_.copy) std::memcpy(values_, array, std::size_t{type_.size} * rows_);
    for (; type_.copy && constructed_ < rows_; ++constructed_) {
        const std::size_t offset = std::size_t{type_.size} * constructed_;
        type_.copy(values_ + offset, array + offset);
    }
}

void ColumnCopy::move_to(std::byte* array) {
    for (std::size_t row = 0; row < constructed_; ++row)
        type_.relocate(array + type_.size * row, values_ + type_.size * row);
    constructed_ = 0;
}

void* ColumnCopy::add_default() {
    void* value = values_ + std::size_t{type_.size} * constructed_;
    if (type_.construct) type_.construct(value);
    ++constructed_;
    return value;
}

}  // namespace tactus::detail
