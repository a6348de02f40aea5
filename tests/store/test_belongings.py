from pria.store import belongings
from pria.store.belongings import ACCESS, MADE, MIXED, NEWS, READING, RULES


def test_promise_8_someone_has_decided_what_erasing_does_to_each_table(context):
    listed = [
        table for kind in (READING, MADE, NEWS, RULES, ACCESS, MIXED) for table in kind.tables
    ]
    assert sorted(listed) == sorted(belongings.tables(context.store))
