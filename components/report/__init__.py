"""A patient's report as a PDF. It imports Matplotlib, so import it where it is used."""

from components.report.chapter import Chapter, report_pdf, write_report

__all__ = ["Chapter", "report_pdf", "write_report"]
