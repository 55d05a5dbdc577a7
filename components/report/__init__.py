"""A patient's report as a PDF. It imports Matplotlib, so import it where it is used."""

from dsafit.components.report.chapter import Chapter, joint_report_pdf, report_pdf

__all__ = ["Chapter", "joint_report_pdf", "report_pdf"]
