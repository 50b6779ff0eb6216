import pytest

from tests.language.answers import CASES, measure


@pytest.mark.parametrize("name", CASES)
def test_a_known_answer_comes_out(name):
    figures = []
    measure(CASES[name], CASES[name].games, lambda *figure: figures.append(figure))
    assert figures
    assert [(name, ours, known) for name, ours, known, error in figures if abs(ours - known) > 3.5 * error] == []
