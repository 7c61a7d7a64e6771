"""What can happen to a catalog. Each event is a function from a Catalog to the deliveries that it makes, in order."""

from dataclasses import replace
from datetime import date

from catalogs import PREFIXES, Dealers, Value, day_first, plain

EVENTS = {}
XML_ONLY = set()


def event(function):
    EVENTS[function.__name__] = function
    return function


def xml_event(function):
    XML_ONLY.add(function.__name__)
    return event(function)


def for_one_week(catalog, edit=None, **fields):
    """An ordinary week, an odd one, and an ordinary one again."""
    return [catalog.next_week(), catalog.next_week(edit, **fields), catalog.next_week()]


def without(*steps):
    def edit(record, _):
        for step in steps:
            del record[step]
    return edit


def dealers(catalog, **fields):
    return Dealers(catalog.random, catalog.format, False, False).next_week(**fields)


@event
def next_week(catalog):
    catalog.renews_all_keys = False
    catalog.has_long_decimals = True
    return for_one_week(catalog)


@event
def path_comes(catalog):
    def edit(record, slot):
        if slot < 6:
            record["frame"]["coating"] = catalog.word("matt")
            record["extras"] = {"extra": [catalog.word("bell"), catalog.word("lamp")]}
    return for_one_week(catalog, edit)


@event
def path_goes(catalog):
    return for_one_week(catalog, without("contact", "depot", "tags"))


@event
def type_comes(catalog):
    def edit(record, slot):
        if slot == 10:
            record[catalog.type] = plain("tandem")
    return for_one_week(catalog, edit)


@event
def value_becomes_list(catalog):
    def edit(record, slot):
        if slot == 0:
            record["vendor"] = [record["vendor"], catalog.word("second")]
    return for_one_week(catalog, edit)


@event
def group_becomes_list(catalog):
    def edit(record, slot):
        if slot == 1:
            record["frame"] = [record["frame"], {"material": catalog.word("carbon"), "weight": catalog.decimal(2, 3)}]
    return for_one_week(catalog, edit)


@event
def integer_becomes_decimal(catalog):
    def edit(record, slot):
        if slot < 3:
            record["stock"] = catalog.decimal(7, 2)
    return for_one_week(catalog, edit)


@event
def integer_becomes_text(catalog):
    def edit(record, slot):
        if slot < 3:
            record["stock"] = plain("on request")
    return for_one_week(catalog, edit)


@event
def blanks_among_numbers(catalog):
    def edit(record, slot):
        if slot in (4, 5):
            record["stock"] = Value(" ", None)
    return [catalog.next_week(edit), catalog.next_week(edit)]


@xml_event
def namespace_changes(catalog):
    def edit(record, _):
        record["{urn:gross}cost"] = catalog.decimal(3, 2)
        del record["{urn:net}cost"]
    return for_one_week(catalog, edit)


@xml_event
def namespace_prefix_changes(catalog):
    return for_one_week(catalog, prefixes=PREFIXES | {"urn:dc": "terms", "urn:net": "n"})


@xml_event
def namesake_comes(catalog):
    return [catalog.next_week(without("title")), catalog.next_week(), catalog.next_week(without("{urn:dc}title"))]


@xml_event
def namesake_goes(catalog):
    return for_one_week(catalog, without("title"))


@event
def ambiguous_dates(catalog):
    def edit(record, _):
        if record["day"].meaning.day > 12:
            record["day"] = day_first(date(2024, 8, 7))
    return for_one_week(catalog, edit)


@event
def ambiguous_keys(catalog):
    def edit(record, slot):
        record["day"] = day_first(date(2024, 4, slot + 1) if slot < 9 else date(2024, 3, slot + 20))
    return [catalog.next_week(edit, key=("day",)), catalog.next_week(edit, slots=range(9), key=("day",))]


@event
def key_becomes_text(catalog):
    def numbers(record, slot):
        number = catalog.keys[slot]
        record[catalog.id] = Value(f"{number}  " if catalog.format == "xml" else str(number), number)

    def some_numbers(record, slot):
        if slot not in (3, 7, 11):
            numbers(record, slot)
    return [catalog.next_week(numbers), catalog.next_week(some_numbers)]


@event
def partition_becomes_text(catalog):
    def edit(record, slot):
        if slot % 4 == 3:
            record["day"] = plain("unknown")
    return [catalog.next_week(), catalog.next_week(edit)]


@event
def one_record(catalog):
    return for_one_week(catalog, slots=[0])


@event
def no_records(catalog):
    return for_one_week(catalog, slots=[])


@event
def error_page(catalog):
    return for_one_week(catalog, slots=[], is_error_page=True)


@event
def another_catalog(catalog):
    return [catalog.next_week(), dealers(catalog), catalog.next_week()]


@event
def other_record_element(catalog):
    first = catalog.next_week()
    return [first, replace(catalog.next_week(), root="shop", element="article")]


@event
def other_keys(catalog):
    catalog.renews_all_keys = True
    return [catalog.next_week(), catalog.next_week()]


@event
def side_by_side(catalog):
    return [catalog.next_week(), dealers(catalog, is_neighbour=True), catalog.next_week()]


@event
def same_file_again(catalog):
    first = catalog.next_week()
    return [first, first, catalog.next_week()]


@event
def earlier_file_again(catalog):
    first = catalog.next_week()
    return [first, catalog.next_week(), first]


@event
def files_in_another_order(catalog):
    first = catalog.next_week(file_order=(0, 1))
    return [first, replace(first, file_order=(1, 0))]


@event
def change_under_same_timestamp(catalog):
    return for_one_week(catalog, unstamped=[0])


@event
def check_before_load(catalog):
    return [catalog.next_week(), catalog.next_week(is_checked_early=True)]


@event
def changed_digit(catalog):
    first, second = catalog.next_week(), catalog.next_week()
    stock = second.records[0]["stock"].meaning
    return [first, replace(second, damage=(str(stock), str(stock ^ 1)))]


@event
def changed_letter(catalog):
    first, second = catalog.next_week(), catalog.next_week()
    tag = second.records[0]["tags"]["tag"][1].text
    return [first, replace(second, damage=(tag, tag[:-1] + "a"))]
