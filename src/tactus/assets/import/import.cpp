#include <tactus/assets/import/import.hpp>

namespace tactus {

Importers standard_importers() { return {}; }

}  // namespace tactus
