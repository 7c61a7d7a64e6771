#include "core/report/prose.h"

#include "core/base/text.h"

#include <absl/strings/ascii.h>

namespace pathlens {

Sentence& Sentence::operator<<(std::string_view text)
{
    return *this << Phrase{std::string(text), std::nullopt};
}

Sentence& Sentence::operator<<(Phrase phrase)
{
    phrases.push_back(std::move(phrase));
    return *this;
}

Sentence& Sentence::operator<<(const Sentence& clause)
{
    phrases.insert(phrases.end(), clause.phrases.begin(), clause.phrases.end());
    return *this;
}

std::string Sentence::text() const
{
    std::string text;
    for (const Phrase& phrase : phrases)
        text += phrase.text;
    return text;
}

std::string Sentence::html(const std::function<std::string(const std::string&, const Destination&)>& wrap) const
{
    std::string markup;
    for (const Phrase& phrase : phrases)
        markup += phrase.destination ? wrap(htmlText(phrase.text), *phrase.destination) : htmlText(phrase.text);
    return markup;
}

Sentence enumerated(const std::vector<Sentence>& clauses)
{
    Sentence all;
    for (std::size_t at = 0; at < clauses.size(); ++at) {
        if (at != 0)
            all << (at + 1 == clauses.size() ? " and " : ", ");
        all << clauses[at];
    }
    return all;
}

std::string capitalized(std::string_view text)
{
    std::string result(text);
    if (!result.empty())
        result.front() = absl::ascii_toupper(static_cast<unsigned char>(result.front()));
    return result;
}

std::string htmlText(std::string_view text)
{
    return toQString(text).toHtmlEscaped().toStdString();
}

} // namespace pathlens
