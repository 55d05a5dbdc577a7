"""Picking beads and correcting events' kinds, without a browser."""

import json

from streamlit.testing.v1 import AppTest

from dsafit import data
from dsafit.components.workspace import Workspace

EXPORT = b"Patient,Day,Allele,Raw Value\nP,1,A*02:01,5\nP,1,B*07:02,6\n"


def script():
    import streamlit as st

    from dsafit.components.dashboard.pages.data.beads import show_beads
    from dsafit.components.dashboard.pages.data.side_tables import show_events

    workspace = st.session_state["workspace"]
    (show_beads if len(workspace.dataset.beads) else show_events)(workspace)


def page(*contents):
    app, workspace = AppTest.from_function(script, default_timeout=60), Workspace()
    if contents:
        sources = [data.Source(f"{number}.csv", content) for number, content in enumerate(contents)]
        workspace.load(sources, data.ReadOptions())
    app.session_state["workspace"] = workspace
    return app.run(), workspace


def pick(app, *beads):
    app.run().multiselect[0].set_value(list(beads))
    assert not app.button[0].click().run().exception


def test_a_donor_type_overrules_earlier_picks_but_not_later_ones():
    app, workspace = page(EXPORT)
    pick(app, "B*07:02")
    assert workspace.dataset.antibodies["P"] == ["B*07:02"]
    workspace.load(
        [*workspace.sources, data.Source("d.csv", b"Patient,Donor HLA\nP,A2\n")], workspace.options
    )
    assert workspace.dataset.antibodies["P"] == ["A*02:01"]
    pick(app, "A*02:01", "B*07:02")
    assert (workspace.dataset.antibodies["P"], workspace.dataset.warnings) == (["A*02:01", "B*07:02"], ())


def test_antibodies_that_were_set_aside_come_back():
    app, workspace = page(b"Patient,Day,A2,A1,Donor type\nP,1,5,6,A2\nQ,1,5,6,A3\n")
    assert workspace.dataset.antibodies == {"P": ["A2"]}
    app.selectbox[0].set_value("Q")
    pick(app, "A1")
    assert workspace.dataset.antibodies == {"P": ["A2"], "Q": ["A1"]}
    app.toggle[0].set_value(True).run()
    assert len(workspace.dataset.series) == 4


def test_kinds_are_shown_and_corrected():
    events = b"Patient,Day,Event\nP,1,PLEX + IVIG\nP,2,PLEX + IVIG\nP,3,RTX\n"
    app, workspace = page(b"Patient,Day,MFI\nP,1,5\n", events)
    shown = [(text, list(kinds), count) for text, kinds, count in app.dataframe[1].value.to_numpy()]
    assert shown == [("PLEX + IVIG", ["plasma exchange", "IVIG"], 2), ("RTX", ["other"], 1)]
    # AppTest cannot type in a table, so this is what the browser would send.
    app.button[0].click()
    states = app._tree.get_widget_states()
    edits = {"edited_rows": {"1": {"Kinds": ["rituximab"]}}, "added_rows": [], "deleted_rows": []}
    states.widgets.add(id=app.dataframe[1].proto.id, string_value=json.dumps(edits))
    assert not app._run(states).exception
    assert workspace.dataset.events_of("P")[-1] == data.Event(3, "rituximab", "RTX")


def test_the_demo_s_kinds_are_only_shown():
    app, _ = page()
    assert len(app.dataframe[0].value) > 1 and not app.button
