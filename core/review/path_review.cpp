#include "core/review/path_review.h"

#include "core/profile/paths/path_key.h"

namespace pathlens {

PathReviews spelledAsIn(const PathIndex& pathIndex, const PathReviews& reviews)
{
    PathReviews respelled;
    for (auto [path, review] : reviews) {
        const std::string text = spelledAsIn(pathIndex, path.text, review.key);
        if (review.key.empty())
            review.key = lastingKey(pathIndex, text, path.inEnvelope ? Paths::envelope : Paths::record);
        // Where two notes would come to one path, both stay as they are.
        if (!respelled.emplace(ReviewedPath{path.inEnvelope, text}, review).second)
            return reviews;
    }
    return respelled;
}

} // namespace pathlens
