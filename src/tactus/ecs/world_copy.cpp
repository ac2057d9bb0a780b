#include <algorithm>
#include <cstring>

#include <tactus/ecs/world_copy.hpp>

namespace tactus {
namespace {

std::size_t array_bytes(const ComponentType& type, std::uint32_t rows) {
    return type.switchable ? sizeof(RowMask) : std::size_t{type.size} * rows;
}

std::size_t array_alignment(const ComponentType& type) {
    return std::max<std::size_t>(type.alignment, alignof(RowMask));
}

}  // namespace

std::unique_ptr<WorldCopy> WorldCopy::of(const World& world, FunctionRef<bool(const ComponentType&)> wanted) {
    const detail::Storage& storage = world.storage_;
    const auto copied = [&](const ComponentType& type) { return type.size == 0 || wanted(type); };
    std::size_t bytes = 1;
    for (std::uint32_t index = 0; index < storage.page_slots(); ++index) {
        const detail::Page& page = storage.page(index);
        if (page.size == 0) continue;
        for (const detail::Column& column : page.archetype->columns) {
            const ComponentType& type = *column.type;
            if (!copied(type)) continue;
            if (!type.copyable()) return nullptr;
            bytes += array_bytes(type, page.size) + array_alignment(type);
        }
    }
    std::unique_ptr<WorldCopy> copy(new WorldCopy);
    copy->memory_ = static_cast<std::byte*>(detail::allocate_large(bytes));
    copy->capacity_ = bytes;
    copy->entities_ = storage.entities;
    copy->pages_.resize(storage.page_slots());
    for (std::uint32_t index = 0; index < storage.page_slots(); ++index) {
        if (storage.page(index).size != 0) copy->copy_page(storage.page(index), copy->pages_[index], copied);
    }
    return copy;
}

void WorldCopy::copy_page(const detail::Page& from, Page& to, FunctionRef<bool(const ComponentType&)> wanted) {
    to.entities.assign(from.entities(), from.entities() + from.size);
    to.arrays.reserve(from.archetype->columns.size());
    for (const detail::Column& column : from.archetype->columns) {
        const ComponentType& type = *column.type;
        Array& array = to.arrays.emplace_back(&type);
        if (!wanted(type)) continue;
        const std::size_t alignment = array_alignment(type), bytes = array_bytes(type, from.size);
        used_ = (used_ + alignment - 1) / alignment * alignment;
        array.data = memory_ + used_;
        used_ += bytes;
        if (!type.copy) std::memcpy(array.data, from.cell(column, 0), bytes);
        for (std::uint32_t& row = array.constructed; type.copy && row < from.size; ++row)
            type.copy(array.data + std::size_t{type.size} * row, from.cell(column, row));
    }
}

WorldCopy::~WorldCopy() {
    for (const Page& page : pages_) {
        for (const Array& array : page.arrays) {
            for (std::size_t row = 0; row < array.constructed; ++row)
                array.type->destroy(array.data + array.type->size * row);
        }
    }
    detail::free_large(memory_, capacity_);
}

bool WorldCopy::Array::holds(std::uint32_t row) const {
    return !type->switchable || reinterpret_cast<const RowMask*>(data)->test(row);
}

void WorldCopy::each_entity(FunctionRef<void(Entity)> visit) const {
    for (const Page& page : pages_) {
        for (const Entity entity : page.entities) visit(entity);
    }
}

void WorldCopy::each_component(Entity entity, FunctionRef<void(const ComponentType&, const void*)> visit) const {
    const Location* location = entities_.find(entity);
    if (!location) return;
    for (const Array& array : pages_[location->page()].arrays) {
        if (array.holds(location->row())) visit(*array.type, array.at(location->row()));
    }
}

const void* WorldCopy::find_component(Entity entity, const ComponentType& type) const {
    const Location* location = entities_.find(entity);
    if (!location) return nullptr;
    const std::vector<Array>& arrays = pages_[location->page()].arrays;
    const auto found = std::ranges::find(arrays, &type, &Array::type);
    return found != arrays.end() && found->holds(location->row()) ? found->at(location->row()) : nullptr;
}

}  // namespace tactus
