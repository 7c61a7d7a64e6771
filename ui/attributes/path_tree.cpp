#include "ui/attributes/path_tree.h"

#include "core/query/path_xpath.h"
#include "ui/attributes/dictionary_loader.h"
#include "ui/attributes/path_model.h"
#include "ui/filters/no_records.h"
#include "ui/filters/record_commands.h"
#include "ui/panels/place.h"
#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/name_delegate.h"
#include "ui/widgets/plain_text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>
#include <QTimer>

#include <QActionGroup>
#include <algorithm>
#include <deque>

namespace pathlens::ui {
namespace {

/// Branches open by themselves, level by level, until the tree has about this many rows.
constexpr std::size_t openingRows = 150;
constexpr std::size_t openingRowsWhenFinding = 3000;

/// The column of descriptions is often out of sight. So its editor takes all of the row beside the attribute's name.
class DescriptionDelegate : public RowDelegate {
public:
    explicit DescriptionDelegate(QTreeView* view) : RowDelegate(view), m_view(view) {}

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override
    {
        const int width = m_view->viewport()->width();
        const int left = std::clamp(m_view->visualRect(index.siblingAtColumn(0)).right(), 0, width / 2);
        editor->setGeometry(left, option.rect.top(), width - left, option.rect.height());
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& /*index*/) const override
    {
        auto* editor = new QLineEdit(parent);
        editor->setAccessibleName("Description");
        editor->setPlaceholderText("What does it mean?");
        return editor;
    }

private:
    QTreeView* m_view;
};

/// Opens a menu under the cell, whose edit role is the number of a DataType.
void offerDataTypes(QAbstractItemView* view, const QPersistentModelIndex& cell)
{
    auto* menu = new QMenu(view);
    menu->setObjectName("Data types");
    menu->setAccessibleName("Data type");
    QObject::connect(menu, &QMenu::aboutToHide, menu, &QObject::deleteLater);
    auto* group = new QActionGroup(menu);
    for (const DataType type : IdRange<DataType>(indexOf(DataType::Text) + 1U)) {
        const QString name = type == DataType::Group ? "as found" : toQString(dataTypeName(type));
        QAction* choice =
            menu->addAction(name, view, [view, cell, type] { view->model()->setData(cell, static_cast<int>(type)); });
        choice->setActionGroup(group);
        choice->setCheckable(true);
        choice->setChecked(cell.data(Qt::EditRole) == static_cast<int>(type));
        if (type == DataType::Group)
            menu->addSeparator();
    }
    menu->popup(view->viewport()->mapToGlobal(view->visualRect(cell).bottomLeft()));
}

} // namespace

PathTree::PathTree(Session& session)
    : m_session(session), m_model(new PathModel(session, this)), m_view(new ItemView("Paths")), m_find(new QLineEdit),
      m_count(new ElidedLabel(QPalette::PlaceholderText)), m_xsdSummary(makeLabel())
{
    m_xsdSummary->hide();
    m_find->setObjectName("Find path");
    m_find->setAccessibleName("Find attribute");
    m_find->setPlaceholderText("Find attribute…");
    m_find->setClearButtonEnabled(true);
    m_find->installEventFilter(this);
    m_view->setModel(m_model);
    // The last column takes what is left, and its width here is only its least.
    m_view->setColumnWidths({29, 13, 12, 7, 12, 16, 6});
    m_view->header()->setStretchLastSection(true);
    m_view->setItemDelegateForColumn(PathModel::CoverageColumn, new BarDelegate(this));
    m_view->setItemDelegateForColumn(PathModel::PathColumn, new NameDelegate(this));
    m_view->setItemDelegateForColumn(PathModel::DescriptionColumn, new DescriptionDelegate(m_view));
    setRowMenu(m_view, [this](QMenu* menu, const QModelIndex&) {
        if (const PathStats* stats = selectedStats())
            addPathCommands(menu, m_session, *stats);
        menu->addActions(actions());
    });
    setFocusProxy(m_view);

    auto* row = new QHBoxLayout;
    row->addWidget(m_find, 1);
    row->addWidget(m_count);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(row);
    layout->addWidget(m_xsdSummary);
    auto* dictionary = new DictionaryLoader(session);
    layout->addWidget(dictionary);
    layout->addWidget(m_view);
    addCommands();
    addActions(dictionary->actions());

    connect(&session, &Session::snapshotChanged, this, [this] {
        if (m_model->followEdits())
            updateCommands();
        else
            rebuild();
    });
    connect(m_view, &QTreeView::doubleClicked, this, &PathTree::editOnDoubleClick);
    connect(&session, &Session::typeChanged, this, &PathTree::rebuild);
    connect(&session, &Session::pathChanged, this, &PathTree::revealSelectedPath);
    connect(m_view, &QTreeView::activated, this, &PathTree::showRecordsOfCell);
    connect(m_find, &QLineEdit::textChanged, this, &PathTree::rebuild);
    connect(m_view, &QTreeView::expanded, this, [this](const QModelIndex& index) { rememberBranch(index, true); });
    connect(m_view, &QTreeView::collapsed, this, [this](const QModelIndex& index) { rememberBranch(index, false); });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!m_isArranging && !rows.isEmpty())
            m_session.selectPath(m_model->pathAt(rows.first().topLeft()));
    });
}

void PathTree::addCommands()
{
    addAction("&Find Attribute", QKeySequence::Find, this, [this] {
        bringToFront(this);
        m_find->setFocus();
        m_find->selectAll();
    });
    m_copy = addAction("&Copy Path", QKeySequence("Ctrl+Shift+C"), this, [this] {
        if (const std::optional<PathId> path = m_session.path())
            QApplication::clipboard()->setText(toQString(m_session.profile().paths()[*path].text));
    });
    m_copyXPath = addAction("Copy as &XPath", QKeySequence("Ctrl+Alt+X"), this, [this] {
        if (const std::optional<PathId> path = m_session.path())
            QApplication::clipboard()->setText(toQString(xpathOf(m_session.profile(), *path)));
    });
    const auto addEdit = [this](const QString& text, const char* keys, PathModel::Section column) {
        m_edits[column] = addAction(text, QKeySequence(keys), this, [this, column] { editSelected(column); });
    };
    addEdit("Re&name", "F2", PathModel::PathColumn);
    addEdit("Descri&be", "Shift+F2", PathModel::DescriptionColumn);
    addEdit("Chan&ge Data Type", "Ctrl+Shift+F2", PathModel::DataTypeColumn);
    m_useAsKey =
        addAction("Use as &Key", QKeySequence("Ctrl+Shift+K"), this, [this] { useSelectedAs(&Settings::key); });
    m_useAsType =
        addAction("Use as &Type", QKeySequence("Ctrl+Shift+T"), this, [this] { useSelectedAs(&Settings::type); });
    m_keepHolders = addAction("Keep Records That &Have It", QKeySequence("Ctrl+Shift+H"), this,
                              [this] { filterBySelected(&havingPath); });
    m_keepOthers = addAction("Keep Records That &Lack It", QKeySequence("Ctrl+Shift+L"), this,
                             [this] { filterBySelected(&lackingPath); });
    addAction("&Expand All", QKeySequence("Ctrl+Shift+Right"), this, [this] { setAllExpanded(true); });
    addAction("C&ollapse All", QKeySequence("Ctrl+Shift+Left"), this, [this] { setAllExpanded(false); });
    m_view->addActions(actions());
    updateCommands();
}

void PathTree::updateCommands()
{
    for (QAction* action : actions())
        action->setEnabled(m_session.snapshot() != nullptr);
    const std::optional<PathId> id = m_session.path();
    bool isSingleValue = false;
    if (id) {
        const Paths& paths = m_session.profile().paths();
        isSingleValue = paths[*id].hasValues && !paths[*id].inEnvelope && !paths.innermostList(*id);
    }
    const bool isInRecords = id && !m_session.profile().paths()[*id].inEnvelope;
    m_keepHolders->setEnabled(isInRecords);
    m_keepOthers->setEnabled(isInRecords);
    m_copy->setEnabled(id.has_value());
    m_copyXPath->setEnabled(id.has_value());
    m_useAsKey->setEnabled(isSingleValue);
    m_useAsType->setEnabled(isSingleValue);
    for (const auto& [column, action] : m_edits)
        action->setEnabled(m_view->currentIndex().siblingAtColumn(column).flags().testFlag(Qt::ItemIsEditable));
}

void PathTree::editSelected(int column)
{
    bringToFront(this);
    const QModelIndex cell = m_view->currentIndex().siblingAtColumn(column);
    if (column != PathModel::DescriptionColumn)
        m_view->scrollTo(cell);
    if (column == PathModel::DataTypeColumn)
        offerDataTypes(m_view, cell);
    else
        m_view->edit(cell);
}

void PathTree::editOnDoubleClick(const QModelIndex& index)
{
    // There a double click opens the branch, or leads to the values that break the data type.
    const PathStats* stats = selectedStats();
    const bool isTaken =
        index.column() == PathModel::DataTypeColumn ? stats != nullptr && stats->nearType : m_model->hasChildren(index);
    if (!isTaken && index.flags().testFlag(Qt::ItemIsEditable))
        editSelected(index.column());
}

void PathTree::useSelectedAs(std::optional<std::string> Settings::*setting)
{
    if (const std::optional<PathId> path = m_session.path()) {
        Settings settings = m_session.settings();
        settings.*setting = m_session.profile().paths()[*path].text;
        m_session.applySettings(settings);
    }
}

const PathStats* PathTree::selectedStats() const
{
    const std::optional<PathId> path = m_session.path();
    return path ? statsIn(m_session.profile(), m_session.type(), *path) : nullptr;
}

void PathTree::filterBySelected(Filter (*makeFilter)(const Profile&, PathId))
{
    if (const std::optional<PathId> path = m_session.path())
        m_session.addFilter(makeFilter(m_session.profile(), *path));
}

void PathTree::showRecordsOfCell(const QModelIndex& index)
{
    // On the name of a branch, a double click opens the branch. On a data type, it has opened a menu.
    const PathStats* stats = selectedStats();
    if (!stats || m_model->hasChildren(index) || QApplication::activePopupWidget() != nullptr)
        return;
    if (index.column() == PathModel::CoverageColumn)
        showFirstOf(m_session, *stats, {PathCount::Absent, PathCount::Empty, PathCount::Null});
    else if (index.column() == PathModel::DataTypeColumn)
        showFirstOf(m_session, *stats, {PathCount::TypeExceptions});
    else
        showFirstOf(m_session, *stats,
                    {index.column() == PathModel::ClassColumn ? PathCount::RuleExceptions : PathCount::Present});
}

bool PathTree::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Escape && key != Qt::Key_Down && key != Qt::Key_Return && key != Qt::Key_Enter)
        return QWidget::eventFilter(watched, event);
    if (key == Qt::Key_Escape)
        m_find->clear();
    else if (m_model->firstMatch() && !m_find->text().isEmpty())
        m_session.selectPath(m_model->firstMatch());
    m_view->setFocus();
    return true;
}

void PathTree::rebuild()
{
    const QScopedValueRollback arranging(m_isArranging, true);
    const QString find = m_find->text().trimmed();
    // A moved column that goes away would leave the widths of the others shifted.
    if (!m_session.snapshot() || !m_session.snapshot()->declared) {
        for (int column = 0; column < m_view->header()->count(); ++column)
            m_view->header()->moveSection(m_view->header()->visualIndex(column), column);
    }
    m_model->rebuild(find);
    showDeclared();
    m_count->setText(toQString(find.isEmpty() ? formatCount(m_model->matchCount(), "attribute")
                                              : formatCount(m_model->matchCount(), "match", "matches")));
    m_view->setEmptyText(find.isEmpty() ? "These records have no attributes."
                                        : "No attribute matches. Esc shows them all again.");
    if (isFilteredToNothing(m_session))
        m_view->setEmptyText("No record passes the filters. Ctrl+Z takes back the last change.");
    openBranches();
    revealSelectedPath();
}

void PathTree::showDeclared()
{
    const Declared* declared = m_session.snapshot() ? m_session.snapshot()->declared.get() : nullptr;
    m_xsdSummary->setVisible(declared != nullptr);
    if (declared == nullptr)
        return;
    QStringList lines{toQString(summarizeDeclared(*declared))};
    for (const std::string& note : declared->notes)
        lines << toQString(note);
    m_xsdSummary->setText(lines.join('\n'));
    // The tree is often too narrow for its last columns, so the verdict and the coverage stand beside the path.
    if (const int place = m_view->header()->visualIndex(PathModel::DeclaredColumn); place > 1) {
        m_view->header()->moveSection(place, 1);
        m_view->setColumnWidth(PathModel::DeclaredColumn, charactersWide(this, 23));
    }
    m_view->header()->moveSection(m_view->header()->visualIndex(PathModel::CoverageColumn), 2);
}

void PathTree::openBranches()
{
    const bool isFinding = !m_find->text().trimmed().isEmpty();
    const Outline& outline = m_model->outline();
    std::deque<Outline::Node> waiting(outline[Outline::root].children.begin(), outline[Outline::root].children.end());
    std::size_t rows = waiting.size();
    for (; !waiting.empty(); waiting.pop_front()) {
        const std::vector<Outline::Node>& children = outline[waiting.front()].children;
        if (children.empty())
            continue;
        const QModelIndex index = m_model->indexOfNode(waiting.front());
        if (!isFinding && !m_model->pathAt(index))
            continue;
        const auto choice = isFinding ? m_userExpanded.end() : m_userExpanded.find(branchAt(index));
        const bool hasRoom = rows + children.size() <= (isFinding ? openingRowsWhenFinding : openingRows);
        const bool hasPaths = isFinding || m_model->pathAt(m_model->indexOfNode(children.front()));
        if (choice == m_userExpanded.end() ? hasPaths && (hasRoom || rows == 1) : choice->second) {
            m_view->expand(index);
            rows += children.size();
            waiting.insert(waiting.end(), children.begin(), children.end());
        }
    }
}

void PathTree::setAllExpanded(bool isExpanded)
{
    if (isExpanded)
        m_view->expandAll();
    else
        m_view->collapseAll();
}

void PathTree::rememberBranch(const QModelIndex& index, bool isExpanded)
{
    if (!m_isArranging && m_find->text().isEmpty())
        m_userExpanded[branchAt(index)] = isExpanded;
}

void PathTree::revealSelectedPath()
{
    const QScopedValueRollback arranging(m_isArranging, true);
    const std::optional<PathId> path = m_session.path();
    const QModelIndex index = path ? m_model->indexOfPath(*path) : QModelIndex();
    if (m_model->pathAt(m_view->currentIndex()) != path) {
        m_view->setAutoScroll(isVisible());
        m_view->setCurrentIndex(index);
        m_view->setAutoScroll(true);
        if (isVisible())
            m_view->scrollTo(index);
    }
    updateCommands();
}

void PathTree::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    // A view that has not been laid out yet would scroll as if it had room for one row.
    QTimer::singleShot(0, this, [this] {
        const QScopedValueRollback arranging(m_isArranging, true);
        m_view->scrollTo(m_view->currentIndex());
    });
}

PathTree::Branch PathTree::branchAt(const QModelIndex& index) const
{
    const Path& path = m_session.profile().paths()[m_model->pathAt(index).value_or(Paths::record)];
    return {path.inEnvelope, std::string(path.text)};
}

} // namespace pathlens::ui
