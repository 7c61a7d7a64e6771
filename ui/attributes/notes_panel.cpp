#include "ui/attributes/notes_panel.h"

#include "ui/session/project_state.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QStandardItemModel>
#include <QToolButton>

namespace pathlens::ui {

NotesPanel::NotesPanel(Session& session)
    : Panel(session, "Notes", Follows::Path), m_path(new ElidedLabel(QPalette::WindowText, Qt::ElideLeft)),
      m_status(new QComboBox), m_note(new QPlainTextEdit), m_showAll(new QToolButton),
      m_reviews(new QStandardItemModel(this))
{
    m_path->setMaximumWidth(charactersWide(this, 30));
    m_status->setObjectName("Review status");
    m_status->setAccessibleName("Status");
    for (const std::string_view name : reviewStatusNames)
        m_status->addItem(toQString(name));
    m_note->setObjectName("Review note");
    m_note->setAccessibleName("Note");
    m_note->setTabChangesFocus(true);
    m_note->setPlaceholderText("Your note, for the project and the report");
    m_note->setFixedHeight(fontMetrics().lineSpacing() * 11 / 4);
    m_showAll->setCheckable(true);
    auto* row = new QHBoxLayout;
    row->addWidget(m_path);
    row->addWidget(m_status);
    row->addWidget(m_note, 1);
    row->addWidget(m_showAll);
    body()->addLayout(row);

    m_reviews->setHorizontalHeaderLabels({"Attribute", "Status", "Note"});
    auto* list = new ItemView("Reviewed paths");
    list->setModel(m_reviews);
    list->setRootIsDecorated(false);
    list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    list->setColumnWidths({28, 11, 0});
    list->setItemDelegateForColumn(0, new RowDelegate(list, Qt::ElideLeft));
    list->setEmptyText("No attribute has a status or a note yet.");
    list->setFixedHeight(fontMetrics().height() * 10);
    list->hide();
    body()->addWidget(list);
    connect(m_showAll, &QToolButton::toggled, list, &QWidget::setVisible);
    setFocusProxy(m_note);

    connect(m_status, &QComboBox::currentIndexChanged, this, &NotesPanel::store);
    connect(m_note, &QPlainTextEdit::textChanged, this, &NotesPanel::store);
    for (const auto signal : {&QAbstractItemView::clicked, &QAbstractItemView::activated})
        connect(list, signal, this, [this](const QModelIndex& index) { pick(index.row()); });
}

void NotesPanel::showAll()
{
    bringToFront();
    m_showAll->setChecked(true);
    setFocus();
}

void NotesPanel::refresh()
{
    std::optional<ReviewedPath> selected;
    if (const std::optional<PathId> id = session().path(); id && !session().snapshot()->isPartial) {
        const Path& path = session().profile().paths()[*id];
        selected = ReviewedPath{path.inEnvelope, std::string(path.text)};
    }
    edit(selected);
    listReviews();
}

void NotesPanel::clear()
{
    edit(std::nullopt);
    m_reviews->setRowCount(0);
}

void NotesPanel::edit(std::optional<ReviewedPath> path)
{
    const PathReviews& reviews = session().project().current().reviews;
    const PathReview review = path && reviews.contains(*path) ? reviews.at(*path) : PathReview();
    // Filling the fields is no edit.
    m_edited.reset();
    m_path->setText(path ? oneLine(path->text) : QString("Note"));
    m_status->setCurrentIndex(static_cast<int>(review.status));
    m_note->setPlainText(toQString(review.note));
    m_status->setEnabled(path.has_value());
    m_note->setEnabled(path.has_value());
    m_edited = std::move(path);
}

void NotesPanel::store()
{
    if (!m_edited)
        return;
    session().project().setReview(
        *m_edited, {static_cast<ReviewStatus>(m_status->currentIndex()), m_note->toPlainText().toStdString()});
    listReviews();
}

void NotesPanel::listReviews()
{
    m_reviews->setRowCount(0);
    for (const auto& [path, review] : session().project().current().reviews)
        m_reviews->appendRow({new QStandardItem(oneLine(path.text)),
                              new QStandardItem(toQString(reviewStatusName(review.status))),
                              new QStandardItem(oneLine(review.note))});
    m_showAll->setText(QString("All Notes (%1)").arg(m_reviews->rowCount()));
}

void NotesPanel::pick(int row)
{
    const PathReviews& reviews = session().project().current().reviews;
    if (row < 0 || std::cmp_greater_equal(row, reviews.size()))
        return;
    const ReviewedPath path = std::next(reviews.begin(), row)->first;
    // A path that this delivery lacks can still be edited.
    edit(path);
    if (const auto id = session().profile().paths().find(path.text, path.inEnvelope ? Paths::envelope : Paths::record))
        session().selectPath(id);
}

} // namespace pathlens::ui
