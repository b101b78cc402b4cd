#pragma once

#include <string>
#include <string_view>

namespace eigenpath {

/// Walks delimited UTF-8 text one field at a time.
///
/// Records end at LF, CRLF or CR. A space as separator means any run of spaces and tabs. Quoting
/// follows RFC 4180, but a quote that does not close at the end of a field is an ordinary
/// character, so one stray quote cannot swallow the lines after it.
class FieldReader {
 public:
  FieldReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

  [[nodiscard]] bool at_end() const { return position_ >= text_.size() && record_ended_; }

  /// Whether the last field was the last of its record.
  [[nodiscard]] bool record_ended() const { return record_ended_; }

  /// Line ends passed so far.
  [[nodiscard]] int lines() const { return lines_; }

  [[nodiscard]] std::string_view rest() const { return text_.substr(position_); }

  /// The next field, unquoted and trimmed. Valid until the following call.
  std::string_view next();

  /// Steps over the next field if it is exactly `length` characters long.
  bool skip_if_length(std::size_t length) {
    const std::size_t end = position_ + length;
    if (end < text_.size() && text_[end] == separator_ && separator_ != ' ') {
      position_ = end + 1;
      record_ended_ = false;
      return true;
    }
    if (!ends_field(end)) return false;
    finish_field(end);
    return true;
  }

  /// Steps over `length` characters that make whole fields, none of them the last of its record.
  void skip_fields(std::size_t length) { position_ += length; }

 private:
  [[nodiscard]] bool ends_field(std::size_t at) const {
    if (at >= text_.size()) return true;
    const char c = text_[at];
    return c == separator_ || c == '\n' || c == '\r' || (separator_ == ' ' && c == '\t');
  }
  [[nodiscard]] std::size_t skip_padding(std::size_t at) const;
  bool read_quoted(std::size_t quote);
  void finish_field(std::size_t end);

  std::string_view text_;
  char separator_;
  std::size_t position_ = 0;
  int lines_ = 0;
  bool record_ended_ = true;
  std::string unquoted_;
};

/// Removes spaces, tabs and non-breaking spaces from both ends.
std::string_view trim(std::string_view text);

}  // namespace eigenpath
