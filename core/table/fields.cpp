#include "core/table/fields.hpp"

#include <algorithm>
#include <array>

namespace eigenpath {

std::string_view trim(std::string_view text) {
  static constexpr std::array<std::string_view, 3> blanks{" ", "\t", "\u00a0"};
  for (std::size_t before = text.size() + 1; text.size() < before;) {
    before = text.size();
    for (const std::string_view blank : blanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::size_t FieldReader::skip_padding(std::size_t at) const {
  while (at < text_.size() && (text_[at] == ' ' || (separator_ == ' ' && text_[at] == '\t'))) ++at;
  return at;
}

std::string_view FieldReader::next() {
  const std::size_t begin = skip_padding(position_);
  if (begin < text_.size() && text_[begin] == '"' && read_quoted(begin)) return trim(unquoted_);
  std::size_t end = begin;
  while (!ends_field(end)) ++end;
  finish_field(end);
  return trim(text_.substr(begin, end - begin));
}

bool FieldReader::read_quoted(std::size_t quote) {
  unquoted_.clear();
  std::size_t from = quote + 1;
  for (;;) {
    const std::size_t close = text_.find('"', from);
    if (close == std::string_view::npos) return false;
    unquoted_ += text_.substr(from, close - from);
    from = close + 1;
    if (from == text_.size() || text_[from] != '"') break;
    unquoted_ += '"';
    ++from;
  }
  const std::size_t end = separator_ == ' ' ? from : skip_padding(from);
  if (!ends_field(end)) return false;

  // Two stray quotes on different lines enclose whole records; a cell with a line break in it
  // holds no tab.
  const auto breaks = std::ranges::count(unquoted_, '\n');
  if (breaks > 0 && unquoted_.find('\t') != std::string::npos) return false;
  lines_ += static_cast<int>(breaks);
  finish_field(end);
  return true;
}

void FieldReader::finish_field(std::size_t end) {
  if (separator_ == ' ') end = skip_padding(end);
  record_ended_ = end >= text_.size() || text_[end] == '\n' || text_[end] == '\r';
  if (!record_ended_) {
    position_ = separator_ == ' ' ? end : end + 1;
  } else if (end < text_.size()) {
    ++lines_;
    position_ = end + (text_.substr(end).starts_with("\r\n") ? 2 : 1);
  } else {
    position_ = text_.size();
  }
}

}  // namespace eigenpath
