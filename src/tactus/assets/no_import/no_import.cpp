#include <tactus/assets/import/import.hpp>

tactus::Importers tactus::standard_importers() { return {}; }
