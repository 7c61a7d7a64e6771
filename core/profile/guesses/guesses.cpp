#include "core/profile/guesses/guesses.h"

#include "core/profile/paths/path_index.h"

namespace pathlens {

const Paths& Guesses::paths() const
{
    return pathIndex->paths();
}

const Caption& Guesses::captionOf(PathId path) const
{
    static const Caption none;
    const auto found = captions.find(path);
    return found != captions.end() ? found->second : none;
}

std::string_view Guesses::shownLabel(PathId path) const
{
    const std::string& name = captionOf(path).name;
    return name.empty() ? paths()[path].label : name;
}

Candidate candidateOf(const Path& path, std::string reason)
{
    return {std::string(path.text), std::string(path.text.substr(path.depth == 0 ? 0 : 1)), std::move(reason)};
}

Guess guessOf(std::vector<Candidate> candidates, std::optional<Candidate> override)
{
    Guess guess{override ? *override : candidates.front(), override.has_value()};
    for (Candidate& choice : candidates) {
        if (choice.setting != guess.chosen.setting && guess.others.size() < mostRunnersUp)
            guess.others.push_back(std::move(choice));
    }
    return guess;
}

} // namespace pathlens
