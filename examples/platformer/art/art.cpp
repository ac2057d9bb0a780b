#include "art.hpp"

namespace art {

Collection collection() { return {{creatures(), props(), scenery()}, icons(), sounds()}; }

}  // namespace art
