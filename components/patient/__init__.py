"""One patient: their record, and its words, tables and figures."""
