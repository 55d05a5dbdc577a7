"""The dashboard's entry point: `streamlit run app.py`."""

import streamlit as st

from dsafit.components.server.wiring import server_options


def main() -> None:
    from dsafit.components.dashboard import (
        frame,  # here, so that the server listens before the heavy imports end
    )

    frame.show_dashboard()


if __name__ == "__main__":  # Streamlit's AppTest runs this file, whereas its server imports it
    main()
else:
    app = st.App(main, **server_options())
