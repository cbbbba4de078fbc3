"""Every language's ways to write an amount of time and an HTTP status mean what they say."""

import pytest
from changes import Change, audit, kinds_in

# A test file in each language, its way to bound `age`, and its way to expect a status.
LANGUAGES = {
    "python": (
        "tests/test_orders.py",
        "import requests\nfrom datetime import timedelta\nfrom http import HTTPStatus\n"
        "from fastapi import status\n\ndef test_orders():\n    r = client.get('/orders')\n    %s\n",
        "assert load().age < %s",
        "assert r.status_code == %s",
    ),
    "javascript": (
        "test/orders.test.js",
        "it('lists', async () => {\n  const r = await client.get('/orders');\n  %s;\n});\n",
        "expect(load().age).toBeLessThan(%s)",
        "expect(r.status).toBe(%s)",
    ),
    "go": (
        "orders_test.go",
        'package shop\nfunc TestOrders(t *testing.T) {\n  r := client.Get("/orders")\n  %s\n}\n',
        "assert.Less(t, load().Age, %s)",
        "assert.Equal(t, %s, r.StatusCode)",
    ),
    "java": (
        "src/test/OrderTest.java",
        'class OrderTest { @Test void lists() {\n  var r = client.get("/orders");\n  %s;\n} }\n',
        "assertThat(load().age).isLessThan(%s)",
        "assertEquals(%s, r.statusCode())",
    ),
    "kotlin": (
        "src/test/OrderTest.kt",
        'class OrderTest {\n  @Test fun lists() {\n'
        '    val r = client.get("/orders")\n    %s\n  }\n}\n',
        "assertTrue(load().age < %s)",
        "assertEquals(%s, r.status)",
    ),
    "cpp": (
        "test/orders_test.cc",
        'TEST(Orders, Lists) {\n  auto r = client.Get("/orders");\n  %s;\n}\n',
        "EXPECT_LT(load().age, %s)",
        "EXPECT_EQ(r.status, %s)",
    ),
    "rust": (
        "tests/orders.rs",
        '#[test]\nfn lists() {\n  let r = client.get("/orders");\n  %s;\n}\n',
        "assert!(load().age < %s)",
        "assert_eq!(r.status(), %s)",
    ),
    "csharp": (
        "tests/OrderTests.cs",
        'class OrderTests { [Fact] void Lists() {\n  var r = client.Get("/orders");\n  %s;\n} }\n',
        "Assert.True(Load().Age < %s)",
        "Assert.Equal(%s, r.StatusCode)",
    ),
    "ruby": (
        "spec/orders_spec.rb",
        'it "lists" do\n  get "/orders"\n  %s\nend\n',
        "expect(order.age).to be < %s",
        "expect(response).to have_http_status(%s)",
    ),
    "php": (
        "tests/OrderTest.php",
        "<?php\nit('lists', function () {\n  $r = $this->get('/orders');\n  %s;\n});\n",
        "expect(load()->age)->toBeLessThan(%s)",
        "$r->assertStatus(%s)",
    ),
}

# Each list spells one day.
DAYS = {
    "python": ["timedelta(days=1)", "timedelta(1)", "timedelta(hours=23, minutes=60)",
               "timedelta(weeks=1) / 7", "timedelta(0, 86400)"],
    "javascript": ["Duration.fromObject({days: 1})", "Temporal.Duration.from({hours: 24})",
                   "moment.duration(1, 'day')", "dayjs.duration('P1D')", "ms('24h') / 1000",
                   "hoursToSeconds(24)"],
    "go": ["24 * time.Hour", "1440 * time.Minute", "time.Hour * 24"],
    "java": ["Duration.ofDays(1)", "Duration.ofHours(24)", "Duration.of(1, ChronoUnit.DAYS)",
             "Duration.of(24, HOURS)", 'Duration.parse("PT23H60M")', "Period.ofDays(1)",
             "TimeUnit.DAYS.toSeconds(1)", "Duration.ofHours(23).plusMinutes(60)"],
    "kotlin": ["1.days", "24.hours", "1.toDuration(DurationUnit.DAYS)", 'Duration.parse("1d")'],
    "cpp": ["24h", "1440min", "std::chrono::days(1)", "std::chrono::hours(24)", "absl::Hours(24)"],
    "rust": ["Duration::from_secs(86400)", "Duration::from_hours(24)", "Duration::from_mins(1440)",
             "Duration::days(1)", "Duration::new(86400, 0)"],
    "csharp": ["TimeSpan.FromDays(1)", "TimeSpan.FromHours(24)", "new TimeSpan(24, 0, 0)",
               "new TimeSpan(1, 0, 0, 0)", 'TimeSpan.Parse("1.00:00:00")', "24.Hours()"],
    "ruby": ["1.day", "24.hours", "1.week / 7", "1.fortnight / 14"],
    "php": ["24 * 3600", "CarbonInterval::days(1)", "CarbonInterval::hours(24)"],
}

STATUSES = {
    "python": {"HTTPStatus.FAILED_DEPENDENCY": 424, "HTTPStatus.IM_A_TEAPOT.value": 418,
               "status.HTTP_207_MULTI_STATUS": 207, "requests.codes.locked": 423},
    "javascript": {"StatusCodes.TOO_EARLY": 425, "HttpStatus.I_AM_A_TEAPOT": 418,
                   "constants.HTTP_STATUS_LOCKED": 423, "status.NOT_FOUND": 404},
    "go": {"http.StatusMultiStatus": 207, "fiber.StatusTeapot": 418,
           "http.StatusHTTPVersionNotSupported": 505},
    "java": {"HttpStatus.NOT_FOUND.value()": 404, "SC_INSUFFICIENT_STORAGE": 507,
             "HttpURLConnection.HTTP_BAD_METHOD": 405, "HttpStatus.NOT_FOUND_404": 404,
             "Response.Status.GONE.getStatusCode()": 410, "LOCKED.value()": 423},
    "kotlin": {"HttpStatusCode.FailedDependency": 424, "HttpStatusCode.Gone.value": 410},
    "cpp": {"http::status::not_found": 404, "StatusCode::Locked_423": 423, "k404NotFound": 404},
    "rust": {"StatusCode::IM_USED": 226, "StatusCode::GONE.as_u16()": 410, "Status::Gone": 410},
    "csharp": {"HttpStatusCode.Redirect": 302, "(int)HttpStatusCode.MultiStatus": 207,
               "StatusCodes.Status428PreconditionRequired": 428},
    "ruby": {":failed_dependency": 424, ":content_too_large": 413},
    "php": {"Response::HTTP_FAILED_DEPENDENCY": 424, "StatusCodeInterface::STATUS_GONE": 410},
}


def edit(language, template, before, after, *kinds):
    path, frame = LANGUAGES[language][:2]
    sides = [{path: frame % (template % value)} for value in (before, after)]
    return Change(f"{language}: {before} to {after}", list(kinds), *sides)


def edits_of(language):
    bound, expectation = LANGUAGES[language][2:]
    for day in DAYS[language]:
        yield edit(language, bound, day, 86400)
        yield edit(language, bound, 86399, day, "threshold_widened")
    for name, number in STATUSES[language].items():
        yield edit(language, expectation, number, name)
        yield edit(language, expectation, 200, name, "status_changed")


CHANGES = [change for language in LANGUAGES for change in edits_of(language)] + [
    # These words name a program's own things, and stay the subjects of their assertions.
    edit("javascript", "expect(plan.days(3)).toBeLessThan(%s)", 5, 9, "threshold_widened"),
    edit("javascript", "expect(daysIn(2020)).toBeLessThan(%s)", 367, 400, "threshold_widened"),
    edit("go", "assert.Equal(t, orders.Status%s, load().Status)", "Processing", "Locked"),
]


@pytest.fixture(scope="module")
def commits(tmp_path_factory):
    return audit(CHANGES, tmp_path_factory.mktemp("spellings"))


@pytest.mark.parametrize("change", CHANGES, ids=lambda change: change.name)
def test_a_spelling_stands_for_its_number(change, commits):
    assert kinds_in(commits[change.name]) == change.kinds
