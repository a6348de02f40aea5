import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from attack_lab.knn.service import Service, count_counterparts
from attack_lab.tables import reader
from attack_lab.tables.reader import read_table
from pria.errors import InputError, LimitError
from tests.support.ratings import as_dicts

EXPECTED = {("1", "10"): 4.5, ("1", "9"): 2, ("2", "10"): 3}
SPELLINGS = {
    "100K": "1\t10\t4.5\t881250949\n1\t9\t2\t881250949\n2\t10\t3\t881250949\n",
    "1M": "1::10::4.5::978300760\n1::9::2::978300760\n2::10::3::978300760\n",
    "ratings.csv": "userId,movieId,rating,timestamp\n1,10,4.5,96\n1,9,2.0,96\n2,10,3.0,96\n",
    "Excel in Europe": "\ufeffsep=;\r\nUser;Item;Rating\r\n1;10;4,5\r\n;;\r\n1;9;2\r\n2;10;3\r\n",
    "no header, decimal comma": "1;10;4,5\n1;9;2,0\n2;10;3,0",
    "title": "My ratings,,\nExported in May,,\n\nuser,item,rating\n1,10,4.5\n1,9,2\n2,10,3\n",
    "title, no header": "My ratings\n1,10,4.5\n1,9,2\n2,10,3\n",
    "other order": ",Stars,Movie ID,Title,User ID\n0,4.5,10,A,1\n1,2,9,B,1\n2,3,10,A,2\n",
    "unknown names": "Benutzer|Buch|Note\n1|10|4.5\n1|9|2\n2|10|3\n",
    "aligned": "# mine\nuser  item  rating\n1     10    4.5\n1      9    2\n2     10    3\n",
    "quoted": '"1", "10", "4,5"\n"1", "9", "2"\n"2", "10", "3"\n',
    "empty first column": ",1,10,4.5,\n,1,9,2,\n,2,10,3,\n",
    "pasted twice": "user,item,rating\n1,10,4.5\n1,9,2\nuser,item,rating\n1,9,2\n2,10,3\n",
    "old Mac, odd spaces": "2,10,3\r1\u00a0,9,2\r１,10,4.5\r",
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "ratings.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path)

    return read


def cells_of(table):
    return {
        (user, table.items[item]): rating * table.step
        for user, row in zip(table.users, as_dicts(table.profiles), strict=True)
        for item, rating in row.items()
    }


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_table(read, spelling):
    table = read(SPELLINGS[spelling])
    assert cells_of(table) == EXPECTED
    assert (table.users, table.items) == (["1", "2"], ["9", "10"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1\t2\t3\n1\t3\n1\t4\t5\n", "line 2: expected a user, an item and a rating"),
        ("1\t2\n1\t3\t4\n1\t4\t5\n", "line 1: expected a user, an item and a rating"),
        ("1,2,five\n1,3,4\n", "line 1: the rating 'five'"),
        ("user,item,rating\n\n1,2,3\n1,3,NaN\n", "line 4: the rating 'NaN'"),
        ("1::2::3::978300760\n1::3::978300760\n", "line 2: the rating '978300760'"),
        ("user,item,rating\n1,2,3\n1,3,4,5\n", "line 3: 4 columns where the table has 3"),
        ("1,2,3\n,3,4\n", "line 2: the user is missing"),
        ("1,2,3\n1,3,4\n1,2,5\n", "line 3: this user gave this item another rating on line 1"),
        ("".join(f"{n},1,3\n" for n in range(9)) + "n/a,1,3\n", "line 10: the user is 'n/a'"),
        ('1,2,3\n1,"3,4\n1,5,4\n', "line 2: expected a user"),
        ("1,2,3\n" * 99 + "the end\n", "line 100: expected a user"),
        ("rating,wer,was\n1,2,3\n", "line 1: cannot tell which column is which"),
        ("user,item,rating,score\n1,2,3,4\n", "line 1: 'rating' and 'score' could each be"),
        ("1,2,3\n".encode("utf-16"), "line 1: this is not plain text"),
        ("", "line 1: expected a user"),
    ],
)
def test_a_malformed_table_gets_an_error_that_names_the_line(read, content, message):
    with pytest.raises(InputError, match=f"ratings.csv, {message}"):
        read(content)


@settings(derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*'12,,;\t\n\n\r "#.-e\0é', "::", "user", "item", "rating"])))
def test_any_text_is_read_or_refused_by_line(read, pieces):
    try:
        assert read("".join(pieces)).users
    except InputError as error:
        assert ", line " in str(error)


def test_fractions_of_stars_keep_perfect_counterparts_exact(read):
    table = read("a,x,0.1\na,y,0.7\nb,x,0.3\nb,y,2.1\nc,x,0.3\nc,y,2.2\n")
    assert count_counterparts(Service(table.profiles)).tolist() == [1, 1, 0]


@pytest.mark.parametrize(
    ("ratings", "liked_from", "liked"),
    [((0.5, 2.5, 3, 5), 3, 2), ((1, 5, 6, 10), 5.5, 2), ((1, 1), 1, 2), ((-1, 0, 1), 0, 2)],
)
def test_what_counts_as_liked_follows_the_scale(read, ratings, liked_from, liked):
    table = read("".join(f"1,{item},{rating}\n" for item, rating in enumerate(ratings)))
    assert (table.liked_from, len(table.liked(table.profiles).items)) == (liked_from, liked)


def test_a_folder_gives_the_ratings_and_not_the_other_files(tmp_path):
    (tmp_path / "movies.csv").write_text("movieId,title\n")
    (tmp_path / "tags.csv").write_text("userId,movieId,tag\n")
    with pytest.raises(InputError, match="should hold exactly one"):
        read_table(tmp_path)
    (tmp_path / "ratings.csv").write_text(SPELLINGS["ratings.csv"])
    assert cells_of(read_table(tmp_path)) == EXPECTED


def test_too_many_users_are_refused_at_the_line_that_passes_the_limit(read):
    with pytest.raises(LimitError, match=f"line {reader.MAX_USERS + 1}: the lab takes up to"):
        read("".join(f"{user},1,3\n" for user in range(reader.MAX_USERS + 50)))
