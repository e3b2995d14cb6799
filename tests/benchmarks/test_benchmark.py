"""That the benchmark measures what it says. How fast things are is its own business, never a test's."""

import pytest

from benchmarks.browser import Browser
from benchmarks.cases import make_cases, sign_up
from benchmarks.server import running_server


@pytest.mark.urls("benchmarks.floor")
def test_the_floor_makes_six_queries_and_draws_sixty_rows(alice_client, django_assert_num_queries):
    with django_assert_num_queries(6):
        page = alice_client.get("/floor/")
    assert page.text.count("<tr>") == 60


def test_every_case_draws_the_numbers_of_a_sheet_on_the_real_server():
    with running_server("") as port:
        browser = Browser(port)
        sign_up(browser)
        for case in make_cases(browser):
            for turn in range(2):
                assert "adjDX" in case.request(turn).text, case.name
