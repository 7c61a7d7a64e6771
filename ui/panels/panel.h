#pragma once

#include "ui/session/session.h"

#include <QTimer>
#include <QWidget>

class QVBoxLayout;

namespace pathlens::ui {

/// A part of a `Place`. To add one, derive from this, put widgets in `body()` and implement `refresh`.
///
/// A panel refreshes only while it is visible, and once for any burst of changes. While a job on `lane()` is slow, the
/// old content stays, dimmed. If the job fails, the error shows above the body.
class Panel : public QWidget {
    Q_OBJECT

public:
    /// The finest change that makes the panel stale. Each includes those before it.
    enum class Follows : std::uint8_t { Snapshot, Type, Path };

    Panel(Session& session, const QString& title, Follows follows);

    /// Whether what it shows is that of the session's current state.
    [[nodiscard]] bool isCurrent() const { return !m_isStale && !m_lane.isBusy() && !isWorking(); }

    /// For "Show SQL": a query that gives what the panel shows now. Empty if there is none.
    [[nodiscard]] virtual QString sql() const { return {}; }

protected:
    /// For a panel with work that is not on `lane()`.
    [[nodiscard]] virtual bool isWorking() const { return false; }

    /// Shows the session's current state, in which there is a snapshot. Slow work goes on `lane()`.
    virtual void refresh() = 0;

    /// Lets go of the snapshot and all that points into it, because the catalog is closed, or replaced while the panel
    /// is hidden.
    virtual void clear() = 0;

    /// Whether it is of no use while the filters leave no record. It is then cleared, and says so instead.
    [[nodiscard]] virtual bool needsRecords() const { return true; }

    /// Shows the panel's place, and its tab there.
    void bringToFront();

    /// Asks for a `refresh`, for a reason of the panel's own.
    void invalidate();

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] JobLane& lane() { return m_lane; }
    [[nodiscard]] QVBoxLayout* body() const { return m_body; }

    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void refreshIfDue();

    Session& m_session;
    JobLane m_lane;
    QTimer m_dimDelay;
    QVBoxLayout* m_body;
    QWidget* m_noRecords; ///< Covers the body.
    bool m_isStale = true;
};

} // namespace pathlens::ui
