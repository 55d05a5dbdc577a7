"""The clinician's pages: the list of all patients, and one patient's whole course."""

from dsafit.components.dashboard.pages.patient.page import show_patient
from dsafit.components.dashboard.pages.patient.patients import show_patients

__all__ = ["show_patient", "show_patients"]
