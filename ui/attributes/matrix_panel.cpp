#include "ui/attributes/matrix_panel.h"

#include "core/database/coverage_queries.h"
#include "ui/attributes/matrix_view.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QScrollBar>
#include <QStringListModel>

namespace pathlens::ui {
namespace {

constexpr QLatin1String typeColumns("Types");

} // namespace

MatrixPanel::MatrixPanel(Session& session)
    : Panel(session, "Matrix", Follows::Snapshot), m_model(new MatrixModel(this)), m_view(new MatrixView(m_model)),
      m_columns(new QComboBox), m_groupings(new QStringListModel({typeColumns}, this)), m_columnOrder(new QComboBox),
      m_rowOrder(new QComboBox), m_search(new QLineEdit), m_differences(new QCheckBox("&Differences only")),
      m_count(makeLabel({}, QPalette::PlaceholderText))
{
    // Its controls must not widen the panels that share the window with the tree.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addControls();
    body()->addWidget(m_view, 1);

    QLabel* legend = makeLabel(matrixLegend(), QPalette::PlaceholderText);
    auto* notes = new QVBoxLayout;
    m_count->setObjectName("Matrix count");
    for (QLabel* note : {m_count, legend}) {
        note->setWordWrap(false);
        notes->addWidget(note, 0, Qt::AlignRight);
    }
    auto* foot = new QHBoxLayout;
    foot->addWidget(new LeadBar(session, m_view, [this](const QModelIndex& index) { return m_model->leadsAt(index); }),
                    1);
    foot->addLayout(notes);
    body()->addLayout(foot);
    setFocusProxy(m_view);

    connect(m_view->horizontalHeader(), &QHeaderView::sectionClicked, this, &MatrixPanel::sortByColumn);
    connect(&session, &Session::typeChanged, this, [this] {
        if (isCurrent() && m_by.empty())
            m_view->showType(this->session().type());
    });
    connect(&lane(), &JobLane::failed, this, [this] {
        clear();
        m_view->setEmptyText("Choose other columns above.");
    });
}

void MatrixPanel::addControls()
{
    m_columns->setEditable(true);
    m_columns->setModel(m_groupings);
    m_columns->setInsertPolicy(QComboBox::NoInsert);
    m_columns->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_columns->setMinimumContentsLength(24);
    m_columns->setToolTip("The types, or the values of any single-valued attribute");
    qobject_cast<QListView*>(m_columns->view())->setUniformItemSizes(true);
    m_columns->completer()->setCompletionMode(QCompleter::PopupCompletion);
    m_columns->completer()->setFilterMode(Qt::MatchContains);
    m_columnOrder->addItems({"Largest first", "By name"});
    m_rowOrder->addItems(
        {"Tree order", "By name", "Most different first", "Highest coverage first", "Lowest coverage first"});
    m_search->setPlaceholderText("Find attribute…");
    m_search->setClearButtonEnabled(true);
    m_differences->setToolTip(
        "Attributes that a column lacks, whose class differs, or whose shares are 25 points apart");

    auto* bar = new QHBoxLayout;
    const auto add = [&](const QString& title, QWidget* control, const QString& name, int stretch = 0) {
        if (!title.isEmpty()) {
            auto* label = new QLabel(title);
            label->setTextFormat(Qt::PlainText);
            label->setBuddy(control);
            bar->addWidget(label);
        }
        control->setObjectName(name);
        control->setAccessibleName(name);
        bar->addWidget(control, stretch);
    };
    add("&Columns", m_columns, "Matrix columns", 1);
    add({}, m_columnOrder, "Order of columns");
    bar->addSpacing(charactersWide(this, 2));
    add("Ro&ws", m_search, "Find path in matrix", 1);
    add({}, m_rowOrder, "Order of rows");
    add({}, m_differences, "Differences only");
    body()->addLayout(bar);

    connect(m_columns, &QComboBox::activated, this, &MatrixPanel::chooseColumns);
    connect(m_columns->lineEdit(), &QLineEdit::returnPressed, this, &MatrixPanel::chooseColumns);
    connect(m_columnOrder, &QComboBox::currentIndexChanged, this, &MatrixPanel::invalidate);
    connect(m_rowOrder, &QComboBox::currentIndexChanged, this, &MatrixPanel::invalidate);
    connect(m_search, &QLineEdit::textChanged, this, &MatrixPanel::invalidate);
    connect(m_differences, &QCheckBox::toggled, this, &MatrixPanel::invalidate);
}

bool MatrixPanel::event(QEvent* event)
{
    // The tree is hidden, so its key for finding a path serves the matrix.
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Find))
        return Panel::event(event);
    m_search->setFocus();
    m_search->selectAll();
    event->accept();
    return true;
}

void MatrixPanel::chooseColumns()
{
    const QString text = m_columns->currentText().trimmed();
    m_by = text == typeColumns ? "" : text.toStdString();
    m_orderColumn.reset();
    invalidate();
}

void MatrixPanel::sortByColumn(int column)
{
    using Order = MatrixOptions::Order;
    const TypeId type = m_model->layout().columns[static_cast<std::size_t>(column)];
    std::optional<std::string> name;
    if (type != allTypes)
        name = m_model->layout().source->profile->types[type].name;
    Order order = Order::HighestFirst;
    if (name == m_orderColumn && options().order >= Order::HighestFirst)
        order = options().order == Order::HighestFirst ? Order::LowestFirst : Order::Tree;
    m_orderColumn = order == Order::Tree ? std::nullopt : name;
    m_rowOrder->setCurrentIndex(indexOf(order));
    invalidate();
}

MatrixOptions MatrixPanel::options() const
{
    return {static_cast<MatrixOptions::Order>(m_rowOrder->currentIndex()), m_orderColumn,
            m_columnOrder->currentIndex() == 1, m_differences->isChecked(), m_search->text().trimmed()};
}

QString MatrixPanel::sql() const
{
    const MatrixLayout& layout = m_model->layout();
    if (!layout.source)
        return {};
    std::vector<PathId> paths;
    for (const MatrixRow& row : layout.rows)
        paths.push_back(row.path);
    const auto listed =
        paths.size() < layout.source->rows.size() ? std::optional(std::span<const PathId>(paths)) : std::nullopt;
    const Profile& profile = *layout.source->profile;
    if (!layout.source->by.empty())
        return toQString(groupedMatrixSql(profile, listed));
    return toQString(matrixSql(profile, options().differencesOnly, options().search.isEmpty() ? std::nullopt : listed));
}

void MatrixPanel::refresh()
{
    const SnapshotPtr& snapshot = session().snapshot();
    const Profile& profile = session().profile();
    if (std::exchange(m_pathIndex, profile.pathIndex).lock() != profile.pathIndex && !profile.paths().find(m_by)) {
        m_by.clear();
        m_columns->setCurrentIndex(0);
    }
    std::shared_ptr<const MatrixSource> known = m_model->layout().source;
    if (known && (known->snapshot != snapshot || known->by != m_by))
        known.reset();
    lane().start(
        [snapshot, known, by = m_by, options = options()](const Job& job) {
            return arrangeMatrix(known ? known : std::make_shared<const MatrixSource>(snapshot, by, job), options);
        },
        [this](MatrixLayout layout) { present(std::move(layout)); });
}

void MatrixPanel::present(MatrixLayout layout)
{
    const std::shared_ptr<const MatrixSource> source = layout.source;
    if (source != m_model->layout().source) {
        m_groupings->setStringList(QStringList{typeColumns} + source->groupings);
        const QString choice = source->by.empty() ? typeColumns : toQString(source->by);
        m_columns->setCurrentIndex(m_columns->findText(choice));
        m_columns->setEditText(choice);
    }
    const std::optional<TypeId> sorted = m_orderColumn ? source->profile->findType(*m_orderColumn) : std::nullopt;
    const auto column = std::ranges::find(layout.columns, sorted.value_or(allTypes));
    const int section = column == layout.columns.end() ? 0 : static_cast<int>(column - layout.columns.begin());
    const std::size_t shown = layout.rows.size();
    m_model->reset(std::move(layout));

    const MatrixOptions::Order order = options().order;
    m_view->horizontalHeader()->setSortIndicatorShown(order >= MatrixOptions::Order::HighestFirst);
    m_view->horizontalHeader()->setSortIndicator(
        section, order == MatrixOptions::Order::HighestFirst ? Qt::DescendingOrder : Qt::AscendingOrder);
    m_view->verticalScrollBar()->setValue(0);
    m_view->setEmptyText(shown == 0 ? emptyText() : QString());
    m_count->setText(toQString((shown == source->rows.size() ? "" : formatCount(shown) + " of ") +
                               formatCount(source->rows.size(), "attribute") + " by " +
                               formatCount(source->profile->types.size(), source->by.empty() ? "type" : "value")));
}

QString MatrixPanel::emptyText() const
{
    const MatrixSource& source = *m_model->layout().source;
    if (source.rows.empty())
        return "There are no records with attributes to compare.";
    if (options().differencesOnly && source.profile->types.size() == 1)
        return "There is only one column. Choose an attribute under Columns to compare its values.";
    if (options().search.isEmpty())
        return "No attribute differs between these columns.";
    return options().differencesOnly ? "No attribute that differs holds this text." : "No attribute holds this text.";
}

void MatrixPanel::clear()
{
    m_model->reset({});
    m_count->clear();
}

} // namespace pathlens::ui
