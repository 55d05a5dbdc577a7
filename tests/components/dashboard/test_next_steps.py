from tests.components.dashboard.test_fit_page import FALL, checked, curves, labelled, open_page


def text(page):
    return " ".join(each.value for each in page.markdown).replace("\\", "")


def test_the_next_steps_join_the_plot_and_the_table_on_request():
    page, workspace = open_page(FALL)
    assert "NM1 |" not in text(page)
    page = checked(labelled(page.button, "Try the next steps").click())
    assert curves(page) == ["M1", "M4", "NM1", "NM2"]
    assert "| ΔAICc |" in text(page) and "| NM2 | M2" in text(page)
    assert "none is clearly better than M1" in text(page)
    assert len(page.latex) == 3
    workspace.change_view(series=("another", "A2"))
    assert not workspace.view.next_steps


def test_a_short_series_is_told_what_they_need():
    page, _ = open_page(FALL[:8])
    page = checked(labelled(page.button, "Try the next steps").click())
    assert "on at least 10 days" in text(page) and len(curves(page)) == 1
