#pragma once

#include "ui/filters/lead_bar.h"
#include "ui/widgets/outline_model.h"
#include "ui/widgets/theme.h"

namespace pathlens::ui {

class ItemView;

struct ShareItem {
    QString text;
    QString caption; ///< A sentence about the row, for its tooltip and the strip below.
    std::uint64_t count = 0;
    std::uint64_t part = 0; ///< The bar shows `part` of `whole`. There is none if `whole` is 0.
    std::uint64_t whole = 0;
    std::optional<std::uint64_t> present; ///< Hatches the bar beyond `part`.
    std::optional<Tone> tone;
    bool isHeading = false;
    bool isOpen = false;
    std::optional<PathId> path;
    std::vector<Lead> leads;
};

/// The rows of a ShareTree. It can be built on any thread.
struct ShareOutline {
    SnapshotPtr snapshot;
    Outline outline;
    std::vector<ShareItem> items{1}; ///< By node.

    Outline::Node add(Outline::Node parent, ShareItem item);
};

/// The records of a type, for `presenceLeads` and `among`.
[[nodiscard]] std::function<Filter()> typeScope(const Profile& profile, TypeId type);

/// A tree of things with a count and a share each, over the strip that leads to their records.
class ShareTree : public QWidget {
public:
    /// The titles are those of text, count and share.
    ShareTree(Session& session, const QString& name, const QStringList& titles);

    void present(ShareOutline outline);
    [[nodiscard]] ItemView* view() const { return m_view; }

    /// Selects and opens a row of the top level.
    void reveal(int row);

private:
    class ShareModel;
    ShareModel* m_model;
    ItemView* m_view;
};

} // namespace pathlens::ui
