from types import SimpleNamespace

import pytest

from dsafit.components.cohort import findings


@pytest.mark.parametrize(
    ("chooses_m3", "order", "beyond_chance", "words"),
    [
        (True, 3, True, "agree on M3, and M3's gain in NRMSE is more than"),
        (True, 3, False, "agree on M3, although M3's gain in NRMSE is not significantly more"),
        (True, 1, False, "disagree: the t-test chooses M3, the evidence gives order 1, and"),
        (False, 3, False, "disagree: the t-test does not choose M3, the evidence gives order 3"),
        (False, 2, False, "agree that M3 is not needed, and"),
    ],
)
def test_one_sentence_says_whether_the_two_agree(chooses_m3, order, beyond_chance, words):
    contest = SimpleNamespace(test=SimpleNamespace(p=0.5))
    thesis = SimpleNamespace(nrmse=contest, chooses_m3=chooses_m3, gain_exceeds_m2=beyond_chance)
    sentence = findings.agreement(SimpleNamespace(thesis=thesis, vote=SimpleNamespace(order=order)))
    assert words in sentence and sentence.count(".") == 1


@pytest.mark.parametrize(
    ("p", "text"),
    [(0.1, "p = 0.10"), (0.00079, "p = 0.00079"), (4.4e-11, "p = 4.4×10⁻¹¹"), (0.0, "p < 10⁻¹⁵")],
)
def test_p_values(p, text):
    assert findings.p_equals(p) == text
