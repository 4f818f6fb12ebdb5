"""The `sql` source on PostgreSQL, MariaDB and SQLite."""

import contextlib
import json
import signal
import sqlite3
import subprocess
from datetime import UTC, datetime

import pytest
from support.daemons import PASSWORD, MariaDB, Postgres
from support.fetching import at_level, first_example, report, wall
from support.web import eventually, free_port

ORDERS = """
create table orders (id integer, region varchar(20), total decimal(10, 2), placed {time});
insert into orders values (1, 'north', 12.50, '2026-03-04 09:00:00'), (2, 'south', 100.00, '2026-03-04 11:00:00'),
    (3, 'o''hara; --', 7.25, '2026-03-05 09:00:00');
"""


class SQLite:
    def __init__(self, path):
        self.path = path

    def url(self):
        return f"sqlite:{self.path}"

    def run(self, sql):
        with contextlib.closing(sqlite3.connect(self.path)) as connection:
            if sql.startswith("select"):
                return str(connection.execute(sql).fetchone()[0])
            connection.executescript(sql)


def filled(server, time):
    server.run(ORDERS.format(time=time))
    return server


@pytest.fixture(scope="module")
def postgres():
    with contextlib.closing(Postgres()) as server:
        yield filled(server, "timestamptz")


@pytest.fixture(scope="module")
def mariadb():
    with contextlib.closing(MariaDB()) as server:
        yield filled(server, "timestamp null")


@pytest.fixture
def sqlite(tmp_path):
    return filled(SQLite(tmp_path / "shop.db"), "text")


@pytest.fixture(params=["postgres", "mariadb"])
def remote(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["postgres", "mariadb", "sqlite"])
def database(request):
    return request.getfixturevalue(request.param)


def sql(database, query, **keys):
    return {"type": "sql", "url": database.url(), "query": query} | keys


def sleep(server, seconds):
    return f"select {'pg_' if isinstance(server, Postgres) else ''}sleep({seconds})"


def on_board(**board):
    return {"boards": [{"id": "main", "widgets": [{"id": "rows", "type": "table", "source": "it"}]} | board]}


def test_postgresqls_types(postgres, fetch):
    cases = {
        "9223372036854775807::bigint": 9223372036854775807,
        "1234.50::numeric(10, 2)": 1234.5,
        "12345678901234567890.123456789": "12345678901234567890.123456789",
        "10 / 3.0": 10 / 3,
        "2 * 123456789.123456789012": "246913578.246913578024",
        "0.1::float8 + 0.2::float8": 0.1 + 0.2,
        "'NaN'::numeric": None,
        "'-Infinity'::float8": None,
        "true": True,
        "null::int": None,
        "''": "",
        "'007'": "007",
        "'Grüße 東京'::char(12)": "Grüße 東京",
        "date '2026-03-04'": "2026-03-04",
        "timestamp '2026-03-04 09:00:00.5'": "2026-03-04T09:00:00.5",
        "timestamptz '2026-03-04 09:00:00.123456+05:30'": "2026-03-04T03:30:00.123Z",
        "timestamptz 'infinity'": "infinity",
        """'{"a": [1, null]}'::jsonb""": {"a": [1, None]},
        "array[1.5, null]": [1.5, None],
        """array['a,"b', 'NULL', '']""": ['a,"b', "NULL", ""],
        "'ab'::bytea": "\\x6162",
    }
    [row] = fetch.value(sql(postgres, "select " + ", ".join(f"{text} as c{n}" for n, text in enumerate(cases))))
    assert dict(zip(cases, row.values(), strict=True)) == cases


def test_mariadbs_types(mariadb, fetch):
    cases = {
        "bigint": ("-9223372036854775808", -9223372036854775808),
        "bigint unsigned": ("18446744073709551615", "18446744073709551615"),
        "decimal(10, 2)": ("1234.50", 1234.5),
        "decimal(30, 9)": ("12345678901234567890.123456789", "12345678901234567890.123456789"),
        "double": ("0.30000000000000004", 0.1 + 0.2),
        "float": ("1.1", 1.1),
        "float null": ("1234567.5", 1234567.5),
        "boolean": ("true", True),
        "tinyint(1)": ("2", 2),
        "tinyint": ("1", 1),
        "bit(1)": ("0", False),
        "bit(10)": ("513", 513),
        "int": ("null", None),
        "int(5) zerofill": ("42", 42),
        "varchar(9)": ("'007'", "007"),
        "text": ("repeat('東', 1000)", "東" * 1000),
        "varbinary(2)": ("'ab'", "\\x6162"),
        "date": ("'2026-03-04'", "2026-03-04"),
        "date null": ("'0000-00-00'", None),
        "datetime": ("'2026-03-04 09:00:00'", "2026-03-04T09:00:00"),
        "timestamp(3) null": ("'2026-03-04 09:00:00.123'", "2026-03-04T00:00:00.123Z"),
    }
    mariadb.run(f"create table kinds ({', '.join(f'c{n} {kind}' for n, kind in enumerate(cases))})")
    mariadb.run(f"insert into kinds values ({', '.join(written for written, _ in cases.values())})")
    [row] = fetch.value(sql(mariadb, "select * from kinds"))
    assert dict(zip(cases, row.values(), strict=True)) == {kind: value for kind, (_, value) in cases.items()}


def test_sqlites_types(sqlite, fetch):
    sqlite.run("create table kinds (a integer, b boolean, c real, d text, e blob, f)")
    sqlite.run("insert into kinds values (9223372036854775807, 1, 0.1, '007', x'6162', null)")
    expected = {"a": 9223372036854775807, "b": True, "c": 0.1, "d": "007", "e": "\\x6162", "f": None}
    assert fetch.value(sql(sqlite, "select * from kinds")) == [expected]


def test_a_flag_with_other_numbers_is_a_number(sqlite, fetch):
    sqlite.run("create table flags (state boolean); insert into flags values (1), (2), (null)")
    fetch.value(sql(sqlite, "select * from flags"))
    assert "".join(fetch.output.split()) == '[{"state":1},{"state":2},{"state":null}]'


def test_a_sum_that_is_no_quotient_keeps_its_digits(postgres, fetch):
    assert fetch.value(sql(postgres, "select sum(1234567.123456789012) as n")) == [{"n": "1234567.123456789012"}]


def test_no_rows_is_an_empty_list_and_namesakes_stay_apart(database, fetch):
    assert fetch.value(sql(database, "select * from orders where id < 0;")) == []
    assert fetch.value(sql(database, "select 1 as id, 2 as id -- it's two")) == [{"id": 1, "id (2)": 2}]


def test_a_table_keeps_the_databases_types_and_digits(postgres, serve, page):
    query = """select '10115'::text as area, 1200.50::numeric(8, 2) as total, 9007199254740993 as big,
        12345678901234567.89 as huge, 10 / 3.0 as mean, timestamp '2026-03-04 09:00' as placed"""
    server = serve(wall({"id": "rows", "type": "table", "size": "4x1", "source": sql(postgres, query)}))
    columns = server.request("GET", "/api/widgets/rows/data").json["columns"]
    assert [column["type"] for column in columns] == ["text", "number", "text", "number", "number", "time"]
    page.goto(server.url)
    cells = page.locator("tbody tr").first.locator("td")
    cells.first.wait_for()
    expected = ["10115", "1,200.50", "9007199254740993", "12345678901234567.89", "3.33", "2026-03-04 09:00:00"]
    assert [text.strip() for text in cells.all_inner_texts()] == expected


@pytest.mark.parametrize(
    "query",
    [
        "delete from orders",
        "delete from orders returning id",
        "drop table orders",
        "select 1; delete from orders",
        "commit; delete from orders",
        "with gone as (delete from orders returning id) select * from gone",
    ],
)
def test_it_changes_nothing(database, fetch, query):
    fetch.error(sql(database, query))
    assert database.run("select count(*) from orders") == "3"


def test_it_writes_no_file(postgres, mariadb, sqlite, fetch):
    for database, target, query in [
        (postgres, postgres.folder / "out", "copy orders to '{}'"),
        (mariadb, mariadb.folder / "out", "select * from orders into outfile '{}'"),
        (sqlite, fetch.folder / "out", "vacuum into '{}'"),
    ]:
        assert "read-only" in fetch.error(sql(database, query.format(target)))
        assert not target.exists()


@pytest.mark.parametrize(
    ("condition", "chosen", "ids"),
    [
        ("region = $region", ["o'hara; --"], [3]),
        ("region = '$region'", ["north"], [1]),
        ("region = $region", ["' or '1'='1"], []),
        ("region = $region", ["0"], []),
        ("region in ($region)", ["north", "south"], [1, 2]),
        ("region IN ( '$region' ) -- not $region's", ["north", "south"], [1, 2]),
        ("region like '%$region%' and 'it''s' != '' /* $region */", ["th"], [1, 2]),
        ("total + 0 > $region", ["12.40"], [1, 2]),
    ],
)
def test_a_variable_is_a_value_wherever_it_stands(database, fetch, condition, chosen, ids):
    board = on_board(variables={"region": {"options": chosen, "multiple": True, "default": chosen}})
    rows = fetch.value(sql(database, f"select id from orders where {condition}\norder by id"), **board)
    assert [row["id"] for row in rows] == ids


def test_a_variable_is_never_in_the_text_that_the_server_gets(postgres, fetch):
    board = on_board(variables={"who": {"options": ["needle"]}})
    [row] = fetch.value(sql(postgres, "select current_query() as text, $who::text as who"), **board)
    assert row == {"text": "select current_query() as text, $1::text as who", "who": "needle"}


def test_a_variable_that_cannot_be_bound_is_refused(sqlite, fetch):
    board = on_board(variables={"region": {"options": ["a", "b"], "multiple": True, "default": ["a", "b"]}})
    assert "write IN ($region)" in fetch.error(sql(sqlite, "select * from orders where region = $region"), **board)
    assert "cannot name a table" in fetch.error(sql(sqlite, 'select * from "$region"'), **board)
    assert "no variable of the board" in fetch.error(sql(sqlite, "select * from orders where id = $regoin"), **board)
    assert 'needs a "range"' in fetch.error(sql(sqlite, "select $__from"))
    assert "BETWEEN $__from AND $__to" in fetch.error(sql(sqlite, "select 1 where $__timeFilter(placed)"))


def test_the_boards_range_is_bound(database, fetch):
    start = int(datetime(2026, 3, 4, 1, tzinfo=UTC).timestamp())
    choice, board = f"?from={start}000&to={start + 7200}000", on_board(range="1h") | {"timezone": "Asia/Tokyo"}
    query = "select id, $__from_s as first, $__to_ms as last from orders where placed between $__from and '$__to'"
    assert fetch.value(sql(database, query), choice, **board) == [
        {"id": 2, "first": start, "last": (start + 7200) * 1000}
    ]


def test_timezone_says_what_times_without_a_zone_mean(database, fetch):
    time = {Postgres: "timestamp '{}'", MariaDB: "cast('{}' as datetime)", SQLite: "'{}'"}[type(database)]
    query = f"select {time.format('2026-07-04 09:00:00')} as t, 'May 4' as words"
    assert fetch.value(sql(database, query, timezone="UTC")) == [{"t": "2026-07-04T09:00:00Z", "words": "May 4"}]
    if not isinstance(database, MariaDB):
        assert fetch.value(sql(database, query, timezone="Europe/Berlin"))[0]["t"] == "2026-07-04T07:00:00Z"


def test_too_many_rows_are_an_error(database, fetch):
    assert len(fetch.value(sql(database, "select * from orders", max_rows=3))) == 3
    assert 'more than 2 rows. Sum them up or add a LIMIT, or raise "max-rows"' in fetch.error(
        sql(database, "select * from orders", max_rows=2)
    )


def test_a_timeout_ends_the_query_on_the_server(remote, fetch):
    assert 'cancelled after 2 s. Make it quicker, or raise "timeout"' in fetch.error(
        sql(remote, sleep(remote, 600), timeout="2s")
    )
    eventually(lambda: remote.run(remote.RUNNING) == "0")


def test_a_timeout_ends_an_endless_query_of_sqlites(sqlite, fetch):
    query = "with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n"
    assert "500 ms" in fetch.error(sql(sqlite, query, timeout="500ms"))


def test_a_query_that_nobody_waits_for_is_cancelled(remote, serve):
    source = sql(remote, sleep(remote, "$seconds"), timeout="10m")
    server = serve(json.dumps(on_board(variables={"seconds": {"options": [0, 600]}}) | {"sources": {"it": source}}))
    session = server.open("/boards/main?var-seconds=600")
    eventually(lambda: remote.run(remote.RUNNING) == "1")
    session.close()
    eventually(lambda: remote.run(remote.RUNNING) == "0")


def test_a_few_connections_serve_all_sources(remote, serve):
    eventually(lambda: remote.run(remote.CONNECTIONS) == "0")
    widgets = [
        {"id": f"n{n}", "type": "number", "source": sql(remote, f"select {n} as n", every="200ms")} for n in range(30)
    ]
    server = serve(wall(*widgets))
    assert [at_level(server, f"n{n}", "ok")["value"] for n in range(30)] == list(range(30))
    assert 1 <= int(remote.run(remote.CONNECTIONS)) <= 4


def test_errors_say_what_to_change_and_keep_the_password(remote, fetch):
    def error(url, query="select 1"):
        return fetch.error({"type": "sql", "url": url, "query": query})

    refused = error(remote.url(password="not-the-password"))
    assert "wall" in refused and 'Check the user, the password and the database in "url"' in refused
    assert "not-the-password" not in refused
    assert "nowhere" in error(remote.url(name="nowhere"))
    assert "Could not reach 127.0.0.1:" in error(remote.url().replace(str(remote.port), str(free_port())))
    missing = error(remote.url(), "select * from odrers")
    assert "odrers" in missing and "exist" in missing and 'Check "query"' in missing
    assert "runs offline, so db.example.com" in error(remote.url(host="db.example.com"))
    assert PASSWORD not in error(remote.url(), f"select {PASSWORD}")


def test_a_url_cannot_name_another_host_in_its_query(postgres, fetch):
    for query in ("?host=127.0.0.2", "?hostaddr=127.0.0.2", "?host=/tmp,127.0.0.2"):
        assert "only the path of a socket" in fetch.error(sql(postgres, "select 1") | {"url": postgres.url(query)})


def test_a_socket_and_a_password_of_its_own(postgres, mariadb, fetch):
    for url in (
        f"postgresql:///shop?host={postgres.folder}&port={postgres.port}",
        f"mysql://localhost:{mariadb.port}/shop",
    ):
        source = {"type": "sql", "url": url, "query": "select 1 as n", "username": "wall", "password": PASSWORD}
        assert fetch.value(source) == [{"n": 1}]
    assert fetch.value(source | {"url": f"mysql://localhost/shop?socket={mariadb.folder}/socket"}) == [{"n": 1}]


def test_a_missing_file_is_not_made_and_a_wrong_one_is_named(fetch):
    source = {"type": "sql", "url": "sqlite:data/../none.db", "query": "select 1 from t"}
    assert 'none.db. Check the path in "url"' in fetch.error(source)
    assert not (fetch.folder / "none.db").exists()
    assert "file is not a database: vitrine.yaml" in fetch.error(source | {"url": "sqlite:vitrine.yaml"})


def test_postgresqls_tls_is_as_the_url_asks(postgres, fetch):
    def source(query, **parts):
        url = postgres.url(query, **parts)
        return {"type": "sql", "url": url, "query": "select ssl from pg_stat_ssl where pid = pg_backend_pid()"}

    trusting = "?sslmode=verify-full&sslrootcert="
    assert fetch.value(source("?sslmode=disable")) == [{"ssl": False}]
    assert fetch.value(source(trusting + postgres.certificates.pem("authority"))) == [{"ssl": True}]
    assert "certificate verify failed" in fetch.error(source(trusting + postgres.certificates.pem("stranger")))
    assert "certificate verify failed" in fetch.error(source("?sslmode=verify-full"))
    assert "does not match" in fetch.error(source(trusting + postgres.certificates.pem("authority"), host="localhost"))


def test_mariadbs_tls_is_as_the_url_asks(mariadb, fetch):
    def source(query, **parts):
        return {"type": "sql", "url": mariadb.url(query, **parts), "query": "show status like 'Ssl_cipher'"}

    def is_encrypted(query, **parts):
        return fetch.value(source(query, **parts))[0]["Value"] != ""

    ours, other = (f"&ssl-ca={mariadb.certificates.pem(name)}" for name in ("authority", "stranger"))
    assert not is_encrypted("?ssl-mode=DISABLED")
    assert is_encrypted("") and is_encrypted("?ssl-mode=REQUIRED") and is_encrypted("?ssl-mode=VERIFY_IDENTITY" + ours)
    assert is_encrypted("?ssl-mode=VERIFY_CA" + ours)
    # From 3.4 on, the library checks the name whenever it checks the authority.
    checks_name = subprocess.run(["pkg-config", "--atleast-version=3.4", "libmariadb"]).returncode == 0
    assert fetch.attempt(source("?ssl-mode=VERIFY_CA" + ours, host="localhost")) == (1 if checks_name else 0)
    for query in ("?ssl-mode=VERIFY_CA" + other, "?ssl-mode=VERIFY_IDENTITY", "?" + other[1:]):
        assert "Check ssl-mode and ssl-ca" in fetch.error(source(query))
    assert "Check ssl-mode and ssl-ca" in fetch.error(source("?ssl-mode=VERIFY_IDENTITY" + ours, host="localhost"))
    assert 'did you mean "ssl-mode"' in fetch.error(source("?sslmode=require"))

    mariadb.stop()
    mariadb.has_tls = False
    mariadb.start()
    assert not is_encrypted("")
    assert "TLS" in fetch.error(source("?ssl-mode=REQUIRED"))


def test_it_recovers_when_the_database_is_back(remote, serve):
    source = sql(remote, "select count(*) as n from orders", every="200ms")
    server = serve(wall({"id": "n", "type": "number", "source": source}))
    at_level(server, "n", "ok")
    remote.stop()
    try:
        assert report(server, "n", lambda state: "Could not reach" in (state["health"]["error"] or ""))["value"] == 3
    finally:
        remote.start()
    at_level(server, "n", "ok")


def test_a_connection_that_died_while_idle_is_no_error(remote, serve):
    server = serve(wall({"id": "n", "type": "number", "source": sql(remote, "select 1 as n", every="1h")}))
    at_level(server, "n", "ok")
    remote.stop()
    remote.start()
    server.configure(
        wall(
            *(
                {"id": name, "type": "number", "source": sql(remote, f"select {n} as n", every="1h")}
                for name, n in [("n", 1), ("m", 2)]
            )
        )
    )
    eventually(lambda: server.request("GET", "/api/widgets/m").status == 200)
    assert at_level(server, "m", "ok")["value"] == 2
    assert "is failing" not in server.log


def test_a_database_that_hangs_is_given_up_on(mariadb, serve):
    server = serve(
        wall({"id": "n", "type": "number", "source": sql(mariadb, "select 1 as n", every="200ms", timeout="2s")})
    )
    at_level(server, "n", "ok")
    mariadb.process.send_signal(signal.SIGSTOP)
    try:
        report(server, "n", lambda state: "it did not answer within 2 s" in (state["health"]["error"] or ""))
    finally:
        mariadb.process.send_signal(signal.SIGCONT)
    at_level(server, "n", "ok")


def test_it_stops_cleanly_while_queries_are_connecting(remote, serve):
    sources = [sql(remote, f"select {n} from nowhere", every="100ms") for n in range(8)]
    server = serve(wall(*({"id": f"n{n}", "type": "number", "source": source} for n, source in enumerate(sources))))
    for _ in range(15):
        assert server.stop() == 0
        server.start()


def test_the_manuals_example(database, serve):
    server = serve(first_example("sql.md", "SQL", orders=database.url()))
    assert [row[:2] for row in server.request("GET", "/api/widgets/revenue/data").json["rows"]] == [
        ["south", 100],
        ["north", 12.5],
        ["o'hara; --", 7.25],
    ]
