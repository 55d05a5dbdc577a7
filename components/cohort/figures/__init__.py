"""The figures of a cohort."""
