"""The Cohort page."""


def show_cohort() -> None:
    from dsafit.components.dashboard.pages.cohort.page import (
        show_page,  # only now, so that no other page waits for it
    )

    show_page()
