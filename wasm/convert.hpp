#pragma once

// How the core's containers and enums cross to JavaScript. They are always copied, so neither
// side ever holds a view that memory growth could detach.

#include <emscripten/bind.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "core/matrix.hpp"

namespace eigenpath {

using emscripten::val;

/// Specialised with `to_js` and `from_js` for each type that crosses as a plain value.
template <typename T>
struct Convert;

template <typename T>
concept Converted =
    !std::is_const_v<T> && requires(const val& value) { Convert<T>::from_js(value); };

template <typename T>
val copy_out(const T* data, std::size_t size) {
  return val(emscripten::typed_memory_view(size, data)).template call<val>("slice");
}

template <typename T>
void copy_in(const val& array, T* data, std::size_t size) {
  val(emscripten::typed_memory_view(size, data)).call<void>("set", array);
}

template <typename Array>
struct ConvertNumbers {
  static val to_js(const Array& array) { return copy_out(array.data(), array.size()); }
  static Array from_js(const val& value) {
    Array array(value["length"].as<int>());
    copy_in(value, array.data(), array.size());
    return array;
  }
};

using Bytes = Eigen::Matrix<std::uint8_t, Eigen::Dynamic, 1>;

template <>
struct Convert<Bytes> : ConvertNumbers<Bytes> {};
template <>
struct Convert<Vector> : ConvertNumbers<Vector> {};
template <>
struct Convert<Indices> : ConvertNumbers<Indices> {};

template <>
struct Convert<Matrix> {
  static val to_js(const Matrix& matrix) {
    val value = val::object();
    value.set("rows", static_cast<int>(matrix.rows()));
    value.set("columns", static_cast<int>(matrix.cols()));
    value.set("values", copy_out(matrix.data(), matrix.size()));
    return value;
  }
  static Matrix from_js(const val& value) {
    const int rows = value["rows"].as<int>();
    const int columns = value["columns"].as<int>();
    require_addressable(rows, columns);
    require(value["values"]["length"].as<int>() == rows * columns,
            "A matrix's values do not fill its shape.");
    Matrix matrix(rows, columns);
    copy_in(value["values"], matrix.data(), matrix.size());
    return matrix;
  }
};

template <typename T>
struct Convert<std::vector<T>> {
  static val to_js(const std::vector<T>& items) { return val::array(items.begin(), items.end()); }
  static std::vector<T> from_js(const val& value) { return emscripten::vecFromJSArray<T>(value); }
};

/// An enum crosses as a string. `register_names` gives the strings, in the enum's order.
template <typename Enum>
  requires std::is_enum_v<Enum>
struct Convert<Enum> {
  static std::vector<std::string>& names() {
    static std::vector<std::string> list;
    return list;
  }
  static val to_js(Enum value) { return val(names().at(static_cast<std::size_t>(value))); }
  static Enum from_js(const val& value) {
    const auto found = std::ranges::find(names(), value.as<std::string>());
    require(found != names().end(), "An option has an unknown value.");
    return static_cast<Enum>(found - names().begin());
  }
};

template <typename Enum>
void register_names(const std::vector<std::string>& names) {
  Convert<Enum>::names() = names;
  std::string type;
  for (const std::string& name : names) type += (type.empty() ? "'" : " | '") + name + "'";
  emscripten::register_type<Enum>(type.c_str());
}

}  // namespace eigenpath

namespace emscripten::internal {

template <typename T>
struct ConvertedBinding {
  using WireType = BindingType<val>::WireType;
  // NOLINTBEGIN(readability-identifier-naming): Embind's names.
  template <typename Policy>
  static WireType toWireType(const T& value, Policy /*unused*/) {
    return BindingType<val>::toWireType(eigenpath::Convert<T>::to_js(value), rvp::default_tag{});
  }
  static T fromWireType(WireType wire) {
    return eigenpath::Convert<T>::from_js(BindingType<val>::fromWireType(wire));
  }
  // NOLINTEND(readability-identifier-naming)
};

template <typename T>
struct BindingType<T, std::enable_if_t<eigenpath::Converted<T>>> : ConvertedBinding<T> {};

}  // namespace emscripten::internal
