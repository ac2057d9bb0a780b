#include <algorithm>

#include <tactus/ecs/reflection.hpp>

namespace tactus {

Description detail::describe_record(std::size_t size, std::string_view name, std::string_view names,
                                    std::vector<Field> fields) {
    for (Field& field : fields) {
        names.remove_prefix(names.find_first_not_of(", "));
        field.name = names.substr(0, names.find_first_of(", "));
        names.remove_prefix(field.name.size());
        if (field.name.ends_with('_')) field.name.remove_suffix(1);
    }
    return {Description::Kind::record, size, name, std::move(fields)};
}

}  // namespace tactus
