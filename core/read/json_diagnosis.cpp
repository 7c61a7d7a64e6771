#include "core/read/json_diagnosis.h"

#include "core/base/text.h"
#include "core/read/nearly_json.h"

#include <nlohmann/json.hpp>

namespace pathlens {
namespace {

/// Accepts everything, and notes the error.
struct FaultListener : nlohmann::detail::json_sax_acceptor<nlohmann::json> {
    // NOLINTNEXTLINE(readability-identifier-naming): the library calls it by this name
    bool parse_error(std::size_t position, const std::string& /*token*/, const nlohmann::detail::exception& error)
    {
        offset = position - 1;
        message = error.what();
        return false;
    }

    std::size_t offset = 0;
    std::string message;
};

/// Whether a fault is a sign of what Python prints for a dict or list: `{'on': True}`. Where a member's name is in
/// double quotes, a string in single quotes is only a slip.
bool startsPython(std::string_view before, std::string_view rest)
{
    const auto starts = [&](std::string_view word) {
        return rest.starts_with(word) && rest.substr(word.size()).find_first_not_of(",]} \t\r\n") != 0;
    };
    const bool isString = rest.starts_with('\'') || rest.starts_with("u'") || rest.starts_with("b'");
    return starts("True") || starts("False") || starts("None") ||
           (isString && before.find('"') == std::string_view::npos);
}

/// The cause and the remedy, from "… - invalid literal; last read: 'tru'".
std::pair<std::string, std::string> explainJsonFault(std::string_view message, std::string_view before,
                                                     std::string_view rest)
{
    const char at = rest.empty() ? '\0' : rest.front();
    const auto mentions = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
    if (mentions("UTF-8"))
        return {"the text is not UTF-8", "Save the file as UTF-8"};
    if (mentions("control character"))
        return {"a string holds a raw control character", "Write it as an escape, such as \\t"};
    if ((at == ']' || at == '}') && trimmed(before).ends_with(','))
        return {std::string("a comma comes before ") + at, "Remove the comma"};
    if (at == '/')
        return {"JSON allows no comments", "Remove the comment"};
    if (startsPython(before, rest))
        return {"this is Python's notation, with single quotes, True, False or None, and not JSON",
                "Have it written with json.dumps, and not with print or str"};
    if (at == '\'')
        return {"JSON allows no single quotes", "Use double quotes"};
    if (mentions("invalid literal"))
        return {"a word or sign outside quotes is no JSON value", "Put it in quotes, or write true, false or null"};
    if (mentions("unexpected number") && !before.empty() && (isDigit(before.back()) || before.back() == '-'))
        return {"a number has a leading zero or a missing comma before it", "Put it in quotes, or add the comma"};
    message.remove_prefix(mentions(" - ") ? message.find(" - ") + 3 : 0);
    return {"the JSON is invalid: " + std::string(message.substr(0, message.find("; last read"))), "Correct it there"};
}

} // namespace

std::optional<Error> diagnoseJson(const Piece& piece, const Part& part)
{
    const std::string finite =
        withFiniteNumbers(piece.textOf(part).substr(1, part.end - part.start - (part.damage ? 1 : 2)));
    const std::string_view text = finite;
    FaultListener listener;
    if (nlohmann::json::sax_parse(text, &listener) || (part.damage && listener.offset >= text.size()))
        return std::nullopt;
    const std::size_t offset = std::min(listener.offset, text.size());
    auto [cause, remedy] = explainJsonFault(listener.message, text.substr(0, offset), text.substr(offset));
    const std::size_t prefix = part.bodyStart - part.start - 1;
    return errorAt(piece.bodyOf(part), std::max(offset, prefix) - prefix, part.position, std::move(cause),
                   std::move(remedy));
}

} // namespace pathlens
