#pragma once

#include <any>

#include "core/matrix.hpp"

namespace eigenpath {

/// What a worker keeps between the calls of one job. The pool releases it when the job ends, so
/// no handle crosses to JavaScript and none can leak.
inline std::any& held_object() {
  static std::any object;
  return object;
}

template <typename T>
T& held() {
  T* object = std::any_cast<T>(&held_object());
  if (object == nullptr) throw std::logic_error("The worker does not hold this job's data.");
  return *object;
}

}  // namespace eigenpath
