"""The Cohort page."""


def show_cohort() -> None:
    from components.pages.cohort.page import show_page  # only now, so that no other page waits for it

    show_page()
