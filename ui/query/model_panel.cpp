#include "ui/query/model_panel.h"

#include "core/base/text.h"
#include "ui/query/diagram_view.h"
#include "ui/session/save_file.h"
#include "ui/widgets/error_notice.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>

namespace pathlens::ui {
namespace {

constexpr int placeRole = Qt::UserRole;

TableId tableOfItem(const QTreeWidgetItem* item)
{
    return TableId{(item->parent() != nullptr ? item->parent() : item)->data(0, placeRole).toUInt()};
}

template <typename Named>
bool mentions(const Named& named, const QString& search)
{
    return toQString(named.name).contains(search, Qt::CaseInsensitive) ||
           toQString(named.path).contains(search, Qt::CaseInsensitive);
}

QString describeModel(const RelationalModel& model)
{
    std::size_t columns = 0;
    for (const RelationalTable& table : model.tables)
        columns += table.columns.size();
    return toQString(formatCount(model.tables.size(), "table") + " with " + formatCount(columns, "column")) +
           ". A ? marks a column that may be NULL. Click a table or column for its path.";
}

} // namespace

ModelPanel::ModelPanel(Session& session, std::function<void()> showTree)
    : Panel(session, "Model", Follows::Snapshot), m_showTree(std::move(showTree)), m_source(new QComboBox),
      m_elevates(new QCheckBox("Elevate")), m_reuses(new QCheckBox("Reuse")), m_search(new QLineEdit),
      m_list(new QTreeWidget), m_view(new DiagramView), m_detail(new ElidedLabel),
      m_goToPath(new QPushButton("Show in Tree"))
{
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setObjectName("Tables");
    m_list->setAccessibleName("Tables and columns");
    m_list->setHeaderHidden(true);
    m_list->setUniformRowHeights(true);
    m_detail->setObjectName("Model detail");
    auto* splitter = new QSplitter;
    splitter->addWidget(m_list);
    splitter->addWidget(m_view);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({charactersWide(this, 36), charactersWide(this, 120)});
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_detail, 1);
    footer->addWidget(m_goToPath);
    body()->addWidget(new ErrorNotice("Diagram save error", m_saving));
    body()->addLayout(makeTools());
    body()->addWidget(splitter, 1);
    body()->addLayout(footer);
    setFocusProxy(m_search);

    connect(m_view, &DiagramView::clicked, this, &ModelPanel::select);
    connect(m_view, &DiagramView::activated, this, &ModelPanel::goToPath);
    connect(m_goToPath, &QPushButton::clicked, this, &ModelPanel::goToPath);
    connect(m_list, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (item->parent() != nullptr)
            goToPath();
    });
    connect(m_list, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) { addColumns(item, {}); });
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item == nullptr)
            return;
        select(tableOfItem(item), item->parent() != nullptr
                                      ? std::optional<std::size_t>(item->data(0, placeRole).toUInt())
                                      : std::nullopt);
        m_view->reveal(tableOfItem(item));
    });
}

QLayout* ModelPanel::makeTools()
{
    m_search->setObjectName("Find table");
    m_search->setAccessibleName("Find a table, column or path");
    m_search->setPlaceholderText("Find a table, column or path…");
    m_search->setClearButtonEnabled(true);
    m_source->setAccessibleName("Source of the model");
    m_source->addItem("From data and XSD", indexOf(ModelSource::Both));
    m_source->addItem("From the data", indexOf(ModelSource::Data));
    m_source->addItem("From the XSD", indexOf(ModelSource::Xsd));
    m_elevates->setObjectName("Elevate");
    m_elevates->setChecked(true);
    m_elevates->setToolTip("A child that occurs at most once lies in its parent's table");
    m_reuses->setToolTip("The elements of one XSD type share a table");
    auto* fit = new QPushButton("Fit");
    auto* saveAs = new QPushButton("Save Diagram…");
    connect(m_search, &QLineEdit::textChanged, this, &ModelPanel::listMatches);
    connect(m_source, &QComboBox::currentIndexChanged, this, [this] { invalidate(); });
    for (const QCheckBox* box : {m_elevates, m_reuses})
        connect(box, &QCheckBox::toggled, this, [this] { invalidate(); });
    connect(fit, &QPushButton::clicked, m_view, &DiagramView::fitAll);
    connect(saveAs, &QPushButton::clicked, this, &ModelPanel::save);

    auto* tools = new QHBoxLayout;
    tools->addWidget(m_search, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_source, m_elevates, m_reuses, fit, saveAs})
        tools->addWidget(widget);
    return tools;
}

void ModelPanel::refresh()
{
    const SnapshotPtr snapshot = session().snapshot();
    const bool hasXsd = snapshot->xsd != nullptr;
    m_source->setVisible(hasXsd);
    m_reuses->setVisible(hasXsd);
    m_detail->setText("Laying out the diagram…");
    const RelationalOptions options{hasXsd ? static_cast<ModelSource>(m_source->currentData().toUInt())
                                           : ModelSource::Data,
                                    m_elevates->isChecked(), hasXsd && m_reuses->isChecked()};
    lane().start(
        [snapshot, options, metrics = m_view->metrics()](const Job& job) {
            auto model = buildRelationalModel(snapshot->profile.get(), snapshot->xsd.get(), options, job);
            IdVector<TableId, QSizeF> sizes;
            for (const RelationalTable& table : model->tables)
                sizes.add(metrics.sizeOf(table));
            return Diagram{model, layOutDiagram(*model, sizes, job)};
        },
        [this](Diagram diagram) { present(std::move(diagram)); });
}

void ModelPanel::clear()
{
    present({});
}

void ModelPanel::present(Diagram diagram)
{
    m_model = diagram.model;
    m_path.reset();
    m_goToPath->setEnabled(false);
    m_detail->setText(m_model ? describeModel(*m_model) : QString());
    m_view->present(std::move(diagram));
    listMatches();
}

/// A table's columns are listed when it is opened, since a model may have a hundred thousand.
void ModelPanel::listMatches()
{
    constexpr int mostOpenedTables = 50;
    {
        const QSignalBlocker blocker(m_list);
        m_list->clear();
        const QString search = m_search->text().trimmed();
        for (const TableId id : IdRange<TableId>(m_model ? m_model->tables.size() : 0)) {
            const RelationalTable& table = m_model->tables[id];
            const bool isNamed = mentions(table, search);
            if (!isNamed && std::ranges::none_of(table.columns, [&](const RelationalColumn& column) {
                    return mentions(column, search);
                }))
                continue;
            auto* item = new QTreeWidgetItem(m_list, {toQString(table.name)});
            item->setData(0, placeRole, indexOf(id));
            item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
            if (!isNamed && m_list->topLevelItemCount() <= mostOpenedTables) {
                addColumns(item, search);
                item->setExpanded(true);
            }
        }
    }
    if (QTreeWidgetItem* first = m_list->topLevelItem(0); first != nullptr && !m_search->text().isEmpty())
        m_list->setCurrentItem(first->childCount() > 0 ? first->child(0) : first);
}

void ModelPanel::addColumns(QTreeWidgetItem* item, const QString& search)
{
    if (item->childCount() > 0)
        return;
    const std::vector<RelationalColumn>& columns = m_model->tables[tableOfItem(item)].columns;
    for (std::uint32_t at = 0; at < columns.size(); ++at) {
        if (mentions(columns[at], search))
            (new QTreeWidgetItem(item, {toQString(columns[at].name)}))->setData(0, placeRole, at);
    }
}

void ModelPanel::select(TableId table, std::optional<std::size_t> column)
{
    const RelationalTable& owner = m_model->tables[table];
    const RelationalColumn* field = column ? &owner.columns[*column] : nullptr;
    const std::string& path = field != nullptr && !field->path.empty() ? field->path : owner.path;
    m_view->mark(table, column);
    m_detail->setText(oneLine(field != nullptr ? owner.name + '.' + field->name + ": " + field->comment
                                               : owner.name + ": " + owner.comment,
                              2000));
    m_path = path.empty() ? std::nullopt : findDocumentPath(session().profile(), path);
    m_goToPath->setEnabled(m_path.has_value());
    if (m_path)
        session().selectPath(m_path);
}

void ModelPanel::goToPath()
{
    if (m_path)
        m_showTree();
}

void ModelPanel::save()
{
    const auto write = [this, model = m_model, snapshot = session().snapshot()](const QString& file, std::size_t kind) {
        m_saving.start(
            [model, snapshot, file, kind](const Job& job) {
                const std::string bytes =
                    kind == 2 ? diagramSource(*model) : drawDiagram(*model, kind == 0 ? "svg" : "png", job);
                saveFile(
                    *snapshot, file, [&](const Sink& sink) { sink(bytes); }, job);
                return true;
            },
            [](bool) {});
    };
    if (m_model)
        askWhereToSave(this, "Save Diagram", "model",
                       {"SVG image (*.svg)", "PNG image (*.png)", "Graphviz source (*.dot)"}, write);
}

} // namespace pathlens::ui
