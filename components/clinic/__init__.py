"""Patients as the clinic sees them, for the pages and the report alike. Nothing here knows Streamlit."""
