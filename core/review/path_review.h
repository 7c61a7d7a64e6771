#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace pathlens {

class PathIndex;

enum class ReviewStatus : std::uint8_t { Open, Accepted, Question, Fault, Ignored };

/// By ReviewStatus, as projects and reports spell them.
inline constexpr std::array<std::string_view, 5> reviewStatusNames{"open", "accepted", "question", "fault", "ignored"};

[[nodiscard]] constexpr std::string_view reviewStatusName(ReviewStatus status)
{
    return reviewStatusNames.at(static_cast<std::size_t>(status));
}

/// What the analyst makes of one path.
struct PathReview {
    ReviewStatus status = ReviewStatus::Open;
    std::string note;
    std::string key; ///< The path's `lastingKey`, once a project has it.

    bool operator==(const PathReview& other) const { return status == other.status && note == other.note; }
};

/// A path as it is spelled, which the current input need not have.
struct ReviewedPath {
    bool inEnvelope = false;
    std::string text;

    auto operator<=>(const ReviewedPath&) const = default;
};

using PathReviews = std::map<ReviewedPath, PathReview>;

/// The reviews with their keys, and under the spellings that their paths have in this catalog.
[[nodiscard]] PathReviews spelledAsIn(const PathIndex& pathIndex, const PathReviews& reviews);

} // namespace pathlens
