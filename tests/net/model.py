"""What should happen to a delivery, and what should be in the database then. It knows only the generator's records."""

from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal

from catalogs import leaves

REFUSED, STOPPED, LOADED = "refused at export", "stopped at load", "loaded"

ONLY_TYPES = ("road", "cargo")
EXCLUDED_PATHS = [("contact", "mail"), ("{urn:dc}title",)]
# A project keeps the paths of its first export, so these are all in a catalog's first delivery.
CHOSEN_PATHS = [(step,) for step in
                "name stock price depot vendor contact frame tags day modified phone {urn:dc}title {urn:net}cost".split()]
CAST_PATH = ("depot",)
RENAMED_PATH, NEW_NAME = ("stock",), "on_hand"
PARTITION, TIMESTAMP = ("day",), ("modified",)


@dataclass
class Record:
    # Each Value by its path and its ordinal, which is 1 outside of lists.
    values: dict
    key: object
    type: str
    # The data types and the lists of the export that brought it.
    shape: "Shape" = None
    is_open: bool = True

    def meaning(self, path):
        return self.values[path, 1].meaning

    def content(self):
        return frozenset((place, value.meaning) for place, value in self.values.items())

    def as_stored(self):
        """A value is stored anew once its column is a list, or a text in which a migration may have respelled it."""
        def is_free_text(path, text):
            return self.shape.data_types[path] is str and text.strip("0123456789") != ""
        return {(path, ordinal, value.text, path in self.shape.lists, is_free_text(path, value.text))
                for (path, ordinal), value in self.values.items()}


def wider(one, other):
    if one == other:
        return one
    return Decimal if {one, other} == {int, Decimal} else str


@dataclass
class Shape:
    data_types: dict = field(default_factory=dict)
    lists: set = field(default_factory=set)
    record_types: set = field(default_factory=set)

    def joined(self, other):
        types = self.data_types | {path: wider(one, self.data_types.get(path, one))
                                   for path, one in other.data_types.items()}
        return Shape(types, self.lists | other.lists, self.record_types | other.record_types)


@dataclass
class Expectation:
    outcomes: set
    # Words that the client must print if the load stops. Such a load changes nothing at all.
    remedies: tuple = ()


class Model:
    """One catalog in one database."""

    def __init__(self, case, is_upgrade):
        self.case, self.is_upgrade = case, is_upgrade
        self.records = []
        self.record_path = None
        self.frozen = None
        self.loaded_shapes = []
        self.loaded_contents = set()

    def is_chosen(self, delivery, path):
        if "exclude" in self.case.options and path in EXCLUDED_PATHS:
            return False
        return "path" not in self.case.options or path[:1] in [delivery.key, delivery.type, *CHOSEN_PATHS]

    def records_of(self, delivery):
        """The chosen records, with their chosen values."""
        records = []
        for tree in delivery.records:
            values = {(path, ordinal or 1): value for path, ordinal, value in leaves(tree)
                      if self.is_chosen(delivery, path)}
            records.append(Record(values, values[delivery.key, 1].meaning, values[delivery.type, 1].text))
        return [record for record in records if "only" not in self.case.options or record.type in ONLY_TYPES]

    def shape_of(self, delivery):
        """The shape of the export: that of the delivery, together with the frozen one."""
        records, meanings = self.records_of(delivery), {}
        for record in records:
            for (path, _), value in record.values.items():
                if value.meaning is not None:
                    meanings.setdefault(path, []).append(value.meaning)
        frozen = self.frozen or Shape()
        shape = Shape(lists={path for record in records for path, ordinal in record.values if ordinal > 1},
                      record_types={record.type for record in records} if self.case.has_views else set())
        for path, some in meanings.items():
            data_type = type(some[0])
            for meaning in some:
                data_type = wider(data_type, type(meaning))
            is_ambiguous = data_type is date and all(day.day <= 12 for day in some) and path not in frozen.data_types
            is_cast = "cast" in self.case.options and path == CAST_PATH
            shape.data_types[path] = str if is_ambiguous or is_cast else data_type
        return frozen.joined(shape)

    def shape_now(self):
        return self.frozen or self.loaded_shapes[-1]

    def drifts(self, delivery):
        return self.frozen is not None and self.shape_of(delivery) != self.frozen

    def is_foreign(self, delivery):
        return delivery.is_error_page or self.record_path not in (None, delivery.record_path)

    def overrides(self, delivery):
        """Whether the export has --replace. Nobody asks for an error page to be loaded."""
        return "replace" in self.case.options and bool(self.loaded_shapes) and not delivery.is_error_page

    def expect(self, delivery, is_by_older_program):
        case = self.case
        if "materialize" in case.options and not case.has_views:
            return Expectation({REFUSED})
        if not self.loaded_shapes or is_by_older_program:
            return Expectation({LOADED})
        if self.frozen and self.is_foreign(delivery):
            return Expectation({REFUSED})
        return self.expect_to_replace(delivery) if case.takes_whole else self.expect_to_add(delivery)

    def current(self):
        return [record for record in self.records if record.is_open]

    def known_share(self, records):
        return len({record.key for record in records} & {record.key for record in self.current()}) / len(records)

    def may_not_fit(self, delivery):
        """Without a project the tables follow the data, and a delivery of another shape may be turned away."""
        return not self.frozen and any(shape != self.shape_of(delivery) for shape in self.loaded_shapes)

    def changes_data_type(self, delivery, paths):
        now, then = self.shape_of(delivery).data_types, self.loaded_shapes[-1].data_types
        return any(now[path] != then.get(path, now[path]) for path in paths)

    def expect_to_replace(self, delivery):
        records, remedies = self.records_of(delivery), ("--replace", "--prefix")
        if self.overrides(delivery):
            if not records:
                return Expectation({REFUSED, LOADED})
            if self.is_foreign(delivery):
                return Expectation({LOADED})
        elif not records:
            return Expectation({REFUSED, STOPPED}, remedies)
        elif (self.is_foreign(delivery) or 2 * len(records) < len(self.current())
              or not self.frozen and self.known_share(records) < 0.5):
            return Expectation({STOPPED}, remedies)
        is_snapshot = self.case.strategy == "snapshot"
        if is_snapshot and self.changes_data_type(delivery, [delivery.key]):
            return Expectation({REFUSED, STOPPED, LOADED})
        may_stop = (self.case.route == "tables" or is_snapshot) and self.may_not_fit(delivery)
        return Expectation({LOADED, STOPPED} if may_stop else {LOADED})

    def expect_to_add(self, delivery):
        records, strategy = self.records_of(delivery), self.case.strategy
        if self.is_foreign(delivery):
            return Expectation({REFUSED, STOPPED, LOADED})
        if not records:
            must_load = self.frozen and strategy != "overwrite-by-partition"
            return Expectation({LOADED} if must_load else {REFUSED, STOPPED, LOADED})
        outcomes = {LOADED, STOPPED} if self.may_not_fit(delivery) else {LOADED}
        if not self.case.appends:
            if self.changes_data_type(delivery, [delivery.key] + [PARTITION] * (strategy == "overwrite-by-partition")):
                outcomes = {REFUSED, STOPPED, LOADED}
        elif self.known_share(records) > 0.5:
            # An older project does not tell whether its append was asked for, nor an older ledger what it holds.
            if self.is_upgrade and (self.frozen or strategy == "default" and self.is_loaded(records)):
                outcomes = {LOADED, STOPPED}
            elif strategy == "default" and not self.is_loaded(records):
                return Expectation({STOPPED}, () if self.may_not_fit(delivery) else ("upsert",))
        return Expectation(outcomes)

    def is_loaded(self, records):
        return frozenset(record.content() for record in records) in self.loaded_contents

    def export(self, delivery):
        if self.case.project != "none":
            self.frozen = self.shape_of(delivery)

    def load(self, delivery):
        """Returns the keys of the records that were turned away although they had changed and were not late."""
        records, shape, strategy = self.records_of(delivery), self.shape_of(delivery), self.case.strategy
        for record in records:
            record.shape = shape
        turned_away = []
        if self.case.replaces:
            self.records = records
        elif strategy == "snapshot":
            self.records = [] if self.is_foreign(delivery) else self.records
            self.take_snapshot(records)
        elif not records:
            return []
        elif self.case.appends:
            self.records += [] if self.is_loaded(records) else records
        elif strategy == "overwrite-by-partition":
            days = {record.meaning(PARTITION) for record in records}
            self.records = [record for record in self.records if record.meaning(PARTITION) not in days] + records
        else:
            turned_away = [record.key for record in records if not self.upsert(record)]
        self.record_path = delivery.record_path
        self.loaded_shapes.append(shape)
        self.loaded_contents.add(frozenset(record.content() for record in records))
        return turned_away

    def take_snapshot(self, records):
        news = {record.key: record for record in records}
        for old in self.current():
            old.is_open = old.key in news and news[old.key].as_stored() == old.as_stored()
            if old.is_open:
                del news[old.key]
        self.records += news.values()

    def upsert(self, new):
        """False if a change is lost for want of a newer timestamp."""
        old = next((record for record in self.records if record.key == new.key and record.is_open), None)
        if old and self.case.strategy != "upsert-by-key" and new.meaning(TIMESTAMP) <= old.meaning(TIMESTAMP):
            return new.meaning(TIMESTAMP) < old.meaning(TIMESTAMP) or new.content() == old.content()
        if old and self.case.strategy == "scd2":
            old.is_open = False
        elif old:
            self.records.remove(old)
        self.records.append(new)
        return True


def shows(cell, value, data_type):
    """Whether a cell, as JSON gives it, is the Value in a column of that data type."""
    if value is None or cell is None:
        return cell is None and (value is None or value.meaning is None)
    if data_type is str:
        return cell == value.text
    if data_type in (date, datetime):
        return isinstance(cell, str) and cell.replace(" ", "T") == value.meaning.isoformat()
    return isinstance(cell, int | Decimal) and cell == value.meaning
