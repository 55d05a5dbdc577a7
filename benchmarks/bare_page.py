"""The peer of `page_speed`: a Streamlit page that redraws one Plotly chart and does nothing else."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

st.set_page_config(layout="wide")
order = st.segmented_control("Model", [1, 2, 3], default=3, format_func="Order {}".format, required=True)
days = np.linspace(0, 90, 300)
level = 900 + 8000 * np.exp(-days * order / 20)
figure = go.Figure([go.Scatter(x=days, y=level), go.Scatter(x=days[::10], y=level[::10], mode="markers")])
st.plotly_chart(figure)
